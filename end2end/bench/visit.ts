import type { BrowserContext, CDPSession } from "@playwright/test";
import { expect } from "../support/table";
import { slowDown } from "./slow-phone";
import { read } from "./stopwatch";

/** Times are milliseconds from the start of the navigation. `bytes` includes `socketBytes`. */
export type Visit = { readable: number; live: number; shift: number; bytes: number; socketBytes: number };

type Watched = { watched: { stopped: Promise<[readable: number, live: number]>; shift: number } };

/** Runs in the page, before its first byte is parsed. */
function watch(): void {
  const painted = (type: string, name: string): Promise<number> =>
    new Promise((done) => {
      new PerformanceObserver((list) => {
        for (const entry of list.getEntriesByName(name)) done(entry.startTime);
      }).observe({ type, buffered: true });
    });
  // The first paint might hold only the banner, so the heading's own paint is awaited too.
  const paints = Promise.all([painted("paint", "first-contentful-paint"), painted("element", "text-paint")]);
  const live = new Promise<number>((done) => {
    new MutationObserver((_, observer) => {
      document.querySelector("main h1")?.setAttribute("elementtiming", "heading");
      if (document.querySelector("[role=status]")?.textContent !== "Live") return;
      done(performance.now());
      observer.disconnect();
    }).observe(document, { subtree: true, childList: true, characterData: true });
  });
  const watched: Watched["watched"] = {
    stopped: Promise.all([paints.then((times) => Math.max(...times)), live]),
    shift: 0,
  };
  // Nobody touches the page, so every shift counts.
  new PerformanceObserver((list) => {
    for (const entry of list.getEntries()) watched.shift += (entry as PerformanceEntry & { value: number }).value;
  }).observe({ type: "layout-shift", buffered: true });
  Object.assign(window, { watched });
}

function countBytes(session: CDPSession): { http: number; socket: number } {
  const bytes = { http: 0, socket: 0 };
  session.on("Network.loadingFinished", ({ encodedDataLength }) => {
    bytes.http += encodedDataLength;
  });
  session.on("Network.webSocketFrameReceived", ({ response }) => {
    bytes.socket += Buffer.byteLength(response.payloadData, response.opcode === 1 ? "utf8" : "base64");
  });
  return bytes;
}

/** In a new tab, so that only the context's cache and cookies carry over from an earlier visit. */
export async function visit(context: BrowserContext, url: string, heading: string): Promise<Visit> {
  const page = await context.newPage();
  const bytes = countBytes(await slowDown(page));
  await page.addInitScript(watch);
  await page.goto(url, { waitUntil: "commit" });
  const watched = await page.evaluateHandle(() => (window as unknown as Watched).watched);
  const [readable, live] = await read(watched, `${heading} to be painted and live`);
  // A late font still costs bytes, and may move the page.
  await page.waitForLoadState("networkidle");
  const shift = await watched.evaluate(({ shift }) => shift);
  await expect(page.locator("[elementtiming]")).toHaveText(heading);
  await page.close();
  return { readable, live, shift, bytes: bytes.http + bytes.socket, socketBytes: bytes.socket };
}
