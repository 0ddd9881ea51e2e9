import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

/** The real server on a Postgres of its own, with scripted dice and time: `server/examples/rigged.rs`. */
export class Server {
  private readonly folder = mkdtempSync(join(tmpdir(), "emberclock-"));
  private process?: ChildProcess;
  private lines?: AsyncIterator<string>;
  private skipped = 0;
  port = 0;

  get url(): string {
    return `http://table.test:${this.port}`;
  }

  async start(more: string[] = []): Promise<void> {
    const program = process.env.EMBERCLOCK_RIGGED;
    if (!program) throw new Error("Run these tests with scripts/test browser.");
    const options = ["--bind", `127.0.0.1:${this.port}`, "--data-dir", this.folder, "--skipped", `${this.skipped}`];
    const child = spawn(program, [...options, "--max-creations", "1000", ...more], {
      stdio: ["pipe", "pipe", "inherit"],
    });
    this.process = child;
    this.lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    this.port = Number((await this.read(/On this computer: .*:(\d+)/))[1]);
  }

  private async read(pattern: RegExp): Promise<RegExpMatchArray> {
    for (;;) {
      const line = await this.lines?.next();
      if (!line || line.done) throw new Error("The server stopped.");
      const match = line.value.match(pattern);
      if (match) return match;
    }
  }

  private async tell(line: string): Promise<void> {
    this.process?.stdin?.write(`${line}\n`);
    await this.read(/^ok$/);
  }

  /** The next faces. After them, each die shows its middle face. */
  dice(...faces: number[]): Promise<void> {
    return this.tell(`dice ${faces.join(" ")}`);
  }

  skip(minutes: number): Promise<void> {
    this.skipped += minutes;
    return this.tell(`skip ${minutes}`);
  }

  /** With the server off meanwhile. */
  async restartAfter(minutes: number): Promise<void> {
    await this.end("SIGTERM");
    this.skipped += minutes;
    await this.start();
  }

  /** Freezes this server's own Postgres, and gives the way to thaw it. */
  suspendPostgres(): () => void {
    const parent = Number.parseInt(readFileSync(join(this.folder, "postgres/data/postmaster.pid"), "utf8"), 10);
    process.kill(parent, "SIGSTOP");
    const rows = execFileSync("ps", ["-A", "-o", "ppid=,pid="], { encoding: "utf8" }).split("\n");
    const pairs = rows.map((row) => row.trim().split(/ +/).map(Number));
    const children = pairs.filter(([ppid]) => ppid === parent).flatMap((pair) => pair.slice(1));
    for (const pid of children) process.kill(pid, "SIGSTOP");
    return () => {
      for (const pid of [...children, parent]) process.kill(pid, "SIGCONT");
    };
  }

  async end(signal: "SIGTERM" | "SIGKILL"): Promise<void> {
    const child = this.process;
    this.process = undefined;
    if (child?.kill(signal)) await once(child, "exit");
  }

  async remove(): Promise<void> {
    // A killed server leaves its Postgres for the next one to stop.
    if (!this.process) await this.start();
    await this.end("SIGTERM");
    rmSync(this.folder, { recursive: true });
  }
}
