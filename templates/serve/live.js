// Added to each page by `critpress serve`: reloads after a build, and shows faults.
(() => {
  "use strict";
  const { src, dataset } = document.currentScript;
  const SHOWN = 50;
  const SOURCE_WIDTH = 120;
  let events = null;
  let panel = null;
  let shown = "[]";

  function add(parent, tag, text = "", className = "") {
    return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text, className }));
  }

  function counted(count, noun) {
    return `${count} ${noun}${count === 1 ? "" : "s"}`;
  }

  function describe(list, { place, column, source, severity, message }) {
    const item = add(list, "li", "", severity);
    if (place) add(item, "strong", place);
    add(item, "p", `${severity}: ${message}`);
    if (!source.trim()) return;
    const start = source.length > SOURCE_WIDTH ? Math.max(0, column - SOURCE_WIDTH / 2) : 0;
    const line = source.slice(start, start + SOURCE_WIDTH).replaceAll("\t", " ");
    add(item, "pre", `${line}\n${" ".repeat(column - 1 - start)}^`);
  }

  function show(problems) {
    if (shown === (shown = JSON.stringify(problems))) return;
    panel?.remove();
    if (!problems.length) return;
    // In a shadow root, so that a project's own styles cannot hide it.
    panel = add(document.documentElement, "critpress-problems");
    const root = panel.attachShadow({ mode: "open" });
    Object.assign(add(root, "link"), { rel: "stylesheet", href: new URL("live.css", src) });
    const errors = problems.filter((each) => each.severity === "error");
    const warnings = problems.filter((each) => each.severity !== "error");
    const box = add(root, "details", "", errors.length ? "error" : "warning");
    box.open = errors.length > 0;
    const heading = errors.length
      ? `${counted(errors.length, "error")}. This page will update once the content is mended.`
      : counted(warnings.length, "warning");
    add(box, "summary", heading).setAttribute("aria-live", "polite");
    const list = add(box, "ol");
    for (const problem of [...errors, ...warnings].slice(0, SHOWN)) describe(list, problem);
    if (problems.length > SHOWN) add(list, "li", `${problems.length - SHOWN} more are in the terminal.`);
  }

  // A browser allows six connections to a host, so only the tabs in view keep one.
  function listen() {
    events?.close();
    if (document.hidden) return;
    events = new EventSource(new URL("events", src));
    events.onmessage = ({ data }) => {
      const { version, problems } = JSON.parse(data);
      if (version === dataset.version) show(problems);
      else location.reload();
    };
  }

  document.addEventListener("visibilitychange", listen);
  listen();

  // Saving the site for offline use would only hide the next edit.
  if (navigator.serviceWorker) navigator.serviceWorker.register = () => new Promise(() => {});

  // A PDF's own address gives its live preview; a download must still get the file.
  document.addEventListener("click", ({ target }) => {
    const link = target.closest?.("a[download]");
    if (link?.origin === location.origin && link.pathname.endsWith(".pdf")) link.search = "file";
  }, true);
})();
