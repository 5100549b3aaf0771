// A page of the site, in one of the press's frames, which run no script and ask no host.

import { Files, Frame } from "../press/frame.js";

const FILLING = "width: 100%; height: 100%; pointer-events: auto; color-scheme: light dark;";
// These do nothing without the site's script.
const STILL = `.skip, .masthead .tool, .colophon a { display: none !important; }
@media (max-height: 30rem) { .masthead { display: none !important; } }`;
const LINES = "main :is(h1, h2, h3, h4, p, li, tr, dt, dd)";

/** The fonts and pictures that Python need not send again. */
export const held = new Files();

/** Gives a function that shows a page in the element. It stays where it is scrolled to, if a change can be seen there. */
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
    const lines = () => [...root.querySelectorAll(LINES)];
    const before = new Set(lines().map((each) => each.textContent));
    const isSamePage = root.dataset.address === page.address;
    [root.dir, root.dataset.address] = [page.direction, page.address];
    frame.body.replaceChildren(frame.parsed(page.html));
    root.scrollTo({ top: isSamePage ? scrollTop : 0, behavior: "instant" });
    const changed = lines().filter((each) => isSamePage && !before.has(each.textContent) && each.offsetParent);
    const tops = changed.map((each) => each.getBoundingClientRect().top);
    if (tops.length && !tops.some((top) => top >= 0 && top < root.clientHeight - 20)) {
      root.scrollBy({ top: tops[0] - root.clientHeight / 3, behavior: "instant" });
    }
  };
}
