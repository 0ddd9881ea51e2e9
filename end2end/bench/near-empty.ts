import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

// Like a table's page, it has a heading, and is live at the socket's first message.
const PAGE = `<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Near empty</title><link rel="icon" href="data:,">
<main><h1>Near empty</h1><p role="status">Connecting</p></main>
<script>
new WebSocket("ws://" + location.host).onmessage = ({ data }) => { document.querySelector("p").textContent = data; };
</script>`;

// Both are from RFC 6455: the handshake's constant, and a text frame of four bytes.
const GUID = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
const LIVE = Buffer.from([0x81, 4, ...Buffer.from("Live")]);

/** The least that any page with a socket could cost. */
export async function serveNearEmpty(): Promise<{ url: string; close: () => void }> {
  const server = createServer({ noDelay: true }, (_, response) =>
    response.setHeader("content-type", "text/html").end(PAGE),
  );
  server.on("upgrade", (request, socket) => {
    const accept = createHash("sha1").update(`${request.headers["sec-websocket-key"]}${GUID}`).digest("base64");
    socket.write("HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n");
    socket.write(`Sec-WebSocket-Accept: ${accept}\r\n\r\n`);
    socket.write(LIVE);
    // The page sends nothing but its goodbye.
    for (const event of ["data", "end", "error"]) socket.on(event, () => socket.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close: () => server.close() };
}
