/** The dialog on show, or else the page. `source` is where in the code that dialog is made. */
export type View = { source: string; title: string };

/** The explorer's hands and eyes in a page. It knows no screen in particular. */
export type Probe = {
  /** While this is on, commands are noted in `sent` and refused, so the table stays as it is. */
  holding: boolean;
  sent: string[];
  /** The source of every dialog that has been on show, however briefly. */
  reached: Set<string>;
  settle(): Promise<void>;
  view(): View;
  /** Closes every dialog, and presses the buttons of these likenesses in turn. */
  go(path: string[]): Promise<void>;
  controls(selector: string): HTMLElement[];
  nameOf(control: Element): string;
  /** Its name without figures, which change as the others act. */
  likeness(control: Element): string;
  /** What each field shows, by its name. */
  shown(): Record<string, string>;
  /** What each of a form's buttons sends, or why it doesn't. With no form, those of all forms. */
  outcomes(form?: Element): Promise<string[]>;
  /** Enters something, as the browser would for a user. */
  enter(field: HTMLElement, value: string): Promise<void>;
};

declare global {
  var probe: Probe;
}

/** Runs in the page, before its own scripts. */
export function installProbe(): void {
  /** A form with more is a list of buttons that are alike. */
  const BUTTONS_TRIED = 4;
  const dialog = (): Element | null => document.querySelector("dialog[open]");
  const tick = (): Promise<unknown> =>
    new Promise((done) => {
      const channel = new MessageChannel();
      channel.port1.onmessage = done;
      channel.port2.postMessage(0);
    });

  const browsersFetch = window.fetch;
  let fetching = 0;
  const realFetch: typeof fetch = async (request, options) => {
    fetching++;
    try {
      const response = await browsersFetch(request, options);
      await response.clone().arrayBuffer();
      return response;
    } finally {
      setTimeout(() => fetching--, 20);
    }
  };
  window.fetch = async (request, options) => {
    if (!(request instanceof Request) || !/\/api\/(act|new_link)$/.test(request.url))
      return realFetch(request, options);
    const { envelope, kind } = await request.clone().json();
    if (kind) return kind === "device" ? realFetch(request) : new Response("", { status: 500 });
    // Nothing brings a seat back, and the explorer has need of its own.
    if (!probe.holding && !envelope.command.seat?.remove) return realFetch(request);
    probe.sent.push(JSON.stringify([envelope.command, envelope.manner]));
    return Response.json({ refused: { reason: "Held.", overridable: false } });
  };

  window.probe = {
    holding: true,
    sent: [],
    reached: new Set(),

    async settle() {
      const deadline = performance.now() + 5000;
      do {
        await (fetching > 0 ? new Promise((done) => setTimeout(done, 5)) : tick());
        await tick();
      } while (
        (fetching > 0 || document.querySelector("[aria-busy], dialog:not([open]) h2")) &&
        performance.now() < deadline
      );
    },

    view() {
      const title = dialog()?.querySelector("h2")?.textContent ?? "";
      return { title, source: dialog()?.querySelector("header")?.dataset.source ?? title };
    },

    async go(path) {
      for (let depth = 0; dialog() && depth < 9; depth++) {
        dialog()?.querySelector<HTMLElement>("[aria-label=Close]")?.click();
        await this.settle();
        // The element says that it has closed only with the next frame.
        if (!dialog()) await new Promise(requestAnimationFrame);
      }
      for (const name of path) {
        this.controls("button")
          .find((it) => this.likeness(it) === name)
          ?.click();
        await this.settle();
      }
    },

    controls(selector) {
      const scope = dialog() ?? document.body;
      for (const fold of scope.querySelectorAll("details")) fold.open = true;
      return [...scope.querySelectorAll<HTMLElement>(selector)].filter((it) => it.checkVisibility());
    },

    nameOf(control) {
      const label = control.closest("label")?.querySelector("span")?.textContent;
      const group = control.matches(".chip input") ? control.closest("[role=group]")?.ariaLabel : undefined;
      return [group, label ?? control.ariaLabel ?? control.textContent].filter(Boolean).join(": ");
    },

    likeness(control) {
      return this.nameOf(control).replace(/\d+/g, "#");
    },

    shown() {
      const shown: Record<string, string> = {};
      for (const field of this.controls(":is(.field, .chip) > :is(input, select, textarea)")) {
        let name = this.nameOf(field);
        while (name in shown) name += " again";
        if (field instanceof HTMLSelectElement) shown[name] = field.selectedOptions[0]?.text;
        else if (field.matches(".chip input")) shown[name] = `${field.matches(":checked")}`;
        else shown[name] = (field as HTMLInputElement).value;
      }
      return shown;
    },

    async outcomes(form) {
      const outcomes: string[] = [];
      for (const each of form ? [form] : this.controls("form")) {
        const buttons = [...each.querySelectorAll<HTMLElement>("button:enabled:not([form])")];
        const step = Math.ceil(buttons.length / BUTTONS_TRIED);
        for (const button of buttons.filter((it, index) => index % step === 0 || "enter" in it.dataset)) {
          const before = this.sent.length;
          button.click();
          await this.settle();
          const why = document.querySelector(".notice p")?.textContent;
          outcomes.push(this.sent.length > before ? this.sent.slice(before).join() : `refused: ${why}`);
        }
      }
      return outcomes;
    },

    async enter(field, value) {
      if (field.matches(".chip input")) field.click();
      else {
        Object.assign(field, { value });
        field.dispatchEvent(new Event("input", { bubbles: true }));
        if (field.matches("select")) field.dispatchEvent(new Event("change", { bubbles: true }));
      }
      await this.settle();
    },
  };

  new MutationObserver(() => {
    const source = document.querySelector<HTMLElement>("dialog > header")?.dataset.source;
    if (source) probe.reached.add(source);
  }).observe(document, { childList: true, subtree: true });
}
