// The line that a link leads to, and whatever has the focus, stay in sight.

function unfoldTarget() {
  for (let part = document.getElementById(location.hash.slice(1)); (part = part?.parentElement.closest("details")); ) part.open = true;
}

addEventListener("hashchange", unfoldTarget);
document.addEventListener("DOMContentLoaded", () => {
  unfoldTarget();
  if (!location.hash || performance.getEntriesByType("navigation")[0]?.type !== "navigate") return;
  // Fonts and the resolver arrive later and move the line, which Safari does not make up for.
  const watcher = new ResizeObserver(() => document.querySelector(":target")?.scrollIntoView());
  watcher.observe(document.body);
  for (const act of ["pointerdown", "keydown", "wheel"]) addEventListener(act, () => watcher.disconnect(), { once: true, passive: true });
  setTimeout(() => watcher.disconnect(), 5000);
});

function closeMenu() {
  const menu = document.querySelector(".menu");
  if (menu?.popover && menu.matches(":popover-open")) menu.hidePopover();
}

document.addEventListener("click", ({ target }) => target.closest(".menu a") && closeMenu());
document.addEventListener("focusin", ({ target }) => target.closest(".menu, .masthead") || closeMenu());
