// A second tap in the same place is taken for a slip, whatever has slid under the finger meanwhile. Every page has
// this inline, so it holds before the wasm has loaded too.
{
  const WITHIN_MS = 400;
  const WITHIN_PIXELS = 24;
  const CONTROLS = "button, a, summary, .chip, .tick";
  const nameOf = (control) => control?.getAttribute("aria-label") ?? control?.textContent;
  let last;
  let isSlip = false;

  const isRepeat = (event, isSamePlace) => {
    if (!last || event.timeStamp - last.time >= WITHIN_MS || !isSamePlace(last)) return false;
    return !last.stepper || last.stepper !== nameOf(event.target.closest("[data-stepper]"));
  };
  const ignore = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const listen = (type, listener) => addEventListener(type, listener, { capture: true });

  // A label passes its click on to its box. Judging the touch itself treats the two alike.
  listen("pointerdown", (event) => {
    isSlip = isRepeat(event, ({ x, y }) => Math.hypot(event.clientX - x, event.clientY - y) <= WITHIN_PIXELS);
  });
  // It would take the focus from a dialog that the first tap opened.
  listen("mousedown", (event) => isSlip && ignore(event));
  listen("keydown", (event) => {
    isSlip = false;
    const presses = event.key === "Enter" || event.key === " ";
    if (!presses || !event.target.matches("button, a")) return;
    if (event.repeat || isRepeat(event, ({ control }) => control === event.target || !control.isConnected))
      ignore(event);
  });
  listen("click", (event) => {
    if (!event.isTrusted) return;
    if (isSlip) return ignore(event);
    const control = event.target.closest(CONTROLS);
    const stepper = nameOf(event.target.closest("[data-stepper]"));
    last = control && { time: event.timeStamp, x: event.clientX, y: event.clientY, control, stepper };
  });
}
