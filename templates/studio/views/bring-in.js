// The box that takes a pasted table or a dropped file, for a new project or to add to the open one.

import { isProject, openFiles } from "../archive.js";
import { settled } from "../editing.js";
import { refusal } from "../faults.js";
import * as project from "../project.js";
import { call } from "../python.js";
import { busy, button, bytesOf, field, filePicker, fill, h } from "../ui.js";
import { go } from "../views.js";
import { say } from "../words.js";

const SAMPLE = ["d6", `1-3  ${say("The foe is winded.")}`, `4-5  ${say("The foe is disarmed.")}`, "…"].join("\n");

/** A dropped folder's files, named as a folder that is picked names them. */
async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return Object.defineProperty(file, "webkitRelativePath", { value: entry.fullPath.slice(1) });
  }
  const [reader, found] = [entry.createReader(), []];
  for (;;) {
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!some.length) return (await Promise.all(found.map(filesIn))).flat();
    found.push(...some);
  }
}

async function openProject(files) {
  await settled();
  await openFiles(files);
  go("tables");
}

/** Has Python make the files of a project, or with `add` those of new tables, and opens the first table. */
export async function begin(maker, given, add = false) {
  await settled();
  const all = { ...given, locale: navigator.language };
  const { name, files, file, notes } = await (add ? project.edit(maker, { ...all, add }) : call(maker, all));
  if (!add) await project.create(name, files);
  go(file ? "tables" : "look", { file, notes });
}

/** The result has `take(pasteEvent)`. */
export function bringIn({ add = false, dropOn }) {
  const title = add ? say("New table") : say("Critical hits");
  const text = h("textarea", { id: "paste", placeholder: SAMPLE, wrap: "off", autofocus: add, "data-own-undo": true });
  const trouble = h("div", { role: "alert" });
  let isWorking = false;

  async function attempt(work) {
    if (isWorking) return;
    isWorking = true;
    fill(trouble);
    await busy(make, work()).catch((error) => fill(trouble, refusal(error)));
    isWorking = false;
  }
  const fromText = () =>
    text.value.trim() ? attempt(() => begin("starting.from_paste", { text: text.value, title }, add)) : text.focus();

  async function fromFiles(files) {
    if (files[0].webkitRelativePath || (/\.zip$/i.test(files[0].name) && (await isProject(files[0])))) {
      return openProject(files);
    }
    const read = async (file) => [file.name, await bytesOf(file)];
    return begin("starting.from_files", { files: await Promise.all(files.map(read)) }, add);
  }

  function dropped({ dataTransfer }) {
    zone.classList.remove("dropping");
    const [entry, files] = [dataTransfer.items[0]?.webkitGetAsEntry(), [...dataTransfer.files]];
    if (files.length) attempt(async () => fromFiles(entry?.isDirectory ? await filesIn(entry) : files));
  }

  const picker = (label, sign, asking) =>
    filePicker(label, (files) => attempt(() => fromFiles(files)), { kind: "quiet", sign }, asking);

  function take(event) {
    const pasted = event.clipboardData.getData("text/plain");
    if (!pasted.includes("\n") || (event.target === text && text.value)) return;
    event.preventDefault();
    text.value = pasted;
    fromText();
  }
  text.addEventListener("paste", take);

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
      picker(say("Open a file"), "upload", { id: "file", multiple: true }),
      !add && picker(say("Open a folder"), "folder", { id: "folder", webkitdirectory: true }),
      button(say("Blank table"), blank, { kind: "quiet", sign: "plus", id: "blank" }),
    ),
  );
  const zone = dropOn ?? element;
  zone.addEventListener("dragover", () => zone.classList.add("dropping"));
  zone.addEventListener("dragleave", () => zone.classList.remove("dropping"));
  zone.addEventListener("drop", dropped);
  return Object.assign(element, { take });
}
