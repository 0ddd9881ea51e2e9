import { button, card, dialog, expect, fill, live, log, press, tab, test } from "../support/table";

test.use({ outage: true });

test("what is tapped offline lands in the order tapped, even across a reload", async ({ table, server }) => {
  const gm = await table.open();
  const phone = await table.join("Pia", "Hesper");
  // The page itself can still be loaded.
  await phone.route("**/api/act", (route) => route.abort());
  const stats = ["STR", "DEX", "CON", "INT", "WIS", "CHA"];
  for (const name of ["Take 1 damage", "Heal 1", ...stats]) await button(phone, name).click();
  await tab(phone, "Table");
  await phone.getByLabel("Roll or say something").click();
  await phone.keyboard.type("First line\nSecond line\nA third, unsent");
  await phone.reload();
  await server.dice();
  await phone.unrouteAll();

  const wanted = ["is hurt", "is healed", ...stats.map((stat) => `${stat} check`), "First line", "Second line"];
  const entries = log(gm)
    .getByRole("article")
    .filter({ hasText: /Hesper ·|Hesper is|line/ });
  await expect(entries).toContainText(wanted.reverse());
  await expect(entries).toHaveCount(wanted.length);
  await expect(card(gm, "Hesper")).toContainText("19 / 19 HP");
  await expect(phone.getByLabel("Roll or say something")).toHaveValue("A third, unsent");
});

test("Find, first opened offline, opens once the connection is back", async ({ table }) => {
  await table.open();
  const phone = await table.join("Pia", "Hesper");
  await phone.context().setOffline(true);
  await button(phone, "Find").click();
  await expect(dialog(phone)).toContainText("as soon as the connection is back");
  await phone.context().setOffline(false);
  await fill(dialog(phone), { Search: "torch" });
  await expect(dialog(phone).getByRole("listitem").first()).toContainText("torch");
});

test("after a panic the page says so and comes back, with its drafts", async ({ table }) => {
  const gm = await table.open();
  table.tolerate(/panicked|unreachable|A planted fault/);
  await gm.getByLabel("Roll or say something").fill("Half a sente");
  await press(gm, "Prepare", "Your notes");
  await fill(dialog(gm), { "Your notes": "The bell is a mimic" });
  await gm.evaluate(() => {
    Document.prototype.createElement = new Proxy(Document.prototype.createElement, {
      apply(create, document, [tag]) {
        if (tag === "article") throw new Error("A planted fault");
        return create.call(document, tag);
      },
    });
  });
  const reloaded = gm.waitForEvent("load");
  await table.restless?.send({ say: { text: "Hello", to: null } });
  await expect(gm.getByRole("alert")).toContainText("This page has hit a fault");
  await reloaded;
  await live(gm);
  await expect(gm.getByLabel("Roll or say something")).toHaveValue("Half a sente");
  await press(gm, "Prepare", "Your notes");
  await expect(dialog(gm).getByRole("textbox")).toHaveValue("The bell is a mimic");
});
