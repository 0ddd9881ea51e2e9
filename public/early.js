// Every page has this inline, since it must run before the first paint.
try {
  document.documentElement.classList.toggle("light-theme", localStorage.getItem("light-theme") === "on");
} catch {
  // A frame in another site may have no storage; it keeps the dark theme.
}

// The table's program waits for that paint, which fetching and compiling it would delay on a slow phone.
addEventListener("DOMContentLoaded", () => {
  const canGoLive = window.WebAssembly && HTMLFormElement.prototype.requestSubmit && CSS.supports("selector(:has(*))");
  const start = () => {
    const program = document.querySelector("head > template");
    if (!program) return;
    if (canGoLive) return program.replaceWith(document.importNode(program.content, true));
    program.remove();
    const warning = Object.assign(document.createElement("p"), { className: "banner" });
    warning.setAttribute("role", "alert");
    warning.textContent =
      "This browser is too old to follow the table live. It takes Safari 16 (iOS 16), Chrome 105 or Firefox 121, " +
      "with WebAssembly allowed. Update it, or use another device.";
    document.body.append(warning);
  };
  requestAnimationFrame(() => setTimeout(start));
  // A page that is out of sight isn't painted.
  setTimeout(start, 500);
});
