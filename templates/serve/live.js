// Added to each page by `critpress serve`: reloads when the page has changed, and shows faults.
(() => {
  "use strict";
  const { src, dataset } = document.currentScript;
  const KEPT = `critpress-serve ${location.pathname}`;
  const SHOWN = 50;
  const SOURCE_WIDTH = 120;
  let events = null;
  let panel = null;
  let shown = "[]";
  let silence = null;
  let last = null; // the server's latest news
  let drawing = []; // the faults that `piece.js` has met since the last save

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

  // In a shadow root, so that a project's own styles cannot hide it. Its own load now, while the server runs.
  const root = add(document.documentElement, "critpress-problems").attachShadow({ mode: "open" });
  Object.assign(add(root, "link"), { rel: "stylesheet", href: new URL("live.css", src) });

  function showPanel(severity, heading, open) {
    panel?.remove();
    panel = Object.assign(add(root, "details", "", severity), { open });
    add(panel, "summary", heading).setAttribute("aria-live", "polite");
    return add(panel, "ol");
  }

  function showStopped() {
    shown = null;
    const list = showPanel("warning", "The preview has stopped, so this page no longer follows your edits.", true);
    add(list, "li", "Run critpress serve again, and it will carry on.");
  }

  // A reload keeps what was unfolded or ticked. Each is known by its label, since an edit may add others.
  function switches() {
    const counts = {};
    return [...document.querySelectorAll("details, .show-exact input")].map((each) => {
      const label = (each.querySelector("summary") ?? each).textContent;
      return [`${label} ${(counts[label] = (counts[label] ?? 0) + 1)}`, each, "open" in each ? "open" : "checked"];
    });
  }

  // A reload takes several frames, so the new words are first put into the page as it stands.
  function reword(old, fresh) {
    if (old.isEqualNode(fresh) || old.matches?.(".resolver, link, script")) return;
    const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
    if (old.nodeName !== fresh.nodeName || !olds.length || olds.length !== freshes.length) return old.replaceWith(fresh);
    for (const [at, each] of olds.entries()) reword(each, freshes[at]);
  }

  async function showNewWords() {
    const old = document.getElementById("_main");
    const page = old && (await (await fetch(location.href)).text());
    const fresh = page && new DOMParser().parseFromString(page, "text/html").getElementById("_main");
    if (!fresh) return;
    reword(old, fresh);
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  }

  function reload() {
    events.close();
    const states = Object.fromEntries(switches().map(([key, each, state]) => [key, each[state]]));
    const warningsOpen = panel?.isConnected && panel.open && shown && panel.className === "warning";
    sessionStorage.setItem(KEPT, JSON.stringify({ states, warningsOpen, scrollY }));
    showNewWords().catch(() => {}).then(() => location.reload());
  }

  const kept = JSON.parse(sessionStorage.getItem(KEPT));
  if (kept) {
    sessionStorage.removeItem(KEPT);
    for (const [key, each, state] of switches()) each[state] = kept.states[key] ?? each[state];
    addEventListener("load", () => scrollTo(0, kept.scrollY));
  }

  function show() {
    const { building } = last;
    const hasErrors = last.problems.some((each) => each.severity === "error");
    const problems = drawing.length && (building || !hasErrors) ? drawing : last.problems;
    if (shown === (shown = JSON.stringify([problems, building]))) return;
    const warningsOpen = panel ? panel.open && panel.className === "warning" : kept?.warningsOpen;
    if (!problems.length) return panel?.remove();
    const errors = problems.filter((each) => each.severity === "error");
    const warnings = problems.filter((each) => each.severity !== "error");
    const heading = errors.length
      ? `${counted(errors.length, "error")}. ${building ? "Checking the rest…" : "Nothing is built until the content is mended."}`
      : counted(warnings.length, "warning");
    const list = showPanel(errors.length ? "error" : "warning", heading, errors.length > 0 || warningsOpen);
    for (const problem of [...errors, ...warnings].slice(0, SHOWN)) describe(list, problem);
    if (problems.length > SHOWN) add(list, "li", `${problems.length - SHOWN} more are in the terminal.`);
  }

  addEventListener("critpress-faults", ({ detail }) => {
    drawing = detail;
    show();
  });

  // The index that a search has loaded is of the build before.
  const hasSearched = () => performance.getEntriesByType("resource").some(({ name }) => name.includes("/assets/search/"));

  // A browser allows six connections to a host, so only the tabs in view keep one.
  function listen() {
    events?.close();
    if (document.hidden) return;
    events = new EventSource(new URL(`events?${encodeURIComponent(location.pathname + location.search)}`, src));
    events.onmessage = ({ data }) => {
      const [before, news] = [last, (last = JSON.parse(data))];
      clearTimeout(silence);
      silence = null;
      if (news.stamp !== dataset.stamp || (before && news.version !== before.version && hasSearched())) return reload();
      if (news.saved !== before?.saved || shown === null) {
        drawing = [];
        dispatchEvent(new Event("critpress-saved"));
      }
      show();
    };
    // Leaving the page also ends the connection, so the notice waits a moment.
    events.onerror = () => (silence ??= setTimeout(showStopped, 1000));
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
