import type { Page } from "@playwright/test";
import {
  button,
  card,
  clock,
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

test.describe(() => {
  test.use({ outage: true });

  test("a GM and two phones crawl, and come back unchanged after the server is killed", async ({ table, server }) => {
    const gm = await table.open();
    const [hesper, nettle] = [await table.join("Pia", "Hesper"), await table.join("Sam", "Nettle")];
    const screens = [gm, hesper, nettle];
    const everywhere = (check: (page: Page) => Promise<void>) => Promise.all(screens.map(check));

    await press(gm, "Start crawl");
    await press(hesper, "Light a torch");
    await server.dice(6, 6, 2);
    await press(gm, "End round");
    await everywhere((page) => expect(clock(page)).toHaveAttribute("aria-valuenow", "6"));
    await server.dice(6, 1, 6);
    await press(gm, "End round");
    await everywhere((page) => expect(page.locator(".something-comes")).toBeVisible());
    await expect(region(gm, "Encounter")).toContainText("The Tollmother");
    expect(await hesper.content()).not.toContain("Tollmother");
    await press(gm, "It passes");

    await server.skip(60);
    await everywhere((page) => expect(log(page)).toContainText("The Crawling Die is now a d8."));
    await everywhere((page) => expect(page.locator(".screen")).toHaveClass(/dark/));
    await expect(button(gm, "End round")).toContainText("roll d8");

    await press(gm, "Horror");
    for (const name of ["Hesper", "Quill", "Brother Aldous"]) await dialog(gm).getByLabel(name).uncheck();
    await fill(dialog(gm), { DC: 15 });
    await press(gm, "Call it");
    await expect(gm.getByText("Waiting for Nettle")).toBeVisible();
    await server.dice(11, 5);
    await press(question(nettle), "Roll");
    await everywhere((page) => expect(log(page).locator("[aria-current]").first()).toContainText("Freeze"));
    await everywhere((page) => expect(log(page).locator("[aria-current]").first()).toBeInViewport());

    await press(gm, "Open Nettle", "Add exhaustion", "Add exhaustion", "Add exhaustion", "Close");
    await press(question(nettle), "Drop Rope");
    await tab(nettle, "Gear");
    await expect(nettle.locator(".slot.lost")).toHaveCount(3);
    await expect(button(nettle, "7 of 7 slots")).toBeVisible();
    await expect(region(gm, "On the ground")).toContainText("Rope");
    await expect(card(gm, "Nettle")).toContainText("Exhaustion 3");

    await table.restless?.rest();
    await expect(gm.getByText("2 players")).toBeVisible();
    for (const phone of [hesper, nettle]) await expect(phone.getByText("Fidget, away")).toBeAttached();
    const shown = () => Promise.all(screens.map((page) => page.locator(".screen").innerText()));
    const before = await shown();
    await server.end("SIGKILL");
    await everywhere((page) => expect(page.getByRole("status")).toContainText("Reconnecting"));
    await server.start();
    await everywhere(live);
    await expect.poll(shown).toEqual(before);
    await gm.reload();
    await live(gm);
    await expect.poll(shown).toEqual(before);
  });

  test("taps made while a phone is cut off are applied exactly once", async ({ table }) => {
    const gm = await table.open();
    const phone = await table.join("Pia", "Hesper");
    await phone.context().setOffline(true);
    await button(phone, "Take 1 damage").click();
    await expect(phone.getByRole("status")).toHaveText("Reconnecting, 1 tap waiting");
    await table.hurt("Hesper", 5);
    await phone.context().setOffline(false);
    await live(phone);
    await expect(button(phone, "13 / 19 HP")).toBeVisible();

    // The command arrives, and its reply is lost.
    await phone.route(
      "**/api/act",
      async (route) => {
        const url = route.request().url().replace("table.test", "127.0.0.1");
        const { cookie = "" } = await route.request().allHeaders();
        await fetch(url, { method: "POST", body: route.request().postData(), headers: { cookie } });
        await expect(card(gm, "Hesper")).toContainText("12 / 19 HP");
        await route.abort();
      },
      { times: 1 },
    );
    await press(phone, "Take 1 damage");
    await expect(log(gm).getByText("Hesper is hurt")).toHaveCount(3);
  });
});

test("the GM calls a check, and it is rolled by tap, with real dice and in secret", async ({ table, server }) => {
  const gm = await table.open();
  const [hesper, quill] = [await table.join("Pia", "Hesper"), await table.join("Sam", "Quill")];
  await press(gm, "Call a check", "STR");
  await server.dice(10);
  await press(question(hesper), "Roll");
  await expect(log(hesper)).toContainText("Success");
  await question(quill).getByText("Real dice").click();
  await fill(question(quill), { Face: 21 });
  await press(question(quill), "Enter");
  await expect(quill.getByRole("alert")).toContainText("A d20 can't show 21.");
  await expect(question(quill).getByLabel("Face")).toHaveValue("21");
  await press(quill, "OK", "Natural 20");
  await expect(newest(gm)).toContainText(/Quill.*Natural 20.*typed/);

  await press(gm, "Call a check");
  await dialog(gm).getByText("An old-school save").click();
  await press(gm, "Poison", "Type everyone's totals");
  await fill(dialog(gm), { Hesper: 13, Quill: 5 });
  await press(gm, "Enter");
  await expect(question(hesper)).toHaveCount(0);
  await expect(newest(gm)).toContainText(/Quill · Poison save \(CON\), DC 12.*Failure/);

  await hesper.getByLabel("Private", { exact: true }).check();
  await hesper.getByRole("radio", { name: "Advantage", exact: true }).check();
  await server.dice(4, 17);
  await press(hesper, "CHA");
  await expect(newest(gm)).toContainText(/CHA check.*Private.*16/);
  await expect(hesper.getByRole("radio", { name: "Normal" })).toBeChecked();
  expect(await quill.content()).not.toContain("CHA check");
});

test("the display watches, and the clock and lights obey the GM", async ({ table, server }) => {
  const gm = await table.open();
  const [phone, display] = [await table.join("Pia", "Hesper"), await table.display()];
  await expect(display.getByRole("button")).toHaveCount(0);
  await press(gm, "Start crawl", "Light one", "Light a torch", "Skip 10 min");
  await expect(region(display, "Light")).toContainText(/(49:[45]\d|50:00)/);
  await press(gm, "Pause");
  const left = await phone.locator(".glance").innerText();
  await server.skip(30);
  await phone.reload();
  await live(phone);
  expect(await phone.locator(".glance").innerText()).toBe(left);

  await press(gm, "Resume", "More for the crawl", "Hesper rolls");
  await server.dice(5);
  await press(question(phone), "Roll");
  await expect(clock(display)).toHaveAttribute("aria-valuenow", "15");
  await gm.keyboard.press("z");
  await expect(clock(display)).toHaveAttribute("aria-valuenow", "20");
  await expect(log(display).locator(".struck")).toContainText("20 → 15");
  await press(gm, "Redo", "Hide");
  for (const page of [phone, display]) await expect(clock(page)).toHaveCount(0);
  await expect(clock(gm)).toHaveAttribute("aria-valuenow", "15");
});
