import type { Page } from "@playwright/test";
import { act } from "../support/act";
import { inspectEverywhere } from "../support/inspect";
import { dialog, expect, fill, live, press, question, type Table, tab, test } from "../support/table";

// Names may have 60 characters, and needn't have spaces.
const TABLE = "The Very Long Wednesday Campaign of the Drowned Marshlands";
const NAMES = [
  "Brunhilde Ravensdottir-Oakenshaw of the Nine Frozen Valleys",
  "Maximiliandrovichthunderbolttheunpronounceable",
  "Sir Peregrine Featherstonehaugh the Exceedingly Reluctant",
  "Wilhelmina Quackenbush-Montgomery",
];
const FOE = "Ancient Barnacle-Encrusted Custodian of the Lower Belfry";

const ruleSets = [
  {
    rules: "Shadowdark",
    open: (table: Table) => table.open(),
    party: ["Hesper", "Quill", "Nettle", "Brother Aldous"],
    enter: "Type one in",
    foe: { AC: 14, Attacks: "Enormous rusted clapper +2 1d6" },
    call: "WIS",
    dashboard: ["Rest", "Award", "Horror", "Light one", "More for the crawl"],
    play: ["Attack", "Check or save"],
    gear: ["Shop", "Add an item", "Longsword"],
  },
  {
    rules: "Shadow d20",
    open: (table: Table) => table.openD20(),
    party: ["Marrow", "Sister Ilse", "Tuppence", "Osric"],
    enter: "Type in a character",
    foe: { AC: 14, Attacks: "Enormous rusted clapper +2 1d6" },
    call: "Fortitude",
    dashboard: ["Rest", "Award", "Saves", "Light one"],
    play: ["Attack", "Manoeuvre", "Skill", "Action", "Effects"],
    gear: ["Add an item", "More for Flail"],
  },
];

async function bringFoes(gm: Page, figures: Record<string, string | number>): Promise<void> {
  await press(gm, "Add foes");
  await fill(dialog(gm), { Name: FOE, "How many": 2, ...figures });
  await dialog(gm).getByRole("button", { name: "In sight" }).last().click();
  await expect(dialog(gm)).toBeHidden();
}

async function inspectDialogs(page: Page, prefix: string, names: string[]): Promise<void> {
  for (const name of names) {
    await press(page, name);
    await expect(dialog(page)).toBeVisible();
    await inspectEverywhere(page, `${prefix}-${name.toLowerCase().replaceAll(" ", "-").slice(0, 20)}`);
    await press(page, "Close");
  }
}

for (const { rules, open, party, enter, foe, call, dashboard, play, gear } of ruleSets) {
  test(`${rules} fits every width in both themes, with long names and eight players`, async ({ table }) => {
    test.setTimeout(900_000);
    const gm = await open(table);
    await act(gm, { rename: TABLE });
    for (const name of NAMES) {
      await press(gm, "Menu", enter);
      await fill(dialog(gm), { "Character's name": name });
      await press(gm, "Add character", "Close");
    }
    const player = (index: number): string => `${NAMES[index % 4].slice(0, 40)} ${index}`;
    const phone = await table.join(player(0), party[0]);
    for (const [index, character] of [...party.slice(1), ...NAMES].entries()) {
      await (await table.join(player(index + 1), character)).close();
    }
    await tab(phone, "Sheet");
    await fill(phone, { Name: "Hesperidia Stonebreaker-Ironfoot of the Deepest Western Hold" });
    await phone.keyboard.press("Enter");
    await tab(phone, "Play");

    await press(gm, "Start crawl", "Light one", rules === "Shadowdark" ? "Light a torch" : "Torch");
    await bringFoes(gm, foe);
    await press(gm, "Start a fight", "Roll initiative", "Call a check", call);
    await expect(question(phone)).toBeVisible();

    await inspectEverywhere(gm, "dashboard");
    await inspectEverywhere(phone, "question");
    await press(gm, "Roll for everyone");
    const display = await table.display();
    await inspectEverywhere(display, "display");
    // The foes leave with the fight, and with no target an attack opens no dialog.
    await press(gm, "End the fight");
    await bringFoes(gm, foe);
    const shared = ["Invite", "Menu", "Prepare", "Charts", "Find", "Add foes", "Call a check", "Damage", "Open Hesper"];
    await inspectDialogs(gm, "gm", [...shared, ...dashboard]);
    await press(gm, "Menu", "House rules and settings");
    await inspectEverywhere(gm, "gm-settings");
    await press(gm, "Close", "Close");

    const dialogs = { Play: play, Gear: gear, Sheet: ["Import"], Table: ["See sheet", "Dice and this device"] };
    for (const [name, names] of Object.entries(dialogs)) {
      await tab(phone, name);
      await inspectEverywhere(phone, name.toLowerCase());
      await inspectDialogs(phone, "phone", names);
    }

    await tab(phone, "Sheet");
    const sheet = await phone.getByRole("link", { name: "Print" }).getAttribute("href");
    const pages = {
      join: await table.link("Join link"),
      sheet: table.server.url + sheet,
      recap: `${gm.url()}/recap`,
      delete: `${gm.url()}/delete`,
      home: table.server.url,
    };
    for (const [name, url] of Object.entries(pages)) {
      const page = ["join", "sheet"].includes(name) ? phone : gm;
      await page.goto(url);
      await inspectEverywhere(page, name);
    }
    await live(display);
    await gm.getByRole("link", { name: `${rules} rules` }).click();
    await inspectEverywhere(gm, "rules");
  });
}
