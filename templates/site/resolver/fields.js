// One control for each kind of input. Each is `{ node, show(value) }`, and calls `change(text)`.

function labelled(id, label, control, hint = "") {
  const caption = element("label", { htmlFor: id }, label);
  return element("div", { className: "resolver-field", title: hint }, caption, control);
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

/** A `descending` number is shown as its `base` less the value: in the value's place, or beside the label. */
function numberField(field, id, change) {
  const { base, isBeside } = field.descending ?? {};
  const isFlipped = field.descending && !isBeside;
  const flip = (number) => (isFlipped ? base - number : number);
  const [least, most] = [field.least, field.most].map(flip).sort((a, b) => a - b);
  let { label, hint } = field;
  if (isFlipped) [label, hint] = [say("{label} (descending)", { label }), say("Lower is harder to hit.")];
  if (isBeside) label = say("Ascending {label}", { label });
  let current = least;
  const set = (typed) => change(String(flip(Math.min(Math.max(typed, least), most))));
  const stepper = (sign, name, by) => {
    const made = button("", () => set(current + by), sign);
    made.setAttribute("aria-label", name);
    return made;
  };
  const less = stepper("−", say("button|Lower {label}", { label }), -1);
  const more = stepper("+", say("button|Raise {label}", { label }), 1);
  const box = element("input", { id, type: "text", inputMode: "numeric", autocomplete: "off", size: 3 });
  const display = (number) => {
    current = isNumber(number) ? number : least;
    box.value = isNumber(number) ? (field.signed ? showSigned : showNumber)(number) : "";
    less.ariaDisabled = current <= least;
    more.ariaDisabled = current >= most;
  };
  box.onfocus = () => box.select();
  box.onchange = () => (Number.isNaN(wholeNumber(box.value)) ? display(current) : set(wholeNumber(box.value)));
  box.onkeydown = (event) => {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    set(current + by);
  };
  const control = element("div", { className: "resolver-number" }, less, box, more);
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
  return { node: labelled(id, field.label, list, field.hint), show };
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
