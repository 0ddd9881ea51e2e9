import type { CDPSession, Page } from "@playwright/test";

type Point = { x: number; y: number };

declare global {
  var hurried: boolean | undefined;
}

/**
 * Runs in the page. A test taps faster than anyone who means it, and public/taps.js would take that for a slip. So a
 * second seems to pass before each tap, unless a `Hand` is making it.
 */
export function spaceTapsOut(): void {
  const real = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp")?.get;
  let skipped = 0;
  Object.defineProperty(Event.prototype, "timeStamp", {
    get(): number {
      return real?.call(this) + skipped;
    },
  });
  const skip = (): void => {
    if (!window.hurried) skipped += 1000;
  };
  addEventListener("pointerdown", skip, { capture: true });
}

/** Real clicks, stamped with a time of their own, 180 ms apart, so that a slow machine can't stretch a double click. */
export class Hand {
  private time = Date.now();

  private constructor(private readonly session: CDPSession) {}

  static async on(page: Page): Promise<Hand> {
    return new Hand(await page.context().newCDPSession(page));
  }

  async click(point: Point, times: number): Promise<void> {
    this.time = Math.max(this.time, Date.now()) + 1000;
    await this.session.send("Runtime.evaluate", { expression: "hurried = true" });
    for (let click = 0; click < times; click++) {
      this.time += 180;
      for (const type of ["mousePressed", "mouseReleased"] as const) {
        const timestamp = this.time / 1000;
        await this.session.send("Input.dispatchMouseEvent", {
          ...point,
          type,
          button: "left",
          clickCount: 1,
          timestamp,
        });
      }
      await this.session.send("Runtime.evaluate", { expression: "window.probe?.settle()", awaitPromise: true });
    }
    await this.session.send("Runtime.evaluate", { expression: "hurried = false" });
  }
}
