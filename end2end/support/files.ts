import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Page } from "@playwright/test";
import { dialog, expect, press } from "./table";

export const fixture = (name: string): string =>
  fileURLToPath(new URL(`../../app/tests/fixtures/${name}`, import.meta.url));
export const textOf = (name: string): string => readFileSync(fixture(name), "utf8");

/** Into an Import box that is open. */
export async function paste(page: Page, text: string): Promise<void> {
  await dialog(page).getByLabel("Or paste it").fill(text);
}

/** From the dashboard, and back to it. */
export async function bringIn(gm: Page, text: string): Promise<void> {
  await press(gm, "Prepare", "Import");
  await paste(gm, text);
  await press(gm, "Add");
  await expect(dialog(gm).getByRole("heading", { name: "Prepare" })).toBeVisible();
  await press(gm, "Close");
}

/** The page that a link opens beside the table. */
export async function follow(page: Page, name: string | RegExp): Promise<Page> {
  const opened = page.waitForEvent("popup");
  await page.getByRole("link", { name }).first().click();
  const popup = await opened;
  await popup.waitForLoadState();
  return popup;
}

/** The path of the file that a link saves. */
export async function save(page: Page, name: string): Promise<string> {
  const saved = page.waitForEvent("download");
  await page.getByRole("link", { name }).first().click();
  return (await saved).path();
}
