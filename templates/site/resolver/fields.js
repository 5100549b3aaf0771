// One control for each kind of input. Each is `{ node, show(value) }`, and calls `change(text, complaint)`.

const LONG_NAME = 13;

/** A list with a long one among its `names` gets a row to itself. */
function labelled(id, label, control, hint = "", names = []) {
  const caption = element("label", { htmlFor: id }, label);
  const className = names.some((name) => name.length > LONG_NAME) ? "resolver-field resolver-wide" : "resolver-field";
  return element("div", { className, title: hint }, caption, control);
}

/** Each entry is `{ id, name, group }`. */
function optionsFor(entries) {
  const groups = new Map();
  for (const { id, name, group = "" } of entries) {
    if (!groups.has(group)) groups.set(group, []);
    groups.get(group).push(element("option", { value: id }, name));
  }
  return [...groups].flatMap(([label, options]) => (label ? element("optgroup", { label }, ...options) : options));
}

// A `descending` number is shown as its `base` less the value: in the value's place, or beside the label.
const isFlipped = ({ descending }) => Boolean(descending && !descending.isBeside);
const flipped = (field, number) => (isFlipped(field) ? field.descending.base - number : number);

function labelOf(field) {
  if (!field.descending) return field.label;
  return isFlipped(field) ? say("{label} (descending)", field) : say("Ascending {label}", field);
}

/** A phone's keypad may have no minus. This key takes no focus, so the keypad stays open. */
function signKey(box) {
  const flip = () => {
    const digits = box.value.replace(/^\s*[-+−–]/, "");
    box.value = /^\s*[-−–]/.test(box.value) ? digits : `−${digits}`;
    box.setSelectionRange(box.value.length - digits.length, box.value.length);
  };
  const key = button("resolver-sign", flip, "±");
  return Object.assign(key, { tabIndex: -1, ariaLabel: say("button|Change the sign"), onmousedown: (event) => event.preventDefault() });
}

/** On an iPhone, a tap on a button leaves the focus in a box, and so leaves what was typed unread. */
function commitTyping() {
  for (const box of document.querySelectorAll(".resolver-number input")) {
    box.dispatchEvent(new Event("change"));
    box.blur();
  }
}

function numberField(field, id, change) {
  const { base, isBeside } = field.descending ?? {};
  const flip = (number) => flipped(field, number);
  const [least, most] = [field.least, field.most].map(flip).sort((a, b) => a - b);
  const [label, hint] = [labelOf(field), isFlipped(field) ? say("Lower is harder to hit.") : field.hint];
  const written = field.signed ? showSigned : showNumber;
  let [current, shown] = [least, ""];
  const set = (typed, complaint) => change(String(flip(Math.min(Math.max(typed, least), most))), complaint);
  const commit = () => {
    if (box.value === shown) return;
    const typed = wholeNumber(box.value);
    const ends = { label, least: written(least), most: written(most) };
    const complaint = least <= typed && typed <= most ? undefined : say("{label} must be from {least} to {most}.", ends);
    set(Number.isNaN(typed) ? current : typed, complaint);
  };
  const step = (by) => {
    commit();
    set(current + by);
  };
  const stepper = (sign, name, by) => {
    const made = button("", () => step(by), sign);
    made.setAttribute("aria-label", name);
    return made;
  };
  const less = stepper("−", say("button|Lower {label}", { label }), -1);
  const more = stepper("+", say("button|Raise {label}", { label }), 1);
  const box = element("input", { id, type: "text", inputMode: "numeric", autocomplete: "off", size: 3 });
  const display = (number) => {
    current = isNumber(number) ? number : least;
    box.value = shown = isNumber(number) ? written(number) : "";
    less.ariaDisabled = current <= least;
    more.ariaDisabled = current >= most;
  };
  box.onfocus = () => box.select();
  box.onclick = () => control.classList.add("resolver-typing");
  box.onchange = commit;
  box.onblur = () => {
    control.classList.remove("resolver-typing");
    commit();
  };
  box.onkeydown = (event) => {
    if (event.key === "Enter") commit();
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    step(by);
  };
  const control = element("div", { className: "resolver-number" }, less, box, more, least < 0 && signKey(box));
  const node = labelled(id, label, control, hint);
  const show = (value) => {
    display(isNumber(value) ? flip(value) : undefined);
    const beside = () => say("{label} (desc. {number})", { label, number: showNumber(base - value) });
    node.firstChild.textContent = isBeside && isNumber(value) ? beside() : label;
  };
  return { node, show };
}

function listField(field, id, change) {
  const entries = field.options.map(([text, value, name = showValue(value)]) => ({ id: text, name }));
  const list = element("select", { id, onchange: () => change(list.value) }, ...optionsFor(entries));
  const show = (value) => {
    list.length = entries.length;
    const at = field.options.findIndex(([, key]) => isSame(key, value));
    // A default that follows other fields can be something that the list does not offer.
    if (at < 0 && value !== undefined) list.append(element("option", { disabled: true }, showValue(value)));
    list.selectedIndex = at < 0 ? entries.length : at;
  };
  return { node: labelled(id, field.label, list, field.hint, entries.map(({ name }) => name)), show };
}

function chip(box, label, hint) {
  return element("label", { className: "resolver-chip", title: hint }, box, element("span", {}, label));
}

function switchField(field, id, change) {
  const text = () => field.options.find(([, key]) => key === box.checked)[0];
  const box = element("input", { id, type: "checkbox", onchange: () => change(text()) });
  const show = (value) => {
    box.checked = value === true;
  };
  return { node: element("div", { className: "resolver-field" }, chip(box, field.label, field.hint)), show };
}

function tagsField(field, id, change) {
  const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const onchange = () => change(ticked().join(",") || NO_TAGS);
  const boxes = field.tags.map(([value]) => element("input", { type: "checkbox", value, onchange }));
  const chips = field.tags.map(([, label, hint], at) => chip(boxes[at], label, hint));
  const node = element(
    "fieldset",
    { id, className: "resolver-field resolver-wide" },
    element("legend", {}, field.label),
    element("div", { className: "resolver-chips" }, ...chips)
  );
  const show = (tags) => {
    for (const box of boxes) box.checked = tags.includes(box.value);
  };
  return { node, show };
}

const FIELDS = { number: numberField, dice: listField, option: listField, switch: switchField, tags: tagsField };
