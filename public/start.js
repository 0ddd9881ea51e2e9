import init, { hydrate } from "./emberclock.js";

await init();
hydrate();
