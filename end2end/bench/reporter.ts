import type { Reporter, TestCase, TestError, TestResult } from "@playwright/test/reporter";

/** Leaves standard output to the figures. */
export default class Plain implements Reporter {
  onStdOut(chunk: string | Buffer): void {
    process.stdout.write(chunk);
  }

  onStdErr(chunk: string | Buffer): void {
    process.stderr.write(chunk);
  }

  onError(error: TestError): void {
    process.stderr.write(`${error.stack ?? error.message ?? error.value}\n`);
  }

  onTestEnd(test: TestCase, result: TestResult): void {
    if (result.errors.length > 0) process.stderr.write(`Not measured: ${test.title}\n`);
    for (const error of result.errors) this.onError(error);
  }
}
