import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineConfig } from "@playwright/test";
import tests from "../playwright.config";

export default defineConfig({
  ...tests,
  testDir: ".",
  testMatch: "*.bench.ts",
  // Playwright empties this folder, and the tests keep their pictures in the default one.
  outputDir: join(tmpdir(), `emberclock-bench-${process.getuid?.()}`),
  reporter: "./reporter.ts",
  // Every wait has its own limit, and the whole grows with RUNS.
  timeout: 0,
  use: { ...tests.use, navigationTimeout: 60_000 },
});
