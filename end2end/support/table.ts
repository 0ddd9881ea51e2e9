import { type BrowserContext, test as base, expect, type Locator, type Page } from "@playwright/test";
import { Server } from "./server";

export { expect };

export const LAPTOP = { viewport: { width: 1440, height: 900 } };
export const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };

type Scope = Page | Locator;
type Device = typeof LAPTOP & { javaScriptEnabled?: boolean };

/** Names are matched from their start. */
export function button(scope: Scope, name: string): Locator {
  return scope.getByRole("button", { name: new RegExp(`^${name.replace(/[+?()]/g, "\\$&")}`) }).first();
}

export const dialog = (page: Page): Locator => page.getByRole("dialog");
export const clock = (page: Page): Locator => page.getByRole("meter", { name: "Crawling Clock" });
export const card = (page: Page, name: string): Locator => page.getByRole("article", { name, exact: true });
export const question = (page: Page): Locator => page.getByRole("region", { name: "Question", exact: true });
export const region = (page: Page, name: string): Locator => page.getByRole("region", { name, exact: true });
/** The log, or on a phone the latest entries. */
export const log = (page: Page): Locator => page.getByRole("log");

function pageOf(scope: Scope): Page {
  return "page" in scope ? scope.page() : scope;
}

/** Presses buttons in turn, each in the dialog if one is open by then, and waits for each to be done. */
export async function press(scope: Scope, ...names: string[]): Promise<void> {
  const page = pageOf(scope);
  for (const [index, name] of names.entries()) {
    const inDialog = (index > 0 || scope === page) && (await dialog(page).isVisible());
    await button(inDialog ? dialog(page) : index > 0 ? page : scope, name).click();
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    await expect(page.locator("[aria-busy]")).toHaveCount(0);
  }
}

export async function fill(scope: Scope, values: Record<string, string | number>): Promise<void> {
  for (const [name, value] of Object.entries(values)) {
    await scope.getByRole("textbox", { name, exact: true }).fill(`${value}`);
  }
}

export async function tab(phone: Page, name: string): Promise<void> {
  await phone.getByRole("radio", { name, exact: true }).check();
}

export async function live(page: Page): Promise<void> {
  await expect(page.getByRole("status")).toHaveText("Live");
}

export class Table {
  gm!: Page;

  constructor(
    readonly server: Server,
    readonly device: (kind: Device) => Promise<Page>,
  ) {}

  /** With no name, the sample table. */
  async open(name?: string): Promise<Page> {
    this.gm = await this.device(LAPTOP);
    await this.gm.goto(this.server.url);
    if (name) await fill(this.gm, { "Table name": name });
    await button(this.gm, name ? "Create table" : "Try a sample table").click();
    await live(this.gm);
    return this.gm;
  }

  async openD20(): Promise<Page> {
    this.gm = await this.device(LAPTOP);
    await this.gm.goto(this.server.url);
    await button(this.gm, "Try the Shadow d20 sample").click();
    await live(this.gm);
    return this.gm;
  }

  async link(name: "Join link" | "Display link"): Promise<string> {
    await press(this.gm, "Invite");
    const url = await this.gm.getByRole("link", { name }).getAttribute("href");
    await press(this.gm, "Close");
    return url ?? "";
  }

  async join(player: string, character?: string): Promise<Page> {
    const phone = await this.device(PHONE);
    await phone.goto(await this.link("Join link"));
    await fill(phone, { "Your name": player });
    await button(phone, "Join").click();
    await live(phone);
    if (character) {
      await press(phone, `Play ${character}`);
      await expect(phone.getByRole("heading", { name: character, level: 1 })).toBeVisible();
    }
    return phone;
  }

  async display(): Promise<Page> {
    const display = await this.device(LAPTOP);
    await display.goto(await this.link("Display link"));
    await live(display);
    return display;
  }

  async bring(foe: string, count: number, arrival: "Hidden" | "In sight" | "With the party"): Promise<void> {
    await press(this.gm, "Add foes");
    await fill(dialog(this.gm), { [`How many: ${foe}`]: count });
    await press(this.gm, arrival);
  }

  async hurt(name: string, amount: number): Promise<void> {
    await press(this.gm, `Damage ${name}`);
    await fill(dialog(this.gm), { Amount: amount });
    await press(this.gm, "Damage");
  }
}

export const test = base.extend<{ table: Table; outage: boolean }, { server: Server }>({
  /** Set by tests that cut the network, about which the browser itself complains. */
  outage: [false, { option: true }],

  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = new Server();
      await server.start();
      await use(server);
      await server.remove();
    },
    { scope: "worker", timeout: 120_000 },
  ],

  table: async ({ browser, server, outage }, use) => {
    const contexts: BrowserContext[] = [];
    const complaints: string[] = [];
    const device = async (kind: Device): Promise<Page> => {
      const context = await browser.newContext(kind);
      contexts.push(context);
      const page = await context.newPage();
      page.on("pageerror", (error) => complaints.push(`${error.stack}`));
      page.on("console", (message) => {
        const expected = outage && /net::ERR_|status of 503|^WebSocket connection to .* failed/.test(message.text());
        if (["error", "warning"].includes(message.type()) && !expected) complaints.push(message.text());
      });
      return page;
    };
    await server.dice();
    await use(new Table(server, device));
    await Promise.all(contexts.map((context) => context.close()));
    expect(complaints, "console errors and warnings").toEqual([]);
  },
});
