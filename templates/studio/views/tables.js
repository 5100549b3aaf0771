// The project's tables, one of them open.

import { follow, offerUndo, send } from "../editing.js";
import { icon } from "../icons.js";
import * as project from "../project.js";
import { latest } from "../python.js";
import { button, dialog, fill, h, message } from "../ui.js";
import { say } from "../words.js";
import { bringIn } from "./bring-in.js";
import { stage } from "./stage.js";
import { table } from "./table.js";

let lastFile;

/** Gives the id of the table whose cards are shown: the open one, or else the first that has any. */
export async function shownTable() {
  const decks = (await latest("tables", "tables.listed", {})).filter((each) => each.hasCards);
  return (decks.find((each) => each.file === lastFile) ?? decks[0])?.id ?? "";
}

function importNotes(notes) {
  const item = (note) =>
    note.die
      ? h("li", {}, say("No die was named, so this table rolls {die}. You can change that below.", note))
      : h("li", {}, message(note.message), " ", h("span.hint", {}, say("(line {line})", note)));
  const close = button(say("Close"), () => element.remove(), { kind: "bare", sign: "close" });
  const heading = h("b", {}, say("How your table was read"));
  const element = h("div.import-notes", {}, icon("check"), h("div", {}, heading, h("ul", {}, notes.map(item))), close);
  return element;
}

export function show(element, { signal, file = lastFile, line, notes = [] }) {
  const tabs = h("div.tabs", { role: "group", "aria-label": say("Tables") });
  const add = () => dialog(say("Add a table"), bringIn({ add: true }));
  const adder = button(say("Add a table"), add, { kind: "quiet", sign: "plus" });
  const place = h("div.editor", { "aria-busy": "true" });
  const top = [
    h("h1.unseen", {}, say("Tables")),
    h("div.tab-row", {}, tabs, adder),
    notes.length && importNotes(notes),
  ];
  const work = h("div.work", {}, top, place);
  fill(element, work, stage(say("Choose a look"), "look")).classList.add("beside");
  let [listed, open, leaving] = [[], undefined, null];

  async function remove() {
    await send("tables.remove", { file: open.file });
    offerUndo(say("The table is removed."));
  }

  function openTable(chosen) {
    leaving?.abort();
    leaving = new AbortController();
    open = chosen ?? null;
    file = lastFile = chosen?.file;
    for (const tab of tabs.children) tab.setAttribute("aria-pressed", tab.dataset.file === file);
    const ontitle = (title) => title.trim() && (tabs.querySelector("[aria-pressed=true]").textContent = title);
    const words = say("This project has no plain tables yet. Add one, or go on to its cards.");
    const { editor, aside } = chosen
      ? table(chosen, { signal: leaving.signal, line, remove, ontitle })
      : { editor: h("div.empty", {}, h("p", {}, words), button(say("Add a table"), add, { sign: "plus" })) };
    line = 0;
    work.lastChild.replaceWith(editor);
    element.lastChild.replaceWith(aside ?? stage(say("Choose a look"), "look"));
  }

  function draw(found) {
    if (JSON.stringify(found) !== JSON.stringify(listed)) {
      const tab = (each) =>
        h(
          "button",
          { "data-file": each.file, "aria-pressed": `${each.file === file}`, onclick: () => openTable(each) },
          each.title,
        );
      fill(tabs, (listed = found).map(tab));
    }
    const chosen = found.find((each) => each.file === file) ?? found[0];
    if (open === undefined || chosen?.file !== open?.file) openTable(chosen);
  }

  signal.addEventListener("abort", () => leaving?.abort());
  // Reading every table again is slow, so it waits for a pause unless the open one has gone.
  const delay = () => (open && project.files.has(file) ? 800 : 0);
  follow(signal, () => latest("tables", "tables.listed", {}), draw, { delay });
}
