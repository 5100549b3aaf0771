// Draws the parts that authoring/studio/forms describes. A part keeps its element, and so its caret and focus.

import { icon } from "../icons.js";
import { button, drawOptions, fill, h, setValue, toggle } from "../ui.js";
import { say } from "../words.js";
import { iconButton } from "./icon-button.js";
import { notice } from "./notice.js";

const LABELS = {
  name: say("Name"),
  text: say("A few words"),
  icon: say("Icon"),
  weapon: say("Weapon"),
  attack: say("When they attack"),
  defense: say("When they are the target"),
};
const LISTS = {
  weapons: { title: say("Weapons carried"), add: say("Add a weapon"), note: say("Fights use the first.") },
  modes: { title: say("Ways to use it"), add: say("Add a way"), name: say("Another way") },
  party: { title: say("Who fights"), add: say("Add a member"), empty: say("The whole party.") },
  foes: { title: say("Against"), add: say("Add a foe") },
};
let ids = 0;

/** Gives `parent` an element for each part, and moves none that is already in its place. */
function arrange(parent, parts, make) {
  const old = new Map([...parent.children].map((each) => [each.key, each]));
  const elements = parts.map((part) => {
    const key = JSON.stringify([part.kind, part.path]);
    const element = old.get(key) ?? Object.assign(make(part), { key });
    old.delete(key);
    element.show(part);
    return element;
  });
  for (const element of old.values()) element.remove();
  elements.forEach((each, at) => parent.children[at] !== each && parent.insertBefore(each, parent.children[at]));
}

/** Each makes a control that has `show(part)`, and calls `put(value, isTyping)`. */
const CONTROLS = {
  // A box that is emptied on the way to a new value must not lose its place and its comment in the file.
  text(put) {
    let [isEmptied, saved] = [false, ""];
    const oninput = () => (isEmptied = !input.value.trim()) || put((saved = input.value.trim()), true);
    const onblur = () => isEmptied && ((isEmptied = false), put("", true));
    function onkeydown(event) {
      if (event.key === "Enter") onblur();
      if (!(isEmptied && event.key === "z" && (event.ctrlKey || event.metaKey))) return;
      event.preventDefault();
      [input.value, isEmptied] = [saved, false];
    }
    const input = h("input", { type: "text", autocomplete: "off", oninput, onblur, onkeydown });
    input.show = ({ value, placeholder = "", isFigure }) => {
      Object.assign(input, { placeholder, spellcheck: !isFigure });
      saved = value;
      if (!isEmptied) setValue(input, value);
    };
    return input;
  },
  icon(put) {
    const element = iconButton(put, "content/");
    return Object.assign(element, { show: ({ value }) => element.draw(LABELS.icon, value) });
  },
  option(put) {
    const select = h("select", { onchange: () => put(select.value) });
    select.show = ({ name, value, options, placeholder }) => {
      const usual = placeholder ? say("{value} (usual)", { value: placeholder }) : "–";
      drawOptions(select, [["", name === "weapon" ? say("An attack of their own") : usual], ...options], value);
      select.classList.toggle("unset", !value && name !== "weapon");
    };
    return select;
  },
  tags(put) {
    const onchange = () => put([...element.querySelectorAll(":checked")].map((each) => each.value));
    const element = h("div.pills", { onchange, role: "group" });
    const pill = ([value, label, title]) =>
      h("label.choice", { title }, h("input", { type: "checkbox", value }), icon("check"), label);
    element.show = ({ value, options }) => {
      if (element.drawn !== `${options}`) fill(element, options.map(pill)).drawn = `${options}`;
      for (const box of element.querySelectorAll("input")) box.checked = value.includes(box.value);
    };
    return element;
  },
  switch: (put) => {
    const element = toggle(say("Keep from players"), put);
    return Object.assign(element, { show: ({ value }) => (element.input.checked = value) });
  },
  counted(put) {
    const changed = (isTyping) => put(count.value === "1" ? who.value : `${who.value}*${count.value}`, isTyping);
    const who = h("select", { "aria-label": say("Who"), onchange: () => changed(false) });
    const oninput = () => count.value && changed(true);
    const count = h("input", { type: "number", min: 1, "aria-label": say("How many"), oninput });
    const element = h("div.counted", {}, count, h("span", { "aria-hidden": "true" }, "×"), who);
    element.show = (part) => {
      drawOptions(who, part.options, part.value);
      if (count.value || document.activeElement !== count) setValue(count, part.count);
    };
    return element;
  },
};

function faultsOf(element) {
  const faults = h("div.faults", { id: `faults-${++ids}` });
  faults.show = (part) => {
    element.faultLines = part.faults.map((each) => each.line);
    element.classList.toggle("faulty", part.faults.length > 0);
    fill(
      faults,
      part.faults.map((each) => notice(each)),
    );
  };
  return faults;
}

