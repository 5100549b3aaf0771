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

/** `shown` and `beside` list a number for each value from `least` up: to use in its place, or to add to the label. */
function numberField(field, id, change) {
  const { shown, beside } = field;
  const [least, most] = shown ? [Math.min(...shown), Math.max(...shown)] : [field.least, field.most];
  let current = least;
  const set = (typed) => {
    const number = Math.min(Math.max(typed, least), most);
    change(String(shown ? field.least + shown.indexOf(number) : number));
  };
  const stepper = (sign, verb, by) => {
    const made = button("", () => set(current + by), sign);
    made.setAttribute("aria-label", `${verb} ${field.label}`);
    return made;
  };
  const [less, more] = [stepper("−", "Lower", -1), stepper("+", "Raise", 1)];
  const box = element("input", { id, type: "text", inputMode: "numeric", autocomplete: "off", size: 3 });
  const display = (number) => {
    const isNumber = typeof number === "number";
    current = isNumber ? number : least;
    box.value = isNumber ? (field.signed ? showSigned : showNumber)(number) : "";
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
  const node = labelled(id, field.label, control, field.hint);
  const show = (value) => {
    display(shown ? shown[value - field.least] : value);
    const other = beside?.[value - field.least];
    node.firstChild.textContent = field.label + (other === undefined ? "" : ` (desc. ${showNumber(other)})`);
  };
  return { node, show };
}

function listField(field, id, change) {
  const entries = field.options.map(([text, , name]) => ({ id: text, name }));
  const list = element("select", { id, onchange: () => change(list.value) }, ...optionsFor(entries));
  const show = (value) => {
    list.selectedIndex = field.options.findIndex(([, key]) => key === value);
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
