import { picture } from "../support/inspect";
import { Caddy, freePort } from "../support/proxy";
import { button, card, dialog, expect, live, log, press, test } from "../support/table";

test.use({ outage: true, ignoreHTTPSErrors: true });

test("Invite's recipe gives an https address that a remote player can use", async ({ table, server }) => {
  const gm = await table.open();
  await press(gm, "Invite");
  await expect(dialog(gm)).toContainText("Only devices on the same network");
  await dialog(gm).getByText("Players somewhere else?").click();
  await picture(gm, "recipe");
  const host = `online.test:${await freePort()}`;
  const steps = await dialog(gm).locator("pre").allTextContents();
  const [caddyfile, options] = steps.map((step) => step.replace("table.example.org", host));

  const caddy = new Caddy();
  try {
    await caddy.start(caddyfile);
    await server.end("SIGTERM");
    await server.start(options.split(" "));
    await gm.reload();
    await live(gm);
    await press(gm, "Invite");
    await expect(dialog(gm)).toContainText(`Anyone who can reach https://${host} can open`);
    await press(gm, "Close");

    const phone = await table.join("Pia", "Hesper");
    expect(phone.url()).toMatch(`https://${host}/t/`);
    expect((await phone.context().cookies()).map((cookie) => cookie.secure)).toEqual([true]);
    await press(phone, "Take 1 damage");
    await expect(card(gm, "Hesper")).toContainText("18 / 19 HP");
    await press(gm, "Start crawl");
    await expect(log(phone)).toContainText("The Belfry");

    // Only a secure page may keep the screen awake.
    await phone.addInitScript(() => {
      navigator.wakeLock.request = async (kind) => {
        document.documentElement.dataset.awake = kind;
        return {} as WakeLockSentinel;
      };
    });
    await phone.reload();
    await expect(phone.locator("html")).toHaveAttribute("data-awake", "screen");

    await phone.goto(`https://${host}/`);
    await expect(button(phone, "Unlock")).toBeVisible();
    await phone.close();
  } finally {
    await caddy.remove();
    await server.end("SIGTERM");
    await server.start();
  }
});

test("a phone can add its table to the home screen", async ({ table }) => {
  await table.open();
  const phone = await table.join("Pia", "Hesper");
  const { errors, manifest } = await (await phone.context().newCDPSession(phone)).send("Page.getAppManifest");
  expect(errors).toEqual([]);
  expect(manifest).toMatchObject({ name: "Emberclock", display: "kStandalone", startUrl: phone.url() });
  const width = async (src: string): Promise<number> => {
    const image = Object.assign(new Image(), { src });
    await image.decode();
    return image.naturalWidth;
  };
  const icons = manifest.icons ?? [];
  expect(await Promise.all(icons.map(({ url }) => phone.evaluate(width, url)))).toEqual([192, 512]);
});
