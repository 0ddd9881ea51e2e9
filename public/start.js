import init, { hydrate } from "./emberclock.js";

// Browsers offer it only over https and on localhost, and take it back whenever the page is hidden.
const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

await init();
hydrate();
