// The parts that every view is made of. A project's words only ever reach the page as text.

import { icon } from "./icons.js";
import { say } from "./words.js";

let ids = 0;

/** `h("p.note", {onclick, hidden}, …children)`. A false or missing attribute or child is left out. */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

/** `kind` is primary, quiet or bare. A bare button shows only its sign. */
export function button(label, onclick, { kind, sign, ...attributes } = {}) {
  const named = kind === "bare" ? { "aria-label": label, title: label } : {};
  const words = kind !== "bare" && h("span", {}, label);
  const selector = `button.button${kind ? `.${kind}` : ""}`;
  return h(selector, { type: "button", onclick, ...named, ...attributes }, sign && icon(sign), words);
}

export function field(label, control, hint) {
  return h("label.field", {}, h("span.label", {}, label), control, hint && h("span.hint", {}, hint));
}

export function textInput(oninput, attributes = {}) {
  const typed = (event) => oninput(event.target.value);
  return h("input", { type: "text", autocomplete: "off", oninput: typed, ...attributes });
}

export const bytesOf = async (file) => new Uint8Array(await file.arrayBuffer());

/** Gives a button that asks for files, and its unseen input, which has the attributes in `asking`. */
export function filePicker(label, take, attributes, asking = {}) {
  const input = h("input", { type: "file", hidden: true, ...asking });
  input.addEventListener("change", () => {
    const files = [...input.files];
    input.value = "";
    if (files.length) take(files);
  });
  return [button(label, () => input.click(), attributes), input];
}

/** `options` are pairs of a value and its label. They are left alone if they are the same, as the list may be open. */
export function drawOptions(select, options, value) {
  const now = JSON.stringify(options);
  if (select.drawn !== now) select.replaceChildren(...options.map(([each, label]) => new Option(label, each)));
  Object.assign(select, { drawn: now, value });
}

/** Leaves a box alone if it already says this, so that the caret and a space just typed both stay. */
export function setValue(input, value) {
  if (input.value.trim() !== value) input.value = value;
}

/** The result has `show(isOn)`. */
export function toggle(label, onchange, hint) {
  const input = h("input", { type: "checkbox", role: "switch", onchange: () => onchange(input.checked) });
  const element = h("label.toggle", {}, input, h("span", {}, label, hint && h("span.hint", {}, hint)));
  return Object.assign(element, { input, show: (isOn) => (input.checked = isOn) });
}

/** Radio buttons as tiles. The result has `show([{value, label, hint, picture}], chosen)`. */
export function choices(legend, onpick, look = "tiles") {
  const name = `choices-${++ids}`;
  const list = h(`div.${look}`);
  const element = h("fieldset.choices", {}, h("legend", {}, legend), list);
  let drawn;
  const tile = ({ value, label, hint, picture }) =>
    h(
      "label.choice",
      {},
      h("input", { type: "radio", name, value, onchange: () => onpick(value) }),
      picture,
      h("span.words", {}, h("b", {}, label), hint && h("span.hint", {}, hint)),
    );
  element.show = (options, chosen) => {
    const now = JSON.stringify(options.map(({ value, label, hint }) => [value, label, hint]));
    if (now !== drawn) fill(list, options.map(tile));
    drawn = now;
    for (const input of list.querySelectorAll("input")) input.checked = input.value === chosen;
  };
  return element;
}

export function dialog(title, ...children) {
  const id = `dialog-${++ids}`;
  const close = button(say("Close"), () => element.close(), { kind: "bare", sign: "close" });
  const element = h(
    "dialog",
    { "aria-labelledby": id, onclose: () => element.remove() },
    h("div.heading", {}, h("h2", { id }, title), close),
    children,
  );
  document.body.append(element);
  element.showModal();
  return element;
}

export function toast(words, action) {
  const close = button(say("Close"), () => element.remove(), { kind: "bare", sign: "close" });
  const element = h("div.toast", {}, h("span", {}, words), action, close);
  action?.addEventListener("click", () => element.remove());
  fill(document.querySelector(".toasts"), element);
  setTimeout(() => element.remove(), 12_000);
}

/** The engine's messages are English, and start in lower case to follow a file's name. */
export const message = (words) => h("span.message", { lang: "en" }, words);

export const problemsOf = (error) => error.problems ?? [{ message: error.message, severity: "error" }];

/** For work whose failure has no better place to be told. */
export function complain(error) {
  if (!error.problems) console.error(error);
  toast(message(problemsOf(error)[0].message));
}

/** Marks an element as busy until the work ends. */
export async function busy(element, work) {
  element.setAttribute("aria-busy", "true");
  try {
    return await work;
  } finally {
    element.removeAttribute("aria-busy");
  }
}
