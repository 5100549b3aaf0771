// Every piece, previewed and printed, and the files to take away.

import { follow, setting } from "../editing.js";
import { faultList } from "../faults.js";
import { icon } from "../icons.js";
import * as press from "../press.js";
import * as project from "../project.js";
import { latest } from "../python.js";
import { busy, button, choices, complain, dialog, fill, h, message, problemsOf } from "../ui.js";
import { say, sayCount } from "../words.js";
import { downloads } from "./downloads.js";
import { sized } from "./look.js";
import { shownTable } from "./tables.js";

const MOST_SHEETS = 6;
const FIRST = ["deck", "cards"];
const SIGNS = { deck: "cards", cards: "cards", screen: "screen", booklet: "book" };
const SHEETS = [
  { value: "long-edge", label: say("Both sides, long edge") },
  { value: "short-edge", label: say("Both sides, short edge") },
  { value: "fold", label: say("One side, to fold") },
  { value: "fronts", label: say("Fronts only") },
];
const PARTS = {
  backs: say("Backs"),
  box: say("Tuck box"),
  folded: say("Sheets to fold"),
};

/** Shows all of a file's pages, large enough to read, and starts at that one. */
async function enlarge({ name, title }, file, page) {
  const sheets = h("div");
  const pages = h("div.proofs", { role: "group", "aria-label": say("Preview"), tabindex: 0, autofocus: true }, sheets);
  dialog(title, pages).classList.add("enlarged");
  await busy(pages, press.showSheets(sheets, name, { file, width: Infinity }));
  const places = press.placesOfSheets(sheets);
  if (places[page]) pages.scrollTop = places[page].top - places[0].top;
}

/** These are the cards that Look shows. */
function usualPiece(pieces, table) {
  const decks = table ? pieces.filter((each) => each.kind === "deck") : [];
  return decks.find((each) => each.ruleset === table) ?? decks[0];
}

/** It opens on the piece that is asked for, or else the last one shown, unless Look has just led here. */
export function show(element, { signal, piece: asked, isNext }) {
  const memory = `critpress-piece-${project.id}`;
  let [listed, piece, file, turn] = [[], null, null, 0];
  const list = choices(say("What to print"), (name) => open(name), "listing");
  const parts = choices(say("Part"), (name) => open(piece.name, name), "pills");
  const paper = choices(say("Paper"), setting("print", "paper"), "pills");
  const sheets = choices(say("Card backs"), setting("print", "cards", "sheets"), "pills");
  const [preview, count, how, trouble] = [h("div.sheets"), h("span"), h("span"), h("div.trouble", { hidden: true })];
  const expected = h("p.expected", { role: "status" });
  function print() {
    fill(expected, say("Your browser’s print window opens next. Print from there, or choose “Save as PDF” to get a file."));
    busy(printer, press.print(piece.name, { file })).catch((error) => (fill(expected), complain(error)));
  }
  const enlargeAt = (page) => enlarge(piece, file, page).catch(complain);
  preview.addEventListener("click", ({ clientX: x, clientY: y }) =>
    enlargeAt(press.placesOfSheets(preview).findIndex((each) => x <= each.right && y <= each.bottom)),
  );
  const enlarger = button(say("Enlarge"), () => enlargeAt(0), { kind: "quiet", id: "enlarge" });
  const more = h("p.more", { hidden: true }, count, enlarger);
  const printer = button(say("Print or save as PDF"), print, { kind: "primary", sign: "print", id: "print" });
  const advice = h(
    "ol.advice",
    {},
    h("li", {}, how),
    h("li", {}, say("In the print window, choose that paper, a scale of 100% and no margins.")),
    h("li", {}, say("Measure the ruler on the first sheet before you print the rest.")),
    h("li", {}, say("For a file, choose “Save as PDF” as the printer.")),
  );
  const label = say("Preview");
  const table = h("section.proofs", { "aria-label": label, tabindex: 0, "aria-busy": "true" }, preview, more);
  const ready = h("div.ready", { hidden: true }, parts, printer, expected, advice);
  const controls = h("div.controls", { hidden: true }, ready, paper, sheets);
  const side = h("div.work", {}, h("h1", {}, say("verb|Print")), trouble, list, downloads());
  list.hidden = true;
  fill(element, side, h("div.printing", {}, table, controls)).classList.add("press-room");

  function fail(error) {
    const errors = problemsOf(error).filter((each) => each.severity === "error");
    fill(trouble, h("h2", {}, say("Mend these before you print")), faultList(errors));
    table.removeAttribute("aria-busy");
    trouble.hidden = false;
    list.hidden = ready.hidden = preview.hidden = more.hidden = true;
  }

  async function open(name, part) {
    const mine = ++turn;
    [piece, file] = [listed.find((each) => each.name === name) ?? listed[0], part];
    localStorage.setItem(memory, piece.name);
    fill(expected);
    table.setAttribute("aria-busy", "true");
    const width = Math.min(300, Math.max(200, table.clientWidth / 2.2)); // a front beside its back
    try {
      const files = await press.showSheets(preview, piece.name, { file, most: MOST_SHEETS, width });
      if (mine !== turn) return;
      const chosen = files.find((each) => each.name === file) ?? files[0];
      const partName = (each, at) => (at && PARTS[each.name.match(/(\w+)(\.pdf)?$/)[1]]) || piece.label || piece.title;
      parts.show(
        files.map((each, at) => ({ value: each.name, label: partName(each, at) })),
        chosen.name,
      );
      parts.hidden = files.length < 2;
      sheets.hidden = !FIRST.includes(piece.kind);
      fill(how, h("b", {}, chosen.how_to_print), chosen.warning && message(chosen.warning));
      count.textContent = sayCount("{count} page in all", "{count} pages in all", chosen.pages);
      ready.hidden = more.hidden = false;
      table.removeAttribute("aria-busy");
    } catch (error) {
      if (mine === turn) fail(error);
    }
  }

  function draw([found, shown]) {
    listed = found.toSorted((a, b) => FIRST.includes(b.kind) - FIRST.includes(a.kind));
    if (!listed.length) return fail(new Error("the settings leave nothing to print"));
    trouble.hidden = true;
    list.hidden = preview.hidden = false;
    const option = (each) => ({
      value: each.name,
      label: each.kind === "booklet" ? say("{subject}: booklet", { subject: each.title }) : each.title,
      hint: each.secret && say("For the GM only"),
      picture: icon(each.secret ? "lock" : (SIGNS[each.kind] ?? "page")),
    });
    const wanted = [piece?.name, asked, !isNext && localStorage.getItem(memory), usualPiece(listed, shown)?.name];
    open(wanted.find((name) => listed.some((each) => each.name === name)), file);
    list.show(listed.map(option), piece.name);
  }

  function drawSettings(settings) {
    paper.show(
      sized(settings.papers, 0).map(({ value, label }) => ({ value, label })),
      settings.paper,
    );
    sheets.show(SHEETS, settings.sheets);
    controls.hidden = false;
  }

  follow(signal, () => latest("settings", "settings.read", {}), drawSettings);
  follow(signal, async () => [await press.pieces(), await shownTable()], draw, { failed: fail });
}
