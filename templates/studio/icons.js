// The studio's own signs, each one stroked path on a square of 24.

const PATHS = {
  table: "M4 5h16v14H4zM4 10h16M4 14.5h16M9 5v14",
  look: "M12 3a9 9 0 0 0 0 18c2.5 0 1-2.5 2-4s7 1.5 7-5a9 9 0 0 0-9-9zM7.5 12h.01M9.5 8h.01M14.5 7.5h.01",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
  undo: "M9 5 4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
  redo: "m15 5 5 5-5 5m5-5H9a4.5 4.5 0 0 0 0 9h3",
  download: "M12 4v11m-4-4 4 4 4-4M5 19h14",
  upload: "M12 15V4M8 8l4-4 4 4M5 19h14",
  folder: "M3 6h6l2 2h10v11H3z",
  plus: "M12 5v14M5 12h14",
  up: "M12 19V5m-6 6 6-6 6 6",
  down: "M12 5v14m-6-6 6 6 6-6",
  back: "m14 6-6 6 6 6",
  on: "m10 6 6 6-6 6",
  next: "M5 12h14m-6-6 6 6-6 6",
  bin: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
  close: "m6 6 12 12M18 6 6 18",
  fault: "M12 4 2.5 20h19zM12 10v4m0 3h.01",
  check: "m5 13 4 4L19 7",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  turn: "M20 12a8 8 0 1 1-3-6.2M17 2v4h4",
  column: "M4 5h7v14H4zM18 9v6m-3-3h6",
  cards: "M9 4h10v14H9zM5 7v14h10",
  screen: "m3 7 5-2h8l5 2v12l-5-2H8l-5 2zM8 5v12m8-12v12",
  book: "M12 6C9 4 6 4 3 5v13c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1zm0 0v13",
  picture: "M4 5h16v14H4zM4 16l5-5 4 4 2.5-2.5L20 17M15 9h.01",
  none: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM6.4 17.6 17.6 6.4",
  grip: "M9 6h.01M15 6h.01M9 12h.01M15 12h.01M9 18h.01M15 18h.01",
  party: "M9 11a3.2 3.2 0 1 0 0-6.4 3.2 3.2 0 0 0 0 6.4zM3 20a6 6 0 0 1 12 0M16 4.8a3.2 3.2 0 0 1 0 6M18 14.8a6 6 0 0 1 3 5.2",
  die: "m12 3 8 4.5v9L12 21l-8-4.5v-9zm0 5 4.5 7.5h-9zm0-5v5m8 8.5-3.5-1M4 16.5l3.5-1",
  find: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5 20 20",
  suggest: "M9 17h6m-5 3.5h4M12 3a6 6 0 0 0-3.5 10.9V14h7v-.1A6 6 0 0 0 12 3z",
  pencil: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  sword: "M20 4h-4L8 14l2 2 10-8zM5 12l7 7m-3.5-3.5L4 20",
  page: "M6 3h8l4 4v14H6zM9 12h6m-6 4h6",
};

export function icon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(svg.namespaceURI, "path")).setAttribute("d", PATHS[name] ?? "");
  return svg;
}
