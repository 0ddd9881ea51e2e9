try {
  document.documentElement.classList.toggle("light-theme", localStorage.getItem("light-theme") === "on");
} catch {
  // A frame in another site may have no storage; it keeps the dark theme.
}