function leaf({ kind, name, path }, actions) {
  const control = CONTROLS[kind]((value, isTyping) => actions.put(path, value, isTyping, kind));
  const [label, hint] = [h("label.label", { id: `label-${++ids}` }), h("span.tip", { id: `tip-${ids}` })];
  const [element, box] = [h("div.part"), h(`div.field.is-${kind}`, { "data-name": name })];
  const faults = faultsOf(element);
  const hasLabel = !["switch", "counted", "icon"].includes(kind);
  label.htmlFor = control.id = `control-${ids}`;
  if (kind === "tags") control.setAttribute("aria-labelledby", label.id);
  control.setAttribute("aria-describedby", `${hint.id} ${faults.id}`);
  element.show = (part) => {
    label.textContent = part.label || (kind === "tags" ? say("Traits") : LABELS[name]);
    hint.textContent = [part.hint, part.range && `(${part.range})`].filter(Boolean).join(" ");
    box.classList.toggle("figure", Boolean(part.isFigure));
    // What was once in view stays in view.
    element.classList.toggle("folded", Boolean(part.folded) && !element.wasShown);
    element.wasShown ||= !part.folded;
    if (control.matches("input, select")) control.ariaInvalid = part.faults.length ? "true" : null;
    control.show(part);
    faults.show(part);
  };
  return fill(element, fill(box, hasLabel && label, control, hint), faults);
}

const first = (name, parts) => parts.toSorted((a, b) => (b.name === name) - (a.name === name));

function group({ name, path }, actions) {
  const [fields, sections] = [h("div.form-fields"), h("div.form-sections")];
  const title = typeof path.at(-1) === "string" && path.length === 2 && LABELS[name];
  const unfold = () => {
    for (const each of fields.children) each.wasShown = true;
    const folded = [...fields.querySelectorAll(".folded")];
    for (const each of folded) each.classList.remove("folded");
    more.hidden = true;
    focusIn(folded[0]);
  };
  const more = button(say("More"), unfold, { kind: "quiet", sign: "plus" });
  const element = h(title ? "fieldset.group" : "div.group", {}, title && h("legend", {}, title));
  const faults = faultsOf(element);
  element.append(faults, h("div.form-row", {}, fields, more), sections);
  element.show = (part) => {
    const make = (each) => made(each, actions);
    const [inner, own] = [true, false].map((holds) => part.parts.filter((each) => "parts" in each === holds));
    arrange(fields, first("icon", own), make);
    // The weapons then stand next to the attack that they add to.
    arrange(sections, first("defense", inner), make);
    more.hidden = !fields.querySelector(".folded");
    faults.show(part);
  };
  return element;
}

export const focusIn = (element) => element?.querySelector("input, select, button")?.focus();

/** Buttons that move or remove one of several. The result has `show(canRise, canSink)`. */
export function orderTools(move, remove) {
  const up = button(say("Move up"), () => move(-1), { kind: "bare", sign: "up" });
  const down = button(say("Move down"), () => move(1), { kind: "bare", sign: "down" });
  const element = h("div.order-tools", {}, up, down, button(say("Remove"), remove, { kind: "bare", sign: "bin" }));
  element.show = (canRise, canSink) => ([up.disabled, down.disabled] = [!canRise, !canSink]);
  /** The focus stays on the way that was taken, unless that has come to its end. */
  element.follow = (by) => (by < 0 ? [up, down] : [down, up]).find((each) => !each.disabled)?.focus();
  return element;
}

function list({ name, path }, actions) {
  const words = LISTS[name];
  const [items, note] = [h("ol.items"), h("span.hint")];
  const add = () => actions.reshape("add", { path, name: words.name }, () => focusIn(items.lastChild));
  const adder = button(words.add, add, { kind: "quiet", sign: "plus" });
  const element = h("fieldset.group", { "data-name": name }, h("legend", {}, words.title));
  const faults = faultsOf(element);
  function item(drawn) {
    const inner = made(drawn, actions);
    const move = (by) => {
      const to = [...items.children].indexOf(row) + by;
      actions.reshape("move", { path: drawn.path, by }, () => items.children[to].lastChild.follow(by));
    };
    const tools = orderTools(move, () => actions.reshape("remove", { path: drawn.path }, () => adder.focus()));
    const row = h("li", { onfocusin: () => actions.entered(drawn.path) }, inner, tools);
    return Object.assign(row, { show: inner.show });
  }
  element.append(faults, items, h("div.adding", {}, adder, note));
  element.show = (part) => {
    const count = part.parts.length;
    arrange(items, part.parts, item);
    [...items.children].forEach((each, at) => each.lastChild.show(at > 0, at < count - 1));
    note.textContent = (count > 1 ? words.note : count ? "" : words.empty) ?? "";
    faults.show(part);
  };
  return element;
}

const made = (part, actions) => (({ group, list })[part.kind] ?? leaf)(part, actions);

/**
 * `actions` has `put(path, value, isTyping, control)`, `entered(path)` for an item that gets the focus, and
 * `reshape(verb, given, whenDrawn)`. The result has `show(part)` and `focusFault(line)`.
 */
export function form(actions) {
  const element = h("div.form");
  element.show = (part) => arrange(element, part ? [part] : [], (each) => made(each, actions));
  element.focusFault = (line) =>
    focusIn([...element.querySelectorAll(".faulty")].find((each) => each.faultLines.includes(line)));
  return element;
}
