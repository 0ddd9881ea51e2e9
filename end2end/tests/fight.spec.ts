import { button, card, clock, dialog, expect, fill, log, press, question, region, tab, test } from "../support/table";

test("hidden foes are revealed, fought and routed", async ({ table, server }) => {
  const gm = await table.open();
  const phone = await table.join("Pia", "Hesper");
  await press(gm, "Add foes");
  await fill(dialog(gm), { Name: "Mire hound", AC: 13, HP: 7, Attacks: "Bite", "How many": 2 });
  const hide = dialog(gm).getByRole("button", { name: "Hidden" }).last();
  await hide.click();
  await expect(gm.getByRole("alert")).toContainText("needs a name, a bonus and damage");
  await fill(dialog(gm), { Attacks: "Bite +2 1d6" });
  await hide.click();
  await expect(region(gm, "Foes")).toContainText("Mire hound 2");
  expect(await phone.content()).not.toContain("Mire hound");

  await server.dice(19, 2, 2, 2, 2);
  await press(gm, "Reveal all", "Start a fight", "Roll initiative");
  await expect(phone.getByText("Your turn")).toBeVisible();
  await server.dice(9, 5);
  await press(phone, "Attack +4 with Longsword", "Mire hound 1");
  await expect(log(phone)).toContainText("Mire hound 1 dies");
  await press(phone, "End turn");
  await expect(button(gm, "Next turn")).toContainText("Quill");
  await press(gm, "Check morale");
  await expect(region(gm, "Foes")).toContainText("Fleeing");
  expect(await phone.content()).not.toContain("AC 13");
  await press(gm, "End the fight");
  await expect(region(gm, "Foes")).toContainText("none on the table");
});

test("a critical hit on a shield-bearer asks about sundering before damage", async ({ table, server }) => {
  const gm = await table.open();
  const phone = await table.join("Pia", "Hesper");
  await table.bring("Tollmother", 1, "In sight");
  await server.dice(20);
  await press(gm, "Rope +4", "Hesper");
  await expect(gm.getByText("Waiting for Hesper")).toBeVisible();
  await press(question(phone), "Sunder the shield");
  await expect(card(gm, "Hesper")).toContainText(/19 \/ 19 HP.*AC 14/);

  await server.dice(20, 3);
  await press(gm, "Rope +4", "Hesper");
  await expect(log(phone)).toContainText("Critical hit, 12 damage");
});

test("a failed spell offers Spellburn, luck or the loss", async ({ table, server }) => {
  const gm = await table.open();
  const phone = await table.join("Pia", "Quill");
  await press(gm, "Award", "Award a luck token");
  await server.dice(6);
  await press(phone, "Cast +4: Borrowed Door");
  await expect(question(phone).getByRole("button")).toHaveText([
    /Spellburn 4 HP/,
    /reroll.*65% to succeed/,
    /Let it fail/,
  ]);
  await server.dice(7);
  await press(question(phone), "Spend luck and reroll");
  await press(question(phone), "Spellburn 2 HP");
  await expect(card(gm, "Quill")).toContainText(/7 \/ 9 HP, 2 burned.*Focus: Borrowed Door/);

  await server.dice(2);
  await press(phone, "Cast +4: Cinder Dart");
  await press(gm, "Let it fail");
  await press(phone, "Cast +4: Cinder Dart");
  await expect(phone.getByRole("alert")).toContainText("Cinder Dart is lost until a long rest.");
  await expect(button(phone, "Do it anyway")).toHaveCount(0);
});

test("luck is a button on an ordinary roll, and a question on a fumble", async ({ table, server }) => {
  const gm = await table.open();
  const phone = await table.join("Pia", "Nettle");
  await press(gm, "Start crawl", "Award", "Award a luck token", "Award", "Award a luck token");
  await server.dice(4, 16);
  await press(phone, "DEX");
  await expect(question(phone)).toHaveCount(0);
  await press(phone, "Spend luck");
  await expect(log(phone)).toContainText("+3 DEX = 19");

  await server.dice(1);
  await press(phone, "DEX");
  await press(question(phone), "Spend luck to negate it");
  await expect(log(phone)).toContainText("negate the fumble");
  await expect(clock(phone)).toHaveAttribute("aria-valuenow", "20");

  await server.dice(1, 6, 6, 6, 2, 3);
  await press(phone, "DEX");
  await press(question(phone), "Take the fumble");
  await expect(phone.locator(".something-comes")).toBeVisible();
  await press(region(gm, "Encounter"), "Fight");
  await expect(region(gm, "Foes")).toContainText("Bell ringer 2");
});

test("falling starts the timer and costs an item, and the dead pass their gear on", async ({ table, server }) => {
  const gm = await table.open();
  const [nettle, quill] = [await table.join("Pia", "Nettle"), await table.join("Sam", "Quill")];
  await tab(nettle, "Gear");
  await press(nettle, "Add an item");
  await fill(dialog(nettle), { Item: "Brass idol", "How many": 2 });
  await press(nettle, "Add");
  await table.hurt("Nettle", 9);
  await expect(card(gm, "Nettle")).toContainText(/Dying · 2 rounds.*Exhaustion 1/);
  await press(question(nettle), "Drop Brass idol");
  await server.dice(12);
  await press(quill, "Stabilise Nettle");
  await expect(card(gm, "Nettle")).toContainText("Stable");

  await table.hurt("Nettle", 1);
  await press(gm, "Start crawl", "End round", "End round", "End round");
  await expect(region(gm, "Graveyard")).toContainText("Nettle");
  await press(gm, "Pass gear on");
  await press(nettle, "Play Hesper", "Take Shortbow");
  await expect(nettle.locator(".slots")).toContainText("Shortbow");
});

test("a player runs a mule that carries gear", async ({ table }) => {
  const gm = await table.open();
  const phone = await table.join("Pia", "Hesper");
  await table.bring("Pack mule", 1, "With the party");
  await press(gm, "Open Pack mule");
  await dialog(gm).getByLabel("Run by").selectOption("Pia");
  await tab(phone, "Gear");
  await press(phone, "Rope", "Give to Pack mule", "Pack mule");
  await expect(button(phone, "1 of 15 slots")).toBeVisible();
  await press(gm, "Turn against the party");
  await expect(phone.getByRole("heading", { name: "Hesper", level: 1 })).toBeVisible();
});
