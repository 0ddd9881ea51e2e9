import {
  button,
  card,
  dialog,
  expect,
  fill,
  live,
  log,
  newest,
  press,
  question,
  region,
  tab,
  test,
} from "../support/table";

test("a choice that is gone is named, and nothing is sent until it is changed", async ({ table }) => {
  const gm = await table.open();
  const phone = await table.join("Pia", "Hesper");
  await table.bring("Silt crab", 2, "In sight");
  await press(gm, "Damage$");
  for (const name of ["Silt crab 1", "Silt crab 2"]) await dialog(gm).getByLabel(name).check();
  await fill(dialog(gm), { Amount: 1 });
  await table.server.dice(19, 8);
  await press(phone, "Attack +4 with Longsword", "Silt crab 1");
  await expect(dialog(gm).getByLabel("Silt crab 1 (gone)")).toBeChecked();
  await press(gm, "Damage");
  await expect(gm.getByRole("alert")).toContainText("“Silt crab 1” is no longer there, so nothing was sent.");
  await press(gm, "OK");
  await dialog(gm).getByLabel("Silt crab 1 (gone)").click();
  await press(gm, "Damage");
  await expect(log(gm)).toContainText("Silt crab 2 is hurt");
});

test("the audience of chat stays until it is changed, through lines, rolls and reloads", async ({ table }) => {
  const gm = await table.open();
  const [pia, sam] = [await table.join("Pia", "Hesper"), await table.join("Sam", "Quill")];
  const say = async (line: string): Promise<void> => {
    await gm.getByLabel("Roll or say something").fill(line);
    await gm.keyboard.press("Enter");
  };
  await gm.getByLabel("Heard by").selectOption("Sam");
  await pia.reload();
  await say("The idol is cursed");
  await press(gm, "d20");
  await gm.reload();
  await live(gm);
  await say("Tell nobody");
  await tab(sam, "Table");
  for (const words of ["The idol is cursed", "rolls 1d20, to Sam", "Tell nobody"]) {
    await expect(log(sam)).toContainText(words);
    expect(await pia.content()).not.toContain(words);
  }

  await say("/whsper Pia Duck");
  await expect(gm.getByRole("alert")).toContainText("There is no command /whsper");
  await expect(gm.getByLabel("Roll or say something")).toHaveValue("/whsper Pia Duck");

  await sam.close();
  await press(gm, "OK", "Invite", "Remove Sam", "Remove the seat", "Close");
  await say("Only for Sam");
  await expect(gm.getByRole("alert")).toContainText("“Sam” is no longer there");
  await expect(button(gm, "d20")).toBeDisabled();
  await expect(log(gm)).not.toContainText("Only for Sam");
});

test("two people's edits of one text are both kept", async ({ table }) => {
  const gm = await table.open();
  const phone = await table.join("Pia", "Hesper");
  await tab(phone, "Sheet");
  await press(phone, "Edit Private notes");
  await fill(dialog(phone), { "Private notes": "I owe the ferryman" });
  await press(gm, "Open Hesper", "Edit Private notes");
  await fill(dialog(gm), { "Private notes": "The ring is warm" });
  await press(gm, "Save");
  await press(phone, "Save");
  await expect(phone.getByText(/The ring is warm\s+I owe the ferryman/)).toBeVisible();
  await expect(log(phone)).toContainText("Both edits are kept");
});

test("a figure that someone else changed meanwhile isn't written over unasked", async ({ table }) => {
  const gm = await table.open();
  const phone = await table.join("Pia", "Hesper");
  await tab(phone, "Sheet");
  for (const [theirs, answer, kept] of [
    [17, "Keep theirs", 17],
    [15, "Save mine", 9],
  ] as const) {
    await fill(phone, { HP: 9 });
    await table.hurt("Hesper", 2);
    await expect(log(phone)).toContainText(`→ ${theirs}`);
    await phone.keyboard.press("Enter");
    await expect(phone.getByRole("alert")).toContainText(`HP was changed to “${theirs}” while you typed.`);
    await press(phone, answer);
    await expect(phone.getByRole("textbox", { name: "HP", exact: true })).toHaveValue(`${kept}`);
    await expect(card(gm, "Hesper")).toContainText(`${kept} / 19 HP`);
  }
});

