import { randomUUID } from "node:crypto";
import type { Page } from "@playwright/test";
import { expect } from "../support/table";

/** Sends a command through the public API, with the cookie of the GM's page. */
export async function act(gm: Page, command: object): Promise<void> {
  const { origin, pathname } = new URL(gm.url());
  const data = { table: pathname.split("/")[2], role: "gm", envelope: { id: randomUUID(), command } };
  const response = await gm.request.post(`${origin}/api/act`, { data });
  expect(await response.text(), JSON.stringify(command)).toBe('"done"');
}
