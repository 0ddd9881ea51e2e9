import type { BrowserContext } from "@playwright/test";
import { PHONE } from "../support/table";
import { kb, medians, ms, print, RUNS, repeat } from "./figures";
import { test } from "./fixtures";
import { serveNearEmpty } from "./near-empty";
import { RULE_SETS } from "./rule-sets";
import { type Visit, visit } from "./visit";

const weight = ({ bytes, socketBytes }: Visit): string => `${kb(bytes)}, of which ${kb(socketBytes)} on the socket`;

for (const { rules, open, character } of RULE_SETS) {
  test(`${rules}: a slow phone's first and second visits`, async ({ table, browser }) => {
    await open(table);
    const seated = await table.join("Pia", character);
    const [url, cookies] = [seated.url(), await seated.context().cookies()];
    await seated.close();

    const onNewPhone = async <T>(use: (phone: BrowserContext) => Promise<T>): Promise<T> => {
      const phone = await browser.newContext({ ...PHONE, storageState: { cookies, origins: [] } });
      return use(phone).finally(() => phone.close());
    };
    const nearEmpty = await serveNearEmpty();
    // In turns, so that a busy spell slows both sides of the ratio.
    const runs = await repeat(RUNS, async () => ({
      floor: await onNewPhone((phone) => visit(phone, nearEmpty.url, "Near empty")),
      ...(await onNewPhone(async (phone) => ({
        cold: await visit(phone, url, character),
        warm: await visit(phone, url, character),
      }))),
    })).finally(nearEmpty.close);

    const floor = medians(runs.map((run) => run.floor));
    const cold = medians(runs.map((run) => run.cold));
    const warm = medians(runs.map((run) => run.warm));
    const ratio = (time: keyof Visit): string => `${(cold[time] / floor[time]).toFixed(2)} times`;
    print(rules, "slow phone, near-empty page, painted", ms(floor.readable));
    print(rules, "slow phone, near-empty page, connected", ms(floor.live));
    print(rules, "slow phone, cold, sheet readable", ms(cold.readable));
    print(rules, "slow phone, cold, sheet readable against the near-empty page", ratio("readable"), "1.5 times");
    print(rules, "slow phone, cold, layout shift", cold.shift.toFixed(4), "0");
    print(rules, "slow phone, cold, live", ms(cold.live), "3500 ms");
    print(rules, "slow phone, cold, live against the near-empty page", ratio("live"));
    print(rules, "slow phone, cold, bytes", weight(cold), "350 KB");
    print(rules, "slow phone, second visit, live", ms(warm.live), "1800 ms");
    print(rules, "slow phone, second visit, bytes", weight(warm), "30 KB");
  });
}
