// A file of entries, such as the party: their list, and beside it the form of one of them.

import { follow, offerUndo, send, watch } from "../editing.js";
import { onFaults } from "../faults.js";
import { icon } from "../icons.js";
import * as project from "../project.js";
import { latest } from "../python.js";
import { button, fill, h } from "../ui.js";
import { go } from "../views.js";
import { say } from "../words.js";
import { focusIn, form, orderTools } from "./form.js";
import { notice } from "./notice.js";

const AFTER_TYPING = 300; // ms; a number that is half typed is not yet a fault
const lastKeys = new Map();

/**
 * `words` has `list`, `add`, `name` and `empty`. `drawn(shown)` follows each reading, and `entered(path)` each item
 * that gets the focus. The result has `open(key)`.
 */
export function entries(kind, words, { signal, line, system, drawn, entered = () => {} }) {
  const memory = `${project.id} ${kind}`;
  let [wanted, shown, delay, whenDrawn] = [{ key: lastKeys.get(memory), line }, null, 0, null];
  let [reading, checked] = [undefined, []];
  const read = () => latest(kind, "forms.reading.read", { kind, ...wanted, system: system(), found: checked });

  /** The form waits for such a change, after which its paths may lead to other items. */
  function reshape(verb, given, then) {
    [fields.inert, tools.inert, delay, whenDrawn] = [true, true, 0, then];
    return send(`forms.changing.${verb}`, { kind, ...given });
  }
  function put(path, value, isTyping, control) {
    delay = isTyping ? AFTER_TYPING : 0;
    const verb = control === "icon" ? "put_icon" : "put";
    send(`forms.changing.${verb}`, { kind, path, value }, isTyping && JSON.stringify([kind, path]));
  }
  function add(event) {
    event.preventDefault();
    const name = newName.value.trim();
    if (!name) return newName.focus();
    [newName.value, wanted] = ["", { at: -1 }];
    const first = () => fields.querySelector(".part:not(.folded) > .figure, .items li");
    reshape("add", { path: [], name }, () => focusIn(first() ?? fields));
  }
  function remove() {
    const { key, name } = shown.entries[shown.at];
    reshape("remove", { path: [key] }, () => {
      if (!shown.entries.some((each) => each.key === key)) offerUndo(say("{name} is removed.", { name }));
      (roll.querySelector("[aria-current]") ?? newName).focus();
    });
  }
  /** Reading starts afresh, so that an answer about the last entry is dropped. */
  function open(key) {
    [wanted, delay] = [{ ...wanted, key }, 0];
    reading?.abort();
    reading = new AbortController();
    follow(reading.signal, read, draw, { delay: () => delay });
  }

  const fields = form({ put, reshape, entered });
  const move = (by) => reshape("move", { path: shown.form.path, by }, () => tools.follow(by));
  const tools = orderTools(move, remove);
  const newName = h("input", { type: "text", autocomplete: "off", placeholder: words.name, "data-own-undo": true });
  newName.ariaLabel = words.name;
  const adder = button(words.add, add, { kind: "bare", sign: "plus" });
  const onkeydown = (event) => event.key === "Enter" && add(event);
  const [roll, faults, empty] = [h("ul", { "aria-label": words.list }), h("div.faults"), h("div.empty")];
  const side = h("div.roll-call", {}, roll, h("div.field.new-entry", { onkeydown }, newName, adder));
  const sheet = h("div.sheet.entry", {}, tools, fields);
  const element = h("div.editor.entries", { "aria-busy": "true" }, faults, h("div.split", {}, side, sheet, empty));

  function drawRoll() {
    const signs = ({ isSecret, isFaulty }) => [
      isSecret && h("span", { role: "img", "aria-label": say("Kept from players") }, icon("lock")),
      isFaulty && h("span.faulty", { role: "img", "aria-label": say("Needs mending") }, icon("fault")),
    ];
    const row = (each) => {
      const name = h("span.words", {}, h("b", {}, each.name), each.text && h("span.hint", {}, each.text));
      return h("li", {}, h("button", { onclick: () => open(each.key) }, name, signs(each)));
    };
    const [now, hadFocus] = [JSON.stringify(shown.entries), roll.contains(document.activeElement)];
    if (now !== roll.drawn) fill(roll, shown.entries.map(row)).drawn = now;
    [...roll.children].forEach((each, at) => (each.firstChild.ariaCurrent = at === shown.at ? "true" : null));
    const current = roll.querySelector("[aria-current]");
    if (hadFocus && !roll.contains(document.activeElement)) current?.focus();
    if (current) roll.scrollTop = Math.max(Math.min(roll.scrollTop, current.offsetTop), below(current));
  }
  const below = (row) => row.offsetTop + row.offsetHeight - roll.clientHeight;

  function draw(found) {
    const { entries: all, at, file } = (shown = found);
    element.removeAttribute("aria-busy");
    [side.hidden, sheet.hidden, empty.hidden] = [!all, !found.form, Boolean(found.form)];
    fill(
      faults,
      found.faults.map((each) => notice(each)),
    );
    const asText = button(say("Edit it as text"), () => go("files", { file, line }));
    fill(empty, all ? words.empty : [h("p", {}, say("A form cannot show this file until it is mended.")), asText]);
    fields.show(found.form);
    fields.inert = tools.inert = false;
    if (all) drawRoll();
    if (found.form) {
      tools.show(...[-1, 1].map((by) => all[at].canMove && all[at + by]?.canMove));
      fields.querySelector("[role=switch]").disabled = found.form.isSecretByName;
      if (wanted.line) fields.focusFault(wanted.line);
      wanted = { key: all[at].key, at };
      lastKeys.set(memory, wanted.key);
    }
    whenDrawn?.();
    whenDrawn = null;
    drawn(found);
  }

  signal.addEventListener("abort", () => reading.abort());
  watch(signal, () => (checked = []));
  onFaults(signal, (all) => {
    const before = JSON.stringify(checked);
    checked = all.filter((each) => each.file.toLowerCase().includes(`${kind}.y`));
    if (!reading || JSON.stringify(checked) !== before) open(wanted.key);
  });
  return Object.assign(element, { open });
}
