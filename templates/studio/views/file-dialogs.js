// The questions that making or renaming a file asks.

import { settled } from "../editing.js";
import * as project from "../project.js";
import { call } from "../python.js";
import { busy, button, choices, dialog, field, fill, h, message, problemsOf, textInput } from "../ui.js";
import { go } from "../views.js";
import { say } from "../words.js";

const KINDS = [
  { value: "page", label: say("A page"), hint: say("Notes or rules, in Markdown") },
  { value: "system", label: say("A system"), hint: say("Rules for a whole attack, with exact odds") },
  { value: "table", label: say("A table"), hint: say("Rows to roll on") },
  { value: "other", label: say("Another file"), hint: say("Such as a glossary or a style sheet") },
];
const USUAL = ["glossary", "encounters", "weapons", "party", "foes", "phrases"].map((name) => `content/${name}.yaml`);

/** `work` gives the file to open, or rejects with what is wrong with the name. */
function ask(title, action, input, work, ...parts) {
  const trouble = h("div", { role: "alert" });
  const submit = button(action, () => {}, { kind: "primary", type: "submit" });
  async function onsubmit(event) {
    event.preventDefault();
    if (submit.ariaBusy) return;
    if (!input.value.trim()) return input.focus();
    try {
      go("files", { file: await busy(submit, settled().then(work)), line: 1 });
    } catch (error) {
      fill(trouble, h("p.notice", {}, message(problemsOf(error)[0].message)));
    }
  }
  dialog(title, h("form.asking", { onsubmit }, parts, trouble, submit));
  input.focus();
}

export function askForNewFile() {
  let kind;
  const input = textInput(() => {}, { spellcheck: "false" });
  const name = field(say("Title"), input);
  const absent = [...USUAL, "templates/site/custom.css"].filter((each) => !project.files.has(each));
  const usual = h("datalist", { id: "usual-files" }, absent.map((value) => h("option", { value })));
  function pick(value) {
    const isPath = value === "other";
    if (isPath !== (kind === "other")) input.value = isPath ? "content/" : "";
    input.setAttribute("list", isPath ? usual.id : "");
    name.firstChild.textContent = isPath ? say("Folder and name") : say("Title");
    kind = value;
  }
  const kinds = choices(say("What to make"), pick, "listing");
  kinds.show(KINDS, "page");
  pick("page");
  const given = () => ({ kind, name: input.value.trim(), others: [...project.files.keys()] });
  const make = async () => (await project.edit("text_files.new", given())).file;
  ask(say("New file"), say("Make the file"), input, make, kinds, name, usual);
}

export function askForNewName(file) {
  const input = textInput(() => {}, { value: file, spellcheck: "false" });
  async function rename() {
    const others = [...project.files.keys()].filter((each) => each !== file);
    const path = await call("text_files.checked_path", { path: input.value.trim(), others });
    if (path !== file && project.files.has(file)) project.change({ [file]: null, [path]: project.files.get(file) });
    return path;
  }
  const hint = say("A name that starts with _ keeps the file from players. Links to the old name must be changed.");
  ask(say("Rename this file"), say("Rename"), input, rename, field(say("Folder and name"), input, hint));
  input.setSelectionRange(file.lastIndexOf("/") + 1, file.search(/(\.[^./]*)?$/));
}
