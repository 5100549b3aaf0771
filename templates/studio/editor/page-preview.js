// A page of the site, in one of the press's frames, which run no script and ask no host.

import { Files, Frame } from "../press/frame.js";

const FILLING = "width: 100%; height: 100%; pointer-events: auto; color-scheme: light dark;";
// These do nothing without the site's script.
const STILL = ".skip, .masthead .tool, .colophon a { display: none !important; } a { cursor: default; }";

/** The fonts and pictures that Python need not send again. */
export const held = new Files();

/** Gives a function that shows a page in the element, and keeps the place that it is scrolled to. */
export function pagePreview(element) {
  let frame, shown;
  return async function show(page) {
    shown = page;
    frame ??= new Frame(element, held, FILLING, () => show(shown));
    Object.assign(frame.element, { title: page.title, tabIndex: 0 });
    await frame.style(page, STILL);
    if (shown !== page) return;
    const root = frame.document.documentElement;
    const { scrollTop } = root;
    root.dir = page.direction;
    frame.body.replaceChildren(frame.parsed(page.html));
    root.scrollTo({ top: scrollTop, behavior: "instant" });
  };
}
