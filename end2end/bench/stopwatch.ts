import type { JSHandle } from "@playwright/test";

/** A promise in a page, boxed so that Playwright hands it over without waiting for it. */
export type Stopwatch<T> = JSHandle<{ stopped: Promise<T> }>;

const PATIENCE_MS = 60_000;

/** Waits without polling, which would take the page's time. */
export async function read<T>(stopwatch: Stopwatch<T>, what: string): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, fail) => {
    timer = setTimeout(() => fail(new Error(`Gave up waiting for ${what}.`)), PATIENCE_MS);
  });
  try {
    return await Promise.race([stopwatch.evaluate(({ stopped }) => stopped), late]);
  } finally {
    clearTimeout(timer);
  }
}
