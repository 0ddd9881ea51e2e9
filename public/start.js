import "./alerts.js";
import init, { hydrate } from "./emberclock.js";
import { fetchWasm } from "./pack.js";
import { recover } from "./recovery.js";

try {
  await init({ module_or_path: fetchWasm(new URL("emberclock_bg.wasm", import.meta.url)) });
  hydrate();
} catch (error) {
  recover();
  throw error;
}
