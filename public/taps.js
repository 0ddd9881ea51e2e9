// Ignores taps that weren't meant: a quick second one in the same place, and one on a button that has only just slid
// under the finger. Every page has this inline, so it holds before the wasm has loaded too.
{
  const WITHIN_MS = 400;
  const WITHIN_PIXELS = 24;
  const CONTROLS = "button, a, summary, .chip, .tick";
  const nameOf = (control) => control?.getAttribute("aria-label") ?? control?.textContent;
  /** Two rows may each have a Roll button, but not with one order. */
  const meaningOf = (button) => button?.value || nameOf(button);
  let last;
  let isSlip = false;
  /** Where the buttons were before each of the table's latest changes, oldest first. */
  let layouts = [];

  const isRecent = (earlier, event) => event.timeStamp - earlier.time < WITHIN_MS;
  const isRepeat = (event, isSamePlace) => {
    if (!last || !isRecent(last, event) || !isSamePlace(last)) return false;
    return !last.stepper || last.stepper !== nameOf(event.target.closest("[data-stepper]"));
  };
  const ancestorsOf = (element) => (element ? [element, ...ancestorsOf(element.parentElement)] : []);
  const hasSlid = (event) => {
    const button = event.target.closest("button");
    const layout = layouts.find((layout) => isRecent(layout, event));
    // What moves because it was scrolled is no surprise.
    const isScrolled = (box) => box.scrollTop !== (layout.scrolls.get(box) ?? 0);
    if (!button || !layout || ancestorsOf(button).some(isScrolled)) return false;
    const { clientX: x, clientY: y } = event;
    const isHit = ({ edges }) => x > edges.left && x < edges.right && y > edges.top && y < edges.bottom;
    const aimedAt = layout.buttons.filter(isHit);
    return aimedAt.length > 0 && aimedAt.every(({ meaning }) => meaning !== meaningOf(button));
  };
  const ignore = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const listen = (type, listener) => addEventListener(type, listener, { capture: true });

  // See `CHANGING` in app/src/ui/client/socket.rs.
  listen("emberclock-changing", (event) => {
    layouts = layouts.filter((layout) => isRecent(layout, event));
    // Measuring between two changes of a burst would lay the page out for nothing.
    if (layouts.some(({ time }) => event.timeStamp - time < 100)) return;
    const all = [...(document.querySelector("dialog[open]") ?? document).querySelectorAll("button")];
    const buttons = all.map((button) => ({ edges: button.getBoundingClientRect(), meaning: meaningOf(button) }));
    const scrolls = new Map([...new Set(all.flatMap(ancestorsOf))].map((box) => [box, box.scrollTop]));
    layouts.push({ time: event.timeStamp, buttons, scrolls });
  });
  for (const ownMove of ["keydown", "resize"]) listen(ownMove, () => layouts.splice(0));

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
    const isSamePlace = ({ control }) => control === event.target || !control.isConnected;
    if (event.repeat || isRepeat(event, isSamePlace)) ignore(event);
  });
  listen("click", (event) => {
    if (!event.isTrusted) return;
    if (isSlip || hasSlid(event)) return ignore(event);
    const control = event.target.closest(CONTROLS);
    const stepper = nameOf(event.target.closest("[data-stepper]"));
    last = control && { time: event.timeStamp, x: event.clientX, y: event.clientY, control, stepper };
    layouts = [];
  });
}
