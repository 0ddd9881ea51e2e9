import { button, card, dialog, expect, fill, live, log, PHONE, press, tab, test } from "../support/table";

test("next week a player gets their seat back at a new address", async ({ table }) => {
  const gm = await table.open();
  const phone = await table.join("Pia", "Hesper");
  await press(gm, "Invite");
  await expect(dialog(gm).getByRole("img", { name: "QR code" })).toHaveJSProperty("complete", true);
  const code = await dialog(gm).locator(".code").innerText();
  await press(gm, "Close", "Menu", "End session", "End it");

  await phone.goto(table.server.url.replace("table.test", "moved.test"));
  await fill(phone, { "Code from your GM": code.toLowerCase() });
  await button(phone, "Find table").click();
  await button(phone, "I am Pia").click();
  await expect(phone.getByRole("heading")).toHaveText("Waiting for the GM");
  await expect(card(gm, "Hesper")).toContainText("Pia (away)");
  await press(gm, "Let in", "Start session");
  await live(phone);
  await expect(phone.getByRole("heading", { name: "Hesper", level: 1 })).toBeVisible();

  await gm.goto(table.server.url);
  await gm.getByRole("link", { name: "The Drowned Belfry" }).click();
  await expect(log(gm)).toContainText("Session 2 begins");
});

test("talk, whispers and dice share one box, and updates leave typing alone", async ({ table, server }) => {
  const gm = await table.open();
  const [pia, sam] = [await table.join("Pia", "Hesper"), await table.join("Sam", "Quill")];
  await tab(pia, "Table");
  await pia.getByLabel("Heard by").selectOption("The GM only");
  await fill(pia, { "Roll or say something": "I keep the" });
  await press(gm, "Damage Quill");
  await gm.keyboard.type("1");
  await press(sam, "Take 1 damage");
  await expect(log(pia)).toContainText("Quill is hurt");
  await pia.keyboard.type(" <b>ring</b>\n");
  await expect(log(gm)).toContainText("I keep the <b>ring</b>");
  await expect(dialog(gm).getByLabel("Amount")).toHaveValue("1");
  await gm.keyboard.press("Enter");
  await expect(card(gm, "Quill")).toContainText("7 / 9 HP");
  expect(await sam.content()).not.toContain("I keep the");

  await server.dice(2, 3);
  await gm.getByLabel("Heard by").selectOption("Sam");
  await gm.getByLabel("Roll or say something").fill("2d6+1");
  await gm.keyboard.press("Enter");
  await expect(log(sam)).toContainText(/The GM rolls 2d6\+1, to Sam.*6/);
  expect(await pia.content()).not.toContain("rolls 2d6");

  await press(card(pia, "Quill"), "See sheet");
  await expect(dialog(pia)).toContainText("Borrowed Door");
  await expect(dialog(pia).getByRole("textbox")).toHaveCount(0);
});

test("the sheet can be read and rolled from with no script at all", async ({ table, server }) => {
  const gm = await table.open();
  const phone = await table.device({ ...PHONE, javaScriptEnabled: false });
  await phone.goto(await table.link("Join link"));
  await fill(phone, { "Your name": "Pia" });
  await button(phone, "Join").click();
  await button(phone, "Play Hesper").click();
  await server.dice(13);
  await button(phone, "STR").click();
  for (const page of [gm, phone]) await expect(log(page)).toContainText("+2 STR = 15");
  await tab(phone, "Gear");
  await expect(button(phone, "Chainmail")).toBeVisible();
});
