import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

/** The program in EMBERCLOCK_BINARY, on a Postgres of its own. Its dice and time can't be scripted. */
export class Binary {
  private readonly folder = mkdtempSync(join(tmpdir(), "emberclock-"));
  private process?: ChildProcess;
  /** A loopback address, since Chromium asks for brotli only there and over https. */
  url = "";

  async start(): Promise<void> {
    const program = process.env.EMBERCLOCK_BINARY;
    if (!program) throw new Error("Set EMBERCLOCK_BINARY to the program to measure.");
    const options = ["--bind", "127.0.0.1:0", "--data-dir", this.folder, "--max-commands", "1000000"];
    // Either would send the benchmark to somebody's real tables.
    const env = { ...process.env, DATABASE_URL: undefined, EMBERCLOCK_PUBLIC_URL: undefined };
    const child = spawn(program, options, { env, stdio: ["pipe", "pipe", "inherit"] });
    await once(child, "spawn");
    this.process = child;
    for await (const line of createInterface({ input: child.stdout })) {
      const port = line.match(/On this computer: .*:(\d+)/)?.[1];
      if (!port) continue;
      this.url = `http://127.0.0.1:${port}`;
      break;
    }
    if (!this.url) throw new Error("The server stopped.");
    // A full pipe would block the server.
    child.stdout.resume();
  }

  async remove(): Promise<void> {
    if (this.process?.kill("SIGTERM")) await once(this.process, "exit");
    rmSync(this.folder, { recursive: true });
  }
}
