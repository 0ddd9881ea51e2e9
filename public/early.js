// Every page has this inline, since it must run before the first paint.
try {
  document.documentElement.classList.toggle("light-theme", localStorage.getItem("light-theme") === "on");
} catch {
  // A frame in another site may have no storage; it keeps the dark theme.
}

// The table's program waits for that paint, which fetching and compiling it would delay on a slow phone.
addEventListener("DOMContentLoaded", () => {
  const start = () => {
    const program = document.querySelector("head > template");
    program?.replaceWith(document.importNode(program.content, true));
  };
  requestAnimationFrame(() => setTimeout(start));
  // A page that is out of sight isn't painted.
  setTimeout(start, 500);
});
