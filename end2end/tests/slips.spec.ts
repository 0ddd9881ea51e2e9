import type { Locator } from "@playwright/test";
import { Hand } from "../support/hand";
import {
  button,
  card,
  dialog,
  expect,
  fill,
  live,
  log,
  PHONE,
  press,
  question,
  region,
  tab,
  test,
} from "../support/table";

async function tapTwice(control: Locator): Promise<void> {
  await control.scrollIntoViewIfNeeded();
  const { x = 0, y = 0, width = 0, height = 0 } = (await control.boundingBox()) ?? {};
  await (await Hand.on(control.page())).click({ x: x + width / 2, y: y + height / 2 }, 2);
}

test("a quick second tap is ignored, whatever has slid under it, except on a stepper", async ({ table }) => {
  const gm = await table.open();
  const [pia, sam] = [await table.join("Pia", "Hesper"), await table.join("Sam", "Quill")];
  await tab(pia, "Gear");
  await press(pia, "Rope", "Drop", "Whetstone", "Drop");
  await tab(sam, "Gear");
  await tapTwice(button(sam, "Take Rope"));
  await tab(pia, "Play");
  await tapTwice(button(pia, "Take 1 damage"));
  await press(gm, "Start crawl");
  await tapTwice(button(gm, "End round"));

  await expect(card(gm, "Hesper")).toContainText("17 / 19 HP");
  await expect(log(gm)).toContainText("Round 1 ends");
  await expect(region(gm, "On the ground")).toContainText("Whetstone");
  await expect(region(gm, "On the ground")).not.toContainText("Rope");
  await expect(log(gm)).not.toContainText("Round 2 ends");
});

test("a target keeps its place when another falls, and a row that has just slid in isn't pressed", async ({
  table,
}) => {
  const gm = await table.open();
  const [pia, sam] = [await table.join("Pia", "Hesper"), await table.join("Sam", "Quill")];
  await table.bring("Silt crab", 6, "In sight");
  await press(pia, "Attack +4 with Longsword");
  const place = await button(pia, "Silt crab 3").boundingBox();
  await table.hurt("Silt crab 1", 20);
  await expect(button(pia, "Silt crab 1 (gone)")).toBeDisabled();
  expect(await button(pia, "Silt crab 3").boundingBox()).toEqual(place);
  await press(pia, "Close");

  await table.restless?.rest();
  await press(gm, "Call a check", "WIS");
  const { x = 0, y = 0 } = (await button(region(gm, "Questions"), "Roll$").boundingBox()) ?? {};
  // The page's clock stands still, so the click comes just after the change however slow the machine is.
  await gm.evaluate(() => Object.defineProperty(Event.prototype, "timeStamp", { get: () => 1e9 }));
  await press(question(pia), "Roll");
  await expect(gm.getByText("Waiting for Hesper")).toHaveCount(0);
  await gm.mouse.click(x + 9, y + 9);
  await press(gm, "Skip 10 min");
  await expect(log(sam)).toContainText("10 minutes");
  await expect(question(sam)).toBeVisible();
});

test("a player keeps their seat whatever they tap, and hears when they are turned away", async ({ table }) => {
  const gm = await table.open();
  const pia = await table.join("Pia", "Hesper");
  await table.join("Sam", "Quill");
  table.tolerate(/status of 403/);
  const link = await table.link("Join link");
  for (const _ of [1, 2]) {
    await pia.goto(link);
    await pia.getByText("Someone else is using this device").click();
    await button(pia, "I am Sam").click();
    await expect(pia.getByRole("heading")).toHaveText("Waiting for the GM");
  }
  await expect(gm.getByText("Sam is back")).toHaveCount(1);
  await press(gm, "Turn away");
  await expect(pia.getByRole("heading")).toHaveText("You weren't let in");
  await pia.getByRole("link", { name: "Go on as Pia" }).click();
  await live(pia);

  await tab(pia, "Table");
  await press(pia, "Dice and this device", "Sign out my other devices", "Sign them out");
  await expect(dialog(pia).getByRole("link", { name: /\/key\// })).toBeVisible();
  await press(pia, "Close", "Close");
  await tab(pia, "Play");
  await press(pia, "Take 1 damage");
  await expect(button(pia, "18 / 19 HP")).toBeVisible();
});

test("a wrong code is explained above the fold of a phone", async ({ table }) => {
  const phone = await table.device({ ...PHONE, viewport: { width: 360, height: 640 } });
  await phone.goto(table.server.url);
  await expect(phone.getByLabel("Code from your GM")).toBeInViewport({ ratio: 1 });
  await fill(phone, { "Code from your GM": "ZZZZZZ" });
  await phone.keyboard.press("Enter");
  await expect(phone.getByRole("alert")).toContainText("No table has the code");
  for (const part of [phone.getByRole("alert"), phone.getByLabel("Code from your GM")]) {
    await expect(part).toBeInViewport({ ratio: 1 });
  }
});

test("a browser that is too old to go live is told so", async ({ table }) => {
  await table.open();
  const phone = await table.join("Pia", "Hesper");
  await phone.addInitScript(() => Reflect.deleteProperty(HTMLFormElement.prototype, "requestSubmit"));
  await phone.reload();
  await expect(phone.getByRole("alert")).toContainText("Safari 16");
});

test("one audio context, made by a tap, sounds every alert", async ({ table }) => {
  const gm = await table.open();
  const phone = await table.join("Pia", "Hesper");
  const heard = await phone.evaluateHandle(() => {
    const heard = { contexts: [] as boolean[], notes: 0 };
    window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        heard.contexts.push(window.event?.isTrusted === true && ["click", "change"].includes(window.event.type));
      }
    };
    OscillatorNode.prototype.start = () => heard.notes++;
    OscillatorNode.prototype.stop = () => {};
    return heard;
  });
  await tab(phone, "Table");
  await press(phone, "Dice and this device");
  await dialog(phone).getByLabel("Sound and vibration").check();
  await press(gm, "Call a check", "STR", "Call a check", "DEX");
  await expect.poll(() => heard.jsonValue()).toEqual({ contexts: [true], notes: 2 });
});
