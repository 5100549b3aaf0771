// Searches the built-in icons, and offers the project's pictures beside them.

import { refusal } from "../faults.js";
import { icon } from "../icons.js";
import { onDrop, PICTURE, picture, pictureButton } from "../pictures.js";
import * as project from "../project.js";
import { latest } from "../python.js";
import { busy, dialog, fill, h, textInput } from "../ui.js";
import { language, say, sayCount } from "../words.js";
import { glyph } from "./glyph.js";

const PAGE = 48;

/** Arrows move about the tiles, so that Tab need not pass thousands of them. */
function stepWithArrows(list) {
  list.addEventListener("keydown", (event) => {
    const tiles = [...list.children];
    const across = getComputedStyle(list).gridTemplateColumns.split(" ").length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
    if (!step) return;
    event.preventDefault();
    tiles[tiles.indexOf(event.target) + step]?.focus();
  });
  list.addEventListener("focusin", ({ target }) => {
    for (const tile of list.children) tile.tabIndex = tile === target ? 0 : -1;
  });
}

/** `pick` is given a name, nothing for automatic, or a new picture. */
export function pickIcon({ label, chosen, usual, file, pick }) {
  let [names, searching] = [[], undefined];
  const choose = (value) => (shown.close(), pick(value));
  const tile = (value, words, drawing = glyph(value, file)) =>
    h(
      "button.tile",
      { type: "button", value, title: words, "aria-pressed": `${value === chosen}`, onclick: () => choose(value) },
      drawing,
      h("span", {}, words),
    );
  const iconTile = (name) => tile(name, name.replaceAll("-", " "));
  const trouble = h("div", { role: "alert" });
  const fail = (error) => fill(trouble, refusal(error));
  const take = (dropped) => busy(upload[0], picture(dropped)).then(choose, fail);
  const upload = pictureButton(say("Use a picture of your own"), take, { sign: "upload" });
  const pictures = [...project.files.keys()]
    .filter((path) => path.startsWith("content/") && PICTURE.test(path) && !path.includes("/_"))
    .map((path) => tile(path.slice("content/".length), path.split("/").at(-1)));
  const first = [
    tile("", say("Automatic"), usual ? glyph(usual, file) : icon("picture")),
    tile("none", say("icon|None")),
    /^(?!none$)[^.]+$/.test(chosen) && iconTile(chosen),
    pictures,
  ];
  const [list, count, end] = [h("div.icon-tiles.found"), h("p.hint", { role: "status" }), h("div.end")];
  const scroller = h("div.icon-scroller", {}, list, end);

  function more() {
    const from = list.children.length;
    const tiles = names.slice(from, from + PAGE).map(iconTile);
    list.append(...tiles.map((each, at) => Object.assign(each, { tabIndex: from + at ? -1 : 0 })));
    nearEnd.disconnect();
    if (list.children.length < names.length) nearEnd.observe(end);
  }
  const watching = { root: scroller, rootMargin: "120px" };
  const nearEnd = new IntersectionObserver((seen) => seen.at(-1).isIntersecting && more(), watching);

  async function search(query) {
    const found = await latest("icons", "icons.search", { query, language });
    if (query !== box.value) return;
    names = found;
    count.textContent = names.length
      ? sayCount("{count} icon from game-icons.net", "{count} icons from game-icons.net", names.length)
      : say("No icon has those words. Try one plain word, or an English one.");
    fill(trouble);
    fill(list).parentElement.scrollTop = 0;
    more();
  }
  const unreachable = (error) => fail(error.offline ? { message: say("The icons need a connection, once.") } : error);
  const typed = (query) => (searching = search(query).catch(unreachable));

  async function pressed(event) {
    if (!["Enter", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    await searching;
    if (event.key === "Enter" && box.value.trim()) list.firstChild?.click();
    else list.firstChild?.focus();
  }
  const box = textInput(typed, { onkeydown: pressed, autofocus: true, placeholder: say("Skull, stunned, fire…") });
  const shown = dialog(
    label,
    h("div.icon-search", {}, h("label.field", {}, h("span.label", {}, say("Search for an icon")), box), upload),
    trouble,
    h("div.icon-tiles.own", {}, first),
    scroller,
    count,
  );
  shown.classList.add("icon-picker");
  stepWithArrows(list);
  onDrop(shown, take);
  typed("");
}