test("a draft outlives Escape and a reload, until it is sent or discarded", async ({ table }) => {
  const gm = await table.open();
  await press(gm, "Prepare", "New entry");
  await dialog(gm).getByText("Modifiers, slots and notes").click();
  await fill(dialog(gm), { Name: "Ash moth", Notes: "It eats light." });
  await gm.keyboard.press("Escape");
  await gm.reload();
  await live(gm);
  await press(gm, "Prepare", "New entry");
  await expect(dialog(gm).getByRole("textbox", { name: "Notes" })).toHaveValue("It eats light.");
  await press(gm, "Start over", "Cancel");
  await expect(dialog(gm).getByLabel("Name")).toHaveValue("Ash moth");
  await press(gm, "Start over", "Discard");
  await expect(dialog(gm).getByLabel("Name")).toHaveValue("");
  await fill(dialog(gm), { Name: "Dust moth" });
  await press(gm, "Save", "New entry");
  await expect(dialog(gm).getByLabel("Name")).toHaveValue("");
});

test("typing stays in its box when the rows around it move", async ({ table }) => {
  const gm = await table.open();
  const phone = await table.join("Pia", "Hesper");
  await table.join("Sam", "Nettle");
  await table.join("Ute", "Brother Aldous");
  await press(gm, "Call a check", "DEX", "Type everyone's totals");
  await dialog(gm).getByLabel("Nettle").click();
  await gm.keyboard.type("1");
  await press(question(phone), "Roll");
  await expect(dialog(gm).getByLabel("Hesper")).toHaveCount(0);
  await gm.keyboard.type("7\n");
  await expect(newest(gm)).toContainText(/Nettle · DEX.*17/);
});

test("the caret, a selection and an open fold stay as they are while a panel is redrawn", async ({ table }) => {
  const gm = await table.open();
  const phone = await table.join("Pia", "Hesper");
  await press(gm, "Award");
  await press(phone, "Take 1 damage");
  await expect(card(gm, "Hesper")).toContainText("18 / 19 HP");
  await gm.keyboard.type("3");
  await expect(dialog(gm).getByLabel("XP")).toHaveValue("3");

  await dialog(gm).getByText("An item").click();
  await fill(dialog(gm), { Item: "Siler ring" });
  for (const key of ["Home", "ArrowRight", "ArrowRight", "ArrowRight"]) await gm.keyboard.press(key);
  await press(phone, "Take 1 damage");
  await expect(card(gm, "Hesper")).toContainText("17 / 19 HP");
  await gm.keyboard.type("vv");
  await gm.keyboard.press("Backspace");
  await expect(dialog(gm).getByRole("textbox", { name: "Item" })).toHaveValue("Silver ring");
});

test("Enter does what its form says, and never what undo would be needed for", async ({ table }) => {
  const gm = await table.open();
  await press(gm, "Award");
  await fill(dialog(gm), { gp: 50 });
  await gm.keyboard.press("Enter");
  await expect(gm.getByRole("alert")).toContainText("Enter sends nothing here.");
  await fill(dialog(gm), { XP: 2 });
  await gm.keyboard.press("Enter");
  await expect(dialog(gm)).toBeHidden();
  await press(gm, "Award");
  await expect(dialog(gm).getByLabel("gp")).toHaveValue("50");
  await press(gm, "Close");

  await gm.keyboard.press("/");
  await gm.keyboard.type("silt crab\n");
  await expect(dialog(gm).getByRole("heading")).toHaveText("Silt crab");
  await gm.keyboard.press("Enter");
  await gm.keyboard.press("Escape");
  await gm.keyboard.press("/");
  await gm.keyboard.type("house rules\n");
  await expect(dialog(gm).getByRole("heading").first()).toHaveText("House rules and settings");
  await expect(region(gm, "Foes")).toContainText("none on the table");
  await expect(card(gm, "Hesper")).toBeVisible();
});

test("each tab of a phone keeps its own scroll", async ({ table }) => {
  await table.open();
  const phone = await table.join("Pia", "Quill");
  await tab(phone, "Sheet");
  await button(phone, "Edit Private notes").scrollIntoViewIfNeeded();
  await tab(phone, "Gear");
  await expect(phone.getByRole("heading", { level: 1 })).toBeInViewport();
  await tab(phone, "Sheet");
  await expect(button(phone, "Edit Private notes")).toBeInViewport();
  await expect(phone.getByRole("heading", { level: 1 })).not.toBeInViewport();
});
