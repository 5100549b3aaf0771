// One file: its text, its faults, and the page that it makes.

import { follow } from "../editing.js";
import { held, pagePreview } from "../editor/page-preview.js";
import { textEditor, textOf } from "../editor/text-editor.js";
import { onFaults } from "../faults.js";
import { icon } from "../icons.js";
import { PICTURE, pictureOf } from "../pictures.js";
import * as project from "../project.js";
import { latest } from "../python.js";
import { button, complain, fill, h, message } from "../ui.js";
import { say } from "../words.js";

const PAUSE = 250; // ms
const CATALOGUE = /^content\/_?(weapons|party|foes)\./i;
const NOT_TEXT = /\.([ot]tf|woff2?|zip|whl|pdf|xlsx?|ods|docx)$/i;

const isError = (fault) => fault.severity === "error";

function notText(file) {
  const data = project.files.get(file);
  if (PICTURE.test(file)) return h("div.empty.picture", {}, Object.assign(pictureOf(file), { alt: file }));
  if (NOT_TEXT.test(file)) return h("p.empty", {}, say("This file is not text."));
  const convert = () => project.edit("text_files.as_utf8", { file, data }).catch(complain);
  const words = say("This file is not saved as UTF-8, so it cannot be edited here as it is.");
  return h("div.empty", {}, h("p", {}, words), button(say("Save it as UTF-8"), convert));
}

export const isText = (file) => !PICTURE.test(file) && textOf(file) !== undefined;

/** Gives { tools, body, aside, goTo }. */
export function openFile(file, signal) {
  if (!isText(file)) return { body: notText(file), goTo() {} };
  let [names, line, entry, quick] = [{}, 1, 0, []];
  const editor = textEditor(file, { signal, names: () => names, moved });
  const list = h("ul.fault-list", { "aria-label": say("What needs mending") });
  const [paper, state] = [h("div.paper"), h("p.state", { role: "status" })];
  const aside = h("aside.page-preview", { "aria-label": say("Preview"), "aria-busy": "true" }, paper, state);
  const showPage = pagePreview(paper);
  const own = (faults) => faults.filter((each) => each.file === file);

  function tell(faults) {
    const item = (fault) => {
      const words = h("span", {}, message(fault.message));
      const where = h("small", {}, say("Line {line}", fault));
      const open = h("button", { onclick: () => editor.goTo(fault.line, fault.column) }, icon("fault"), words, where);
      return h(`li.${fault.severity}`, {}, open);
    };
    fill(list, faults.map(item));
  }

  async function read() {
    aside.ariaBusy = "true";
    const answer = await latest("file", "file_page.examined", { file, line, known: [...held.keys()] });
    // These stay good even if a later keystroke outdates the rest.
    held.add(answer.page?.files ?? {});
    // A fault hides names, so those from before it are kept.
    const kept = answer.faults.some(isError) ? names : {};
    const fresh = Object.entries(answer.names ?? {}).map(([kind, found]) => [kind, { ...kept[kind], ...found }]);
    names = { ...kept, ...Object.fromEntries(fresh) };
    return answer;
  }

  function draw({ page, faults }) {
    quick = own(faults);
    // What only the whole check can find stays until that has run again.
    tell(editor.mark(quick, (fault) => fault.isDeep));
    aside.ariaBusy = null;
    const isFaulty = faults.some(isError);
    if (page) showPage(page);
    else if (!isFaulty) paper.hidden = true;
    paper.hidden &&= !page;
    const isStale = paper.firstChild && !paper.hidden;
    const waiting = isStale ? say("This page is out of date until the faults are mended.") : say("There is no page to show yet.");
    state.textContent = page ? "" : isFaulty ? waiting : say("This file has no page of its own.");
  }

  // A catalogue has a page for each entry, and the one at the caret is shown.
  let [following, isOpening] = [null, true];
  function restart() {
    following?.abort();
    following = new AbortController();
    const delay = () => (isOpening ? ((isOpening = false), 0) : PAUSE);
    follow(AbortSignal.any([signal, following.signal]), read, draw, { delay });
  }
  function moved(now) {
    line = now;
    if (!CATALOGUE.test(file)) return;
    const before = entry;
    entry = project.text(file).split("\n", line).filter((each) => /^[^\s#]/.test(each)).length;
    if (entry !== before) restart();
  }
  restart();
  onFaults(signal, (faults) => {
    const isQuick = (fault) => quick.some((each) => each.message === fault.message);
    const found = own(faults).map((fault) => ({ ...fault, isDeep: !isQuick(fault) }));
    tell(editor.mark(found, (fault) => !fault.isDeep));
  });

  const tools = [
    button(say("Suggest what to type"), editor.suggest, { kind: "bare", sign: "suggest" }),
    button(say("Find and replace"), editor.find, { kind: "bare", sign: "find" }),
  ];
  const keys = h("p.hint", { id: "editor-keys" }, say("Ctrl+Space suggests what to type. Esc and then Tab leaves the text."));
  return { tools, body: [editor.element, list, keys], aside, goTo: editor.goTo };
}
