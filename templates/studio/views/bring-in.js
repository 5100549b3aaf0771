// The box that takes a pasted table or a dropped file, for a new project or to add to the open one.

import { settled } from "../editing.js";
import { faultList } from "../faults.js";
import * as project from "../project.js";
import { call } from "../python.js";
import { busy, button, field, fill, h, problemsOf } from "../ui.js";
import { go } from "../views.js";
import { say } from "../words.js";

const SAMPLE = () => say("d6\tResult\n1-3\tWinded. Lose your next move.\n4-5\tDisarmed.\n6\tBroken arm.");

/** Has Python make the files of a project, or with `add` those of new tables, and opens the first table. */
export async function begin(maker, given, add = false) {
  await settled();
  const all = { ...given, locale: navigator.language };
  const { name, files, file, notes } = await (add ? project.edit(maker, { ...all, add }) : call(maker, all));
  if (!add) await project.create(name, files);
  go(file ? "tables" : "look", { file, notes });
}

/** The result has `take(pasteEvent)`. */
export function bringIn({ add = false, dropOn, ondone = () => {} }) {
  const title = say("Critical hits");
  const text = h("textarea", { id: "paste", placeholder: SAMPLE(), wrap: "off", "data-own-undo": true });
  const trouble = h("div", { role: "alert" });
  let isWorking = false;

  async function attempt(work) {
    if (isWorking) return;
    isWorking = true;
    fill(trouble);
    await busy(make, work()).then(ondone, (error) => fill(trouble, faultList(problemsOf(error).map(unplaced))));
    isWorking = false;
  }
  const unplaced = ({ message, severity }) => ({ message, severity });
  const fromText = () =>
    text.value.trim() ? attempt(() => begin("starting.from_tables", { data: text.value, title }, add)) : text.focus();
  const fromFile = async (file) => {
    const data = new Uint8Array(await file.arrayBuffer());
    return begin("starting.from_tables", { data, title, name: file.name }, add);
  };
  const fromFiles = (chosen) => chosen.length && attempt(() => fromFile(chosen[0]));

  function take(event) {
    const pasted = event.clipboardData.getData("text/plain");
    if (!pasted.includes("\n") || (event.target === text && text.value)) return;
    event.preventDefault();
    text.value = pasted;
    fromText();
  }
  text.addEventListener("paste", take);

  const picker = h("input", { type: "file", hidden: true, id: "file" });
  picker.addEventListener("change", () => (fromFiles([...picker.files]), (picker.value = "")));
  const make = button(add ? say("Add this table") : say("Make my cards"), fromText, { kind: "primary", id: "make" });
  const blank = () => attempt(() => begin("starting.blank", { title: say("New table") }, add));
  const element = h(
    "div.bring-in",
    {},
    field(say("Paste a table from a book, a page or a spreadsheet, or drop a file"), text),
    trouble,
    h(
      "div.buttons",
      {},
      make,
      button(say("Open a file"), () => picker.click(), { sign: "upload" }),
      button(say("Blank table"), blank, { kind: "quiet", sign: "plus", id: "blank" }),
    ),
    picker,
  );
  const zone = dropOn ?? element;
  zone.addEventListener("dragover", () => zone.classList.add("dropping"));
  zone.addEventListener("dragleave", () => zone.classList.remove("dropping"));
  zone.addEventListener("drop", (event) => (zone.classList.remove("dropping"), fromFiles([...event.dataTransfer.files])));
  return Object.assign(element, { take });
}
