export const RUNS: number = Number(process.env.RUNS || 5);
if (!Number.isInteger(RUNS) || RUNS < 1) throw new Error("RUNS must be a whole number, 1 or more.");

/** One after another, so that no two compete for the processor. */
export async function repeat<T>(times: number, measure: () => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  while (results.length < times) results.push(await measure());
  return results;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

/** The median of each field by itself. */
export function medians<Key extends string>(runs: Record<Key, number>[]): Record<Key, number> {
  const keys = Object.keys(runs[0]) as Key[];
  return Object.fromEntries(keys.map((key) => [key, median(runs.map((run) => run[key]))])) as Record<Key, number>;
}

export const ms = (time: number): string => `${time.toFixed(time < 100 ? 1 : 0)} ms`;
export const kb = (bytes: number): string => `${(bytes / 1000).toFixed(1)} KB`;

export function print(rules: string, what: string, figure: string, target?: string): void {
  console.log(`${rules}, ${what}: ${figure} (${target ? `target ${target}` : "no target"})`);
}
