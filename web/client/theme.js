// A plain script, loaded in the head, so that the chosen colours are there at the first paint.
try {
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";
} catch {
  // Storage is barred, so the system's preference stands.
}
