export type Changes = {
  faults: string[];
  /** Fields whose change made no difference to anything that their form sends. */
  inert: string[];
};

/** Runs in the page. It changes every field on show, one at a time, and watches what that does. */
export async function changeEveryField({ seed, thorough }: { seed: number; thorough: boolean }): Promise<Changes> {
  const FIELDS = ":is(.field, .chip) > :is(input, select, textarea):not([name=tab], [form=tap])";
  // Picking a listed item shows its figures, to be changed from there.
  const FILLS_THE_OTHERS = "A common weapon or armour";
  const changes: Changes = { faults: [], inert: [] };
  let state = seed;
  const below = (most: number): number => {
    state = (state * 48271) % 2147483647;
    return state % most;
  };
  const sends = (outcomes: string[]): number => outcomes.filter((it) => !it.startsWith("refused")).length;

  /** Things to try, the likeliest to be valid first. */
  const guesses = (field: HTMLElement): string[] => {
    if (field instanceof HTMLSelectElement) {
      const others = [...field.options].filter((it) => !it.selected).map((it) => it.value);
      return others.length > 0 ? [others[below(others.length)]] : [];
    }
    const { value, placeholder } = field as HTMLInputElement;
    if (field.matches(".chip input")) return field.matches("[type=radio]:checked") ? [] : [""];
    const figure = `${2 + below(3)}`;
    const all = field.closest(".number")
      ? [figure, "5", "19"]
      : [value && `${value}s`, value && `Z${value}`, placeholder.split(", ")[0], "Wren", `${figure}d6`, "1: Rain"];
    return all.filter((guess) => guess && guess !== value);
  };

  let last: { form?: Element; outcomes: string[] } | undefined;
  const change = async (field: HTMLElement): Promise<void> => {
    const name = probe.nameOf(field);
    const form = field.closest("form") ?? undefined;
    const was = (field as HTMLInputElement).value;
    const before = {
      shown: probe.shown(),
      outcomes: last?.form === form && last ? last.outcomes : await probe.outcomes(form),
    };
    last = undefined;
    const isChip = field.matches(".chip input");
    for (const guess of guesses(field)) {
      const wanted = isChip ? `${!field.matches(":checked")}` : guess;
      await probe.enter(field, guess);
      const got = isChip ? `${field.matches(":checked")}` : (field as HTMLInputElement).value;
      if (got !== wanted) changes.faults.push(`“${name}” snapped back`);
      const moved = Object.entries(probe.shown()).filter(([it, now]) => it in before.shown && before.shown[it] !== now);
      const mayMove = name === FILLS_THE_OTHERS ? Infinity : field.matches("[type=radio]") ? 2 : 1;
      if (moved.length > mayMove) changes.faults.push(`“${name}” moved ${moved}`);

      const after = await probe.outcomes(form);
      const isBlamed = after.some((it) => it.startsWith("refused") && (it.includes(name) || it.includes(`“${guess}`)));
      if (!isChip && (sends(after) < sends(before.outcomes) || isBlamed)) continue;
      if (sends(before.outcomes) > 0 && `${after}` === `${before.outcomes}`) changes.inert.push(name);
      last = { form, outcomes: after };
      return;
    }
    if (!isChip) await probe.enter(field, was);
  };

  // A field that has just appeared comes next, since the next radio button may take it away again.
  const known = new Set<string>();
  const waiting: string[] = [];
  const keyed = (): Map<string, HTMLElement> => {
    const forms = probe.controls("form");
    const keyOf = (it: HTMLElement): string =>
      `${forms.indexOf(it.closest("form") as HTMLElement)} ${probe.nameOf(it)}`;
    return new Map(probe.controls(FIELDS).map((it) => [keyOf(it), it]));
  };
  for (;;) {
    const fields = keyed();
    // Empty boxes come first, because a form may send nothing without them.
    const isEmpty = (key: string): number =>
      Number(fields.get(key)?.matches(".field > :not(select)") && !(fields.get(key) as HTMLInputElement).value);
    const fresh = [...fields.keys()].filter((key) => !known.has(key)).sort((a, b) => isEmpty(b) - isEmpty(a));
    for (const key of fresh) known.add(key);
    waiting.unshift(...fresh);
    const next = waiting.shift();
    if (!next) break;
    const field = fields.get(next);
    // A long row of ticks, or of boxes that each save themselves, is one declaration.
    const row = field?.closest(".boxed, .chips:has([type=checkbox])");
    const alike = row?.querySelectorAll("input").length ?? 0;
    if (field && (thorough || alike <= 4 || below(alike) < 4)) await change(field);
  }

  for (const form of probe.controls("form:has(button:not([form]))")) {
    const outcomes = await probe.outcomes(form);
    if (sends(outcomes) === 0) changes.faults.push(`a form never sent anything: ${outcomes[0]}`);
  }
  return changes;
}
