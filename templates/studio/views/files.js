// The project's files, one of them open as text.

import { offerUndo } from "../editing.js";
import { onFaults } from "../faults.js";
import { icon } from "../icons.js";
import * as project from "../project.js";
import { button, fill, h } from "../ui.js";
import { say } from "../words.js";
import { isText, openFile } from "./file.js";
import { askForNewFile, askForNewName } from "./file-dialogs.js";

const FOLDERS = {
  "content/systems": say("Systems"),
  "content/pages": say("Pages"),
  "content/tables": say("Tables"),
  content: say("Project"),
};
const folderOf = (file) => file.slice(0, Math.max(file.lastIndexOf("/"), 0));
const nameOf = (file) => file.slice(file.lastIndexOf("/") + 1);
const rank = (file) => [...Object.keys(FOLDERS), folderOf(file)].indexOf(folderOf(file));
// Hidden files, such as git's, go along with the project but are no part of it.
const listed = () =>
  [...project.files.keys()]
    .filter((file) => !/(^|\/)\./.test(file))
    .sort((a, b) => rank(a) - rank(b) || a.localeCompare(b, undefined, { numeric: true }));

const friendliest = (files) => files.find((file) => folderOf(file) === "content/pages") ?? files[0];

let lastFile;

export function show(element, { signal, file = lastFile, line, column }) {
  let [leaving, wasText, faults, drawn] = [null, false, [], ""];
  const tree = h("div.tree");
  const adder = button(say("New file"), askForNewFile, { kind: "quiet", sign: "plus", id: "new-file" });
  const side = h("nav.file-list", { id: "file-list", "aria-label": say("Files") }, adder, tree);
  const showList = (isShown) => {
    side.classList.toggle("shown", isShown);
    lister.ariaExpanded = isShown;
  };
  const lister = button(say("Files"), () => showList(lister.ariaExpanded !== "true"), { kind: "bare", sign: "folder" });
  lister.classList.add("lister");
  const [top, work] = [h("div.file-top"), h("div.file-work")];
  fill(element, h("h1.unseen", {}, say("Files")), top, side, work).classList.add("files");
  element.addEventListener("keydown", (event) => event.key === "Escape" && showList(false));

  function remove() {
    project.change({ [file]: null });
    offerUndo(say("The file is deleted."));
    adder.focus();
  }

  function drawList() {
    const worst = new Map(faults.toReversed().map((each) => [each.file, each.severity]));
    const files = listed();
    const now = JSON.stringify([files, [...worst]]);
    const item = (each) => {
      const fault = worst.has(each) && h(`span.${worst.get(each)}`, { title: say("What needs mending") }, icon("fault"));
      return h("li", {}, h("button", { "data-file": each, onclick: () => open(each) }, h("span", {}, nameOf(each)), fault));
    };
    const group = ([folder, inside]) => [folder && h("h2", {}, FOLDERS[folder] ?? folder), h("ul", {}, inside.map(item))];
    const focused = tree.contains(document.activeElement) && document.activeElement.dataset.file;
    if (now !== drawn) fill(tree, [...Map.groupBy(files, folderOf)].map(group));
    drawn = now;
    for (const each of tree.querySelectorAll("button")) {
      each.ariaCurrent = each.dataset.file === file || null;
      if (each.dataset.file === focused) each.focus();
    }
  }

  function open(wanted) {
    leaving?.abort();
    leaving = new AbortController();
    file = lastFile = project.files.has(wanted) ? wanted : friendliest(listed());
    wasText = file && isText(file);
    const opened = file ? openFile(file, leaving.signal) : { body: h("p.empty", {}, say("This project has no files.")) };
    const tools = file && [
      h("h2", {}, h("span.hint", {}, folderOf(file) && `${folderOf(file)}/`), nameOf(file)),
      opened.tools,
      button(say("Rename this file"), () => askForNewName(file), { kind: "bare", sign: "pencil" }),
      button(say("Delete this file"), remove, { kind: "bare", sign: "bin" }),
    ];
    fill(top, lister, tools);
    fill(work, opened.body);
    element.querySelector("aside")?.remove();
    element.append(opened.aside ?? h("aside.page-preview", { hidden: true }));
    showList(false);
    drawList();
    if (line && file === wanted) opened.goTo(line, column);
    line = 0;
  }

  // An undo is always seen, so one that changes another file opens it.
  function changed({ paths, cause }) {
    if (!paths.length || cause === "open") return;
    const other = paths.find((each) => listed().includes(each));
    const isTravel = ["undo", "redo"].includes(cause);
    if (!project.files.has(file) || (isTravel && other && !paths.includes(file))) open(other);
    else if (paths.includes(file) && !(wasText && isText(file))) open(file);
    else drawList();
  }

  open(file);
  onFaults(signal, (found) => ((faults = found), drawList()));
  project.subscribe(changed, signal);
  signal.addEventListener("abort", () => leaving.abort());
}
