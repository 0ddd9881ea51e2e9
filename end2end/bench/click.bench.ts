import type { Locator, Page } from "@playwright/test";
import { button, expect } from "../support/table";
import { median, ms, print, RUNS, repeat } from "./figures";
import { test } from "./fixtures";
import { RULE_SETS } from "./rule-sets";
import { read } from "./stopwatch";

const CLICKS = 40;
/** Any sooner, and the page would take a click for a slip. */
const REST_MS = 450;

/** Runs in the GM's page. */
function watchClick(): { stopped: Promise<number> } {
  const stopped = new Promise<number>((done) => {
    addEventListener("click", () => done(performance.timeOrigin + performance.now()), { capture: true, once: true });
  });
  return { stopped };
}

/** Runs in the player's page. */
function watchChange(): { stopped: Promise<number> } {
  // With no light burning, only the game's time changes the banner. Two entries may read the same.
  const banner = (): string | undefined => document.querySelector("header")?.textContent;
  const newest = (): Element | null => document.querySelector("[role=log] article");
  const [text, entry] = [banner(), newest()];
  const stopped = new Promise<number>((done) => {
    new MutationObserver((_, observer) => {
      if (banner() === text && newest() === entry) return;
      done(performance.timeOrigin + performance.now());
      observer.disconnect();
    }).observe(document, { subtree: true, childList: true, characterData: true });
  });
  return { stopped };
}

async function clickToChange(gm: Page, control: Locator, phone: Page): Promise<number> {
  const [clicked, changed] = [await gm.evaluateHandle(watchClick), await phone.evaluateHandle(watchChange)];
  await control.hover();
  // Lets the last click's painting finish.
  await gm.waitForTimeout(REST_MS);
  // Unlike a locator's click, these run none of Playwright's code in the page.
  await gm.mouse.down();
  await gm.mouse.up();
  const time = (await read(changed, "the player's page to change")) - (await read(clicked, "the GM's click"));
  await expect(gm.locator("[aria-busy]")).toHaveCount(0);
  return time;
}

for (const { rules, open, character, advance } of RULE_SETS) {
  test(`${rules}: the GM's click to a player's changed page`, async ({ table }) => {
    const gm = await open(table);
    const phone = await table.join("Pia", character);
    const click = (): Promise<number> => clickToChange(gm, button(gm, advance), phone);
    const runs = await repeat(RUNS, async () => median(await repeat(CLICKS, click)));
    print(rules, "the GM's click to a player's changed page", ms(median(runs)), "25 ms");
  });
}
