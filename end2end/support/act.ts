import { randomUUID } from "node:crypto";
import type { Page } from "@playwright/test";
import { expect } from "./table";

/** Sends a command through the public API, from the GM's page. */
export async function act(gm: Page, command: object): Promise<void> {
  const data = { table: new URL(gm.url()).pathname.split("/")[2], role: "gm", envelope: { id: randomUUID(), command } };
  const post = async (body: string): Promise<string> =>
    (await fetch("/api/act", { method: "POST", headers: { "content-type": "application/json" }, body })).text();
  expect(await gm.evaluate(post, JSON.stringify(data)), JSON.stringify(command)).toBe('"done"');
}
