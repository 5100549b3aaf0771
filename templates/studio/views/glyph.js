// Draws a project's icons. The outline of a built-in one is asked of Python when it is first shown.

import { icon } from "../icons.js";
import { pictureOf } from "../pictures.js";
import { call, idle } from "../python.js";

const BATCH = 16; // each may cost a download, and they should appear as they come
const outlines = new Map();
const wanted = new Map(); // from each name to the paths that wait for it
let fetching;

// The card goes first, and has by then fetched the icons of its own table.
async function fetchOutlines() {
  await idle(30);
  while (wanted.size) {
    const names = [...wanted.keys()].slice(0, BATCH);
    const found = await call("icons.outlines", { names }).catch(() => ({})); // offline, the names still serve
    for (const name of names) {
      if (Object.hasOwn(found, name)) outlines.set(name, found[name]);
      for (const path of wanted.get(name)) path.setAttribute("d", outlines.get(name) ?? "");
      wanted.delete(name);
    }
    for (const [name, paths] of wanted) if (!paths.some((path) => path.isConnected)) wanted.delete(name);
  }
}

/** Draws a built-in icon, `none`, or a picture that is named from that file. */
export function glyph(name, file = "") {
  if (name === "none") return icon("none");
  if (name.includes(".")) {
    return pictureOf(file.replace(/[^/]*$/, name)) ?? pictureOf(`content/${name}`) ?? icon("fault");
  }
  const svg = icon("");
  svg.setAttribute("viewBox", "0 0 512 512");
  svg.setAttribute("class", "glyph");
  if (outlines.has(name)) svg.firstChild.setAttribute("d", outlines.get(name));
  else {
    wanted.set(name, [...(wanted.get(name) ?? []), svg.firstChild]);
    fetching ??= fetchOutlines().finally(() => (fetching = null));
  }
  return svg;
}
