import type { Page } from "@playwright/test";
import axe from "axe-core";
import { expect, test } from "./table";

const WIDTHS = [360, 390, 820, 1280, 1440];
const HEIGHTS = [740, 844, 1180, 720, 900];

/** Runs in the page. Text is clipped if it doesn't fit a box that hides it, or a control that it spills out of. */
function misfits(): string[] {
  const all = [...document.querySelectorAll(document.querySelector("dialog[open]") ? "dialog, dialog *" : "*")];
  const faults = all.flatMap((box) => {
    // What is there for screen readers alone is one pixel wide.
    if (box.clientWidth <= 1 || !box.textContent?.trim() || box.matches("select, textarea")) return [];
    const { overflowX, overflowY } = getComputedStyle(box);
    const holds = box.matches("html, button, .button, .card, .panel, .chip > span");
    const wide = box.scrollWidth > box.clientWidth + 1 && (holds || overflowX !== "visible");
    const tall =
      box.scrollHeight > box.clientHeight + 1 && (["hidden", "clip"].includes(overflowY) || box.matches("button"));
    return wide || tall
      ? [`too ${wide ? "wide" : "tall"}: ${box.localName}.${box.className} ${box.textContent.slice(0, 60)}`]
      : [];
  });
  return faults;
}

async function violations(page: Page): Promise<string[]> {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  return page.evaluate(async () => {
    // An open dialog makes the rest inert.
    const scope = document.querySelector("dialog[open]") ?? document;
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
    const found = await (window as unknown as { axe: typeof axe }).axe.run(scope, {
      runOnly,
      resultTypes: ["violations"],
    });
    return found.violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html.slice(0, 160))}`);
  });
}

async function check(page: Page, name: string): Promise<void> {
  // Colours are judged once they have stopped changing.
  await page.evaluate(() => {
    for (const moving of document.getAnimations()) {
      if (moving.effect?.getTiming().iterations !== Number.POSITIVE_INFINITY) moving.finish();
    }
  });
  expect.soft([...(await violations(page)), ...(await page.evaluate(misfits))], name).toEqual([]);
}

/** It is saved under `test-results`. */
export async function picture(page: Page, name: string): Promise<void> {
  await page.screenshot({ path: test.info().outputPath(`${name}.png`), animations: "disabled" });
}

/** No axe violation, sideways scroll or clipped text. */
export async function inspect(page: Page, name: string): Promise<void> {
  await picture(page, name);
  await check(page, name);
}

/** At every width, in both themes. */
export async function inspectEverywhere(page: Page, name: string): Promise<void> {
  const usual = page.viewportSize();
  for (const theme of ["light", "dark"]) {
    await page.evaluate((light) => document.documentElement.classList.toggle("light-theme", light), theme === "light");
    for (const [index, width] of WIDTHS.entries()) {
      await page.setViewportSize({ width, height: HEIGHTS[index] });
      const pictured = width === (theme === "dark" ? 360 : 1280);
      await (pictured ? inspect : check)(page, `${name}-${theme}-${width}`);
    }
  }
  if (usual) await page.setViewportSize(usual);
}
