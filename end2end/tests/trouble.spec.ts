import { inspect } from "../support/inspect";
import { button, card, expect, live, log, test } from "../support/table";

test.use({ outage: true });

test("screens say that the database is away, keep what was typed, and recover unaided", async ({ table }) => {
  const gm = await table.open();
  const phone = await table.join("Pia", "Hesper");
  const chat = gm.getByLabel("Roll or say something");
  await chat.fill("Half a sente");

  const resume = table.server.suspendPostgres();
  try {
    await button(phone, "Take 1 damage").click();
    for (const [name, page] of Object.entries({ gm, phone })) {
      await expect(page.getByRole("alert")).toContainText("can't reach its database", { timeout: 60_000 });
      await expect(page.getByRole("status")).not.toHaveText("Live");
      await inspect(page, `trouble-${name}`);
    }
  } finally {
    resume();
  }

  await expect(card(gm, "Hesper")).toContainText("18 / 19 HP", { timeout: 60_000 });
  for (const page of [gm, phone]) {
    await live(page);
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
  await expect(log(gm).getByText("Hesper is hurt")).toHaveCount(1);
  await expect(chat).toHaveValue("Half a sente");
});

test("a page left open across an upgrade reloads itself", async ({ table }) => {
  const gm = await table.open();
  // This once, the server is heard to have another build.
  let first = true;
  await gm.routeWebSocket(/socket/, (page) => {
    page.connectToServer().onMessage((message) => {
      page.send(first ? `${message}`.replace(/"build":"\w+"/, '"build":"newer"') : message);
      first = false;
    });
  });
  let loads = 0;
  gm.on("domcontentloaded", () => loads++);
  await gm.reload();
  await expect.poll(() => loads).toBe(2);
  await live(gm);
});
