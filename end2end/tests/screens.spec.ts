import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { dialog, expect, fill, live, press, tab, test } from "../support/table";

/** Also saves a picture, under `test-results`. */
async function inspect(page: Page, name: string): Promise<void> {
  await page.screenshot({ path: test.info().outputPath(`${name}.png`), animations: "disabled" });
  const { violations } = await new AxeBuilder({ page })
    .withTags(["wcag2a", "wcag2aa", "wcag21aa", "wcag22aa"])
    .analyze();
  expect
    .soft(
      violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html)}`),
      name,
    )
    .toEqual([]);
  const tooWide = await page.evaluate(() =>
    [...document.querySelectorAll("html, main, .column, dialog .body")].filter(
      (box) => box.scrollWidth > box.clientWidth,
    ),
  );
  expect.soft(tooWide, `${name} scrolls sideways`).toEqual([]);
}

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

test("a player's page is within its budget, and has none of the GM's code", async ({ table }) => {
  const gm = await table.open();
  const phone = await table.join("Pia", "Hesper");
  await phone.reload();
  await live(phone);
  const loaded = (page: Page) =>
    page.evaluate(() => performance.getEntriesByType("resource").map((entry) => entry.name));
  expect((await loaded(gm)).join()).toContain("hydrate_gm");
  expect((await loaded(phone)).join()).not.toContain("hydrate_gm");

  let bytes = await phone.evaluate(
    () => (performance.getEntriesByType("navigation")[0] as PerformanceResourceTiming).encodedBodySize,
  );
  for (const url of new Set((await loaded(phone)).filter((url) => url.includes("/pkg/")))) {
    const response = await fetch(url.replace("table.test", "127.0.0.1"), { headers: { "accept-encoding": "br" } });
    expect(response.headers.get("content-encoding")).toBe("br");
    bytes += Number(response.headers.get("content-length"));
  }
  console.log(`A player's page is ${bytes} bytes.`);
  expect(bytes).toBeLessThanOrEqual(350_000);
});
