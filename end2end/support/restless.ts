import type { Page } from "@playwright/test";

/** What the restless player's page can do. */
type Moves = { reconnect: () => Promise<void>; send: (command: object) => Promise<unknown>; timer?: number };
declare const moves: Moves;

/** Runs in the page. */
async function takeSeat({ code, name }: { code: string; name: string }): Promise<void> {
  const joined = await fetch("/api/join_table", { method: "POST", body: new URLSearchParams({ code, name }) });
  const table = await joined.json();
  let socket: WebSocket | undefined;
  const reconnect = async (): Promise<void> => {
    socket?.close();
    await new Promise((done) => setTimeout(done, 100));
    const next = new WebSocket(`ws://${location.host}/t/${table}/play/socket`);
    socket = next;
    await new Promise((done) => {
      next.onmessage = next.onclose = done;
    });
  };
  const send = async (command: object): Promise<unknown> => {
    const id = "00000000-0000-4000-8000-xxxxxxxxxxxx".replace(/x/g, () => Math.floor(Math.random() * 16).toString(16));
    const body = JSON.stringify({ table, role: "player", envelope: { id, command } });
    return (await fetch("/api/act", { method: "POST", headers: { "content-type": "application/json" }, body })).json();
  };
  Object.assign(window, { moves: { reconnect, send } });
  await reconnect();
}

/** Runs in the page. It rolls no dice, since the tests script them. */
function fidget(): void {
  let beat = 0;
  const step = async (): Promise<void> => {
    await moves.reconnect();
    if (++beat % 2 === 0) await moves.send({ seat: { real_dice: beat % 4 === 0 } });
    if (beat % 8 === 0) await moves.send({ say: { text: "Any crisps?", to: "gm" } });
  };
  // The server is stopped in some tests.
  moves.timer = window.setInterval(() => step().catch(() => {}), 500);
}

/** A player who never sits still, so that every other screen is redrawn all the time. It loads no wasm. */
export class Restless {
  private constructor(private readonly page: Page) {}

  static async join(page: Page, link: string, name: string): Promise<Restless> {
    await page.goto(link);
    await page.evaluate(takeSeat, { code: link.split("/").at(-1) ?? "", name });
    return new Restless(page);
  }

  /** Drops and regains its connection, changes its dice and whispers to the GM, until it is told to `rest`. */
  fidget(): Promise<void> {
    return this.page.evaluate(fidget);
  }

  async rest(): Promise<void> {
    await this.page.evaluate(() => clearInterval(moves.timer));
    await this.page.goto("about:blank");
  }

  reconnect(): Promise<void> {
    return this.page.evaluate(() => moves.reconnect());
  }

  send(command: object): Promise<unknown> {
    return this.page.evaluate((command) => moves.send(command), command);
  }
}
