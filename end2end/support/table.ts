import { type BrowserContext, test as base, expect, type Locator, type Page } from "@playwright/test";
import { spaceTapsOut } from "./hand";
import { Restless } from "./restless";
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
/** The newest entry that isn't the restless player's. */
export const newest = (page: Page): Locator => log(page).getByRole("article").filter({ hasNotText: "Fidget" }).first();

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
  restless?: Restless;
  tolerated?: RegExp;

  constructor(
    readonly server: Server,
    readonly device: (kind: Device) => Promise<Page>,
    /** A page whose console nobody reads. With it, each table that is opened gets a restless player. */
    private readonly unwatched?: () => Promise<Page>,
  ) {}

  /** For a test that brings a complaint about on purpose. */
  tolerate(complaint: RegExp): void {
    this.tolerated = complaint;
  }

  /** One more player, who sits still until told otherwise. */
  async extra(name: string): Promise<Restless> {
    const { desk } = JSON.parse((await this.gm.locator("#boot").textContent()) ?? "").snapshot.sections;
    const page = await (this.unwatched?.() ?? this.device(PHONE));
    return Restless.join(page, `${this.server.url}/join/${desk.code}`, name);
  }

  private async opened(): Promise<Page> {
    await live(this.gm);
    if (this.unwatched) {
      this.restless = await this.extra("Fidget");
      await this.restless.fidget();
    }
    return this.gm;
  }

  /** With no name, the sample table. */
  async open(name?: string): Promise<Page> {
    this.gm = await this.device(LAPTOP);
    await this.gm.goto(this.server.url);
    if (name) await fill(this.gm, { "Table name": name });
    await button(this.gm, name ? "Create table" : "Try a sample table").click();
    return this.opened();
  }

  async openD20(): Promise<Page> {
    this.gm = await this.device(LAPTOP);
    await this.gm.goto(this.server.url);
    await button(this.gm, "Try the Shadow d20 sample").click();
    return this.opened();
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
      await context.addInitScript(spaceTapsOut);
      const page = await context.newPage();
      page.on("pageerror", (error) => complaints.push(`${error.stack}`));
      page.on("console", (message) => {
        const expected =
          outage && /net::ERR_|Failed to fetch|status of 503|^WebSocket connection to .* failed/.test(message.text());
        if (["error", "warning"].includes(message.type()) && !expected) complaints.push(message.text());
      });
      return page;
    };
    await server.dice();
    const unwatched = async (): Promise<Page> => {
      const context = await browser.newContext({ bypassCSP: true });
      contexts.push(context);
      return context.newPage();
    };
    const table = new Table(server, device, unwatched);
    await use(table);
    await Promise.all(contexts.map((context) => context.close()));
    const unexpected = complaints.filter((complaint) => !table.tolerated?.test(complaint));
    expect(unexpected, "console errors and warnings").toEqual([]);
  },
});
