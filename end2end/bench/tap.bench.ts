import type { Locator, Page } from "@playwright/test";
import { act } from "../support/act";
import { button, expect, log } from "../support/table";
import { medians, ms, print, RUNS, repeat } from "./figures";
import { test } from "./fixtures";
import { RULE_SETS } from "./rule-sets";
import { slowDown } from "./slow-phone";
import { read } from "./stopwatch";

const ENTRIES = 1000;
const FOES = 30;
const TAPS = 5;
const REST_MS = 500;

type Tap = { pending: number; result: number };

/** Runs in the page. */
function watchTap(control: Element): { stopped: Promise<Tap> } {
  const paintedOnce = (isShown: () => boolean): Promise<number> =>
    new Promise((done) => {
      new MutationObserver((_, observer) => {
        if (!isShown()) return;
        observer.disconnect();
        // A message posted from an animation frame arrives after that frame's layout and paint.
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => done(performance.now());
        requestAnimationFrame(() => port2.postMessage(null));
      }).observe(document, { subtree: true, childList: true, attributeFilter: ["aria-busy"] });
    });
  // The event's own time, so that waiting for a busy page is counted.
  const lifted = new Promise<number>((done) => {
    addEventListener("pointerup", (event) => done(event.timeStamp), { capture: true, once: true });
  });
  // Two rolls may read the same, so it is the element that is compared.
  const newest = (): Element | null => document.querySelector("[role=log] article");
  const before = newest();
  const times = [lifted, paintedOnce(() => control.hasAttribute("aria-busy")), paintedOnce(() => newest() !== before)];
  return {
    stopped: Promise.all(times).then(([tap, pending, result]) => ({ pending: pending - tap, result: result - tap })),
  };
}

async function tap(phone: Page, control: Locator): Promise<Tap> {
  // Scrolls to it, and checks that nothing covers it.
  await control.tap({ trial: true });
  const box = await control.boundingBox();
  if (!box) throw new Error("The button isn't shown.");
  const stopwatch = await control.evaluateHandle(watchTap);
  // Also keeps two taps from being a double tap.
  await phone.waitForTimeout(REST_MS);
  await phone.touchscreen.tap(box.x + box.width / 2, box.y + box.height / 2);
  const times = await read(stopwatch, "the tap's pending state and result");
  await expect(phone.locator("[aria-busy]")).toHaveCount(0);
  return times;
}

for (const { rules, open, character, roll, foes } of RULE_SETS) {
  test(`${rules}: a slow phone's tap at a crowded table`, async ({ table }) => {
    const gm = await open(table);
    const phone = await table.join("Pia", character);
    await act(gm, foes(FOES));
    await repeat(ENTRIES - 1, () => act(gm, { roll: { dice: "2d6+1", to: null } }));
    await act(gm, { say: { text: "Your move", to: null } });
    for (const page of [gm, phone]) await expect(log(page)).toContainText("Your move", { timeout: 120_000 });

    await slowDown(phone);
    const runs = await repeat(RUNS, async () => medians(await repeat(TAPS, () => tap(phone, button(phone, roll)))));
    await expect(log(phone).getByRole("article").first()).toContainText(roll);
    const { pending, result } = medians(runs);
    const where = `slow phone, ${ENTRIES} log entries and ${FOES} foes`;
    print(rules, `${where}, tap to visible response`, ms(pending), "100 ms");
    print(rules, `${where}, tap to the result shown`, ms(result));
  });
}
