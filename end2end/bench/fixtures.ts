import { type BrowserContext, type BrowserContextOptions, test as base, type Page } from "@playwright/test";
import type { Server } from "../support/server";
import { Table } from "../support/table";
import { Binary } from "./binary";

export const test = base.extend<{ table: Table }, { binary: Binary }>({
  binary: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const binary = new Binary();
      try {
        await binary.start();
        await use(binary);
      } finally {
        await binary.remove();
      }
    },
    { scope: "worker", timeout: 120_000 },
  ],

  table: async ({ browser, binary }, use) => {
    const contexts: BrowserContext[] = [];
    const device = async (kind: BrowserContextOptions): Promise<Page> => {
      const context = await browser.newContext(kind);
      contexts.push(context);
      return context.newPage();
    };
    // A table reads only its server's address.
    await use(new Table({ url: binary.url } as Server, device));
    await Promise.all(contexts.map((context) => context.close()));
  },
});
