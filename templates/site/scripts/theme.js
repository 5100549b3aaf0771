const THEME_KEY = "critpress-theme";

try {
  const chosen = localStorage.getItem(THEME_KEY);
  if (chosen) root.dataset.theme = chosen;
} catch {
  // Storage can be switched off; the device's own setting then holds.
}

onAction("theme", () => {
  const device = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme || device) === "dark" ? "light" : "dark";
  try {
    // Going back to the device's own setting means following it again.
    if (root.dataset.theme === device) localStorage.removeItem(THEME_KEY);
    else localStorage.setItem(THEME_KEY, root.dataset.theme);
  } catch {
    // The choice then lasts for this page.
  }
});
