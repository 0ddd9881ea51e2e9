// A screen's wasm comes in one file: see server/build/packs.rs.

async function unpack(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  let at = bytes.indexOf("\n".charCodeAt(0));
  const index = new TextDecoder().decode(bytes.subarray(0, at++));
  const pieces = new Map();
  for (const [name, length] of index.split(" ").map((entry) => entry.split(":"))) {
    pieces.set(name, bytes.subarray(at, at + Number(length)));
    at += Number(length);
  }
  return pieces;
}

let pack;

/** What isn't in the pack comes from the server. */
export async function fetchWasm(url) {
  pack ??= unpack(document.querySelector("link[href$='.pack']").href);
  const piece = (await pack).get(url.pathname.split("/").at(-1));
  return piece ? new Response(piece, { headers: { "content-type": "application/wasm" } }) : fetch(url);
}
