import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect, test } from "./table";

/** Also saves a picture, under `test-results`. */
export async function inspect(page: Page, name: string): Promise<void> {
  await page.screenshot({ path: test.info().outputPath(`${name}.png`), animations: "disabled" });
  const { violations } = await new AxeBuilder({ page })
    .withTags(["wcag2a", "wcag2aa", "wcag21aa", "wcag22aa"])
    .analyze();
  expect
    .soft(
      violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html)}`),
      name,
    )
    .toEqual([]);
  const tooWide = await page.evaluate(() =>
    [...document.querySelectorAll("html, main, .column, dialog .body")].filter(
      (box) => box.scrollWidth > box.clientWidth,
    ),
  );
  expect.soft(tooWide, `${name} scrolls sideways`).toEqual([]);
}
