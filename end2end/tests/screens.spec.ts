import { inspect } from "../support/inspect";
import { dialog, expect, fill, live, press, tab, test } from "../support/table";

test("each screen is accessible and fits its device", async ({ table, server }) => {
  const gm = await table.open();
  const [phone, wizard, display] = [
    await table.join("Pia", "Hesper"),
    await table.join("Sam", "Quill"),
    await table.display(),
  ];
  await press(gm, "Start crawl");
  await press(phone, "Light a torch");
  await press(gm, "Skip 10 min", "Skip 10 min");
  await table.bring("Bell ringer", 2, "In sight");
  await table.hurt("Brother Aldous", 11);
  await server.dice(6, 5, 15, 3, 17);
  await press(gm, "End round");
  await press(phone, "Attack +4 with Longsword", "Bell ringer 1");
  await server.dice(8, 5, 16, 16, 16);
  await press(gm, "Horror", "Call it", "Roll for everyone");
  await server.dice(6);
  await press(wizard, "Cast +4: Borrowed Door");

  await inspect(gm, "dashboard");
  await inspect(display, "display");
  await inspect(wizard, "phone-question");
  for (const name of ["Play", "Gear", "Sheet", "Table"]) {
    await tab(phone, name);
    await inspect(phone, `phone-${name.toLowerCase()}`);
  }
  for (const name of ["Invite", "Rest", "Add foes", "Call a check", "Open Hesper"]) {
    await press(gm, name);
    await inspect(gm, name.toLowerCase().replaceAll(" ", "-"));
    await press(gm, "Close");
  }
  await press(gm, "Menu", "House rules and settings");
  await inspect(gm, "settings");
  await press(gm, "Close", "Dice and this device");
  await dialog(gm).getByLabel("Light theme").check();
  await gm.reload();
  await live(gm);
  for (const [width, height] of [
    [1280, 720],
    [820, 1180],
  ]) {
    await gm.setViewportSize({ width, height });
    await inspect(gm, `dashboard-light-${width}`);
  }
  await phone.setViewportSize({ width: 360, height: 740 });
  await tab(phone, "Play");
  await server.skip(45);
  await inspect(phone, "phone-dark-360");
  await phone.goto(server.url);
  await inspect(phone, "home");
});

test("six characters fit the dashboard without scrolling", async ({ table }) => {
  const gm = await table.open();
  for (const name of ["Ivo", "Una"]) {
    await press(gm, "Menu", "Type one in");
    await fill(dialog(gm), { "Character's name": name });
    await press(gm, "Add character", "Close");
  }
  await press(gm, "Start crawl", "Light one", "Light a torch");
  await table.bring("Silt crab", 3, "In sight");
  await inspect(gm, "six");
  for (const column of await gm.locator(".column").all()) {
    expect(await column.evaluate((box) => box.scrollHeight - box.clientHeight)).toBe(0);
  }
});
