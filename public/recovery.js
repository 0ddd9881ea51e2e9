// After a panic the wasm can't go on. The page says so and reloads itself; drafts and waiting taps are in storage.

const FAULTS = "faults";
const LONGEST_WAIT_MS = 30_000;
/** A page that has run this long has got over its fault. */
const HEALTHY_MS = 60_000;

const pause = (ms) => new Promise((done) => setTimeout(done, ms));
let hasFailed = false;

function countFaults(count) {
  try {
    if (count !== undefined) sessionStorage.setItem(FAULTS, count);
    return Number(sessionStorage.getItem(FAULTS));
  } catch {
    return 1;
  }
}

// A reload with no connection would leave only the browser's error page.
async function serverAnswers() {
  const response = await fetch("/healthz", { cache: "no-store" }).catch(() => undefined);
  return response?.ok;
}

export async function recover() {
  if (hasFailed) return;
  hasFailed = true;
  const banner = Object.assign(document.createElement("p"), { className: "banner" });
  banner.setAttribute("role", "alert");
  banner.textContent = "This page has hit a fault, and is reloading. What you typed is kept.";
  (document.querySelector("dialog[open]") ?? document.body).append(banner);

  // A fault that comes back at once mustn't reload in a tight loop.
  await pause(Math.min(750 * 2 ** countFaults(countFaults() + 1), LONGEST_WAIT_MS));
  while (!(await serverAnswers())) await pause(2_000);
  location.reload();
}

const onError = (error) => error instanceof WebAssembly.RuntimeError && recover();
addEventListener("error", (event) => onError(event.error));
addEventListener("unhandledrejection", (event) => onError(event.reason));
setTimeout(() => hasFailed || countFaults(0), HEALTHY_MS);
