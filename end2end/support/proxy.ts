import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

// It stays on loopback, signs its own certificate, and leaves this machine's trust store alone.
const ON_LOOPBACK = `{
  admin off
  default_bind 127.0.0.1
  local_certs
  skip_install_trust
  auto_https disable_redirects
}
`;

export async function freePort(): Promise<number> {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), "close");
  return port;
}

export class Caddy {
  private readonly folder = mkdtempSync(join(tmpdir(), "emberclock-proxy-"));
  private process?: ChildProcess;

  async start(caddyfile: string): Promise<void> {
    writeFileSync(join(this.folder, "Caddyfile"), ON_LOOPBACK + caddyfile);
    const env = { ...process.env, XDG_DATA_HOME: this.folder, XDG_CONFIG_HOME: this.folder };
    const child = spawn("caddy", ["run"], { cwd: this.folder, env, stdio: ["ignore", "ignore", "pipe"] });
    await once(child, "spawn");
    this.process = child;
    const said: string[] = [];
    for await (const line of createInterface({ input: child.stderr })) {
      said.push(line);
      if (!line.includes("certificate obtained successfully")) continue;
      child.stderr.resume();
      return;
    }
    throw new Error(`Caddy stopped: ${said.join("\n")}`);
  }

  async remove(): Promise<void> {
    if (this.process?.kill("SIGKILL")) await once(this.process, "exit");
    rmSync(this.folder, { recursive: true });
  }
}
