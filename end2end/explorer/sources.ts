import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const SCREENS = fileURLToPath(new URL("../../app/src/ui", import.meta.url));
const MAKES_A_DIALOG = /Dialog::(new|scoped)\(|\.about\(/;
/** These only pass their caller's place on. */
const RELAYS = /Dialog::scoped\(title, move \|_\||Dialog::new\(title, move \|\| self\.with_sheet/;

/** Every place that makes a dialog, as the page names it, but for those in the folder of the `other` rule set. */
export function dialogSources(other: string): string[] {
  const files = readdirSync(SCREENS, { recursive: true, encoding: "utf8" });
  return files
    .filter((file) => file.endsWith(".rs") && !file.startsWith(`${other}/`))
    .flatMap((file) =>
      readFileSync(`${SCREENS}/${file}`, "utf8")
        .split("\n")
        .flatMap((line, index) =>
          MAKES_A_DIALOG.test(line) && !RELAYS.test(line) ? `app/src/ui/${file}:${index + 1}` : [],
        ),
    );
}
