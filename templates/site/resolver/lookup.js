// Finds values in the exported tables. Python worked out every entry; nothing is computed here.

/** The roll cannot go on. With no message, it has left the cases that were tabulated. */
class Stop extends Error {}

const showNumber = (number) => String(number).replace("-", "−");
const showSigned = (number) => (number < 0 ? "" : "+") + showNumber(number);

/** A list in which `[first, last]` stands for a run of numbers. */
function unspanned(list) {
  return list.flatMap((item) =>
    Array.isArray(item) ? Array.from({ length: item[1] - item[0] + 1 }, (_, at) => item[0] + at) : [item]
  );
}

/** A list in which `[value, count]` stands for a repeated value. */
function unrepeated(list) {
  return list.flatMap((item) => (Array.isArray(item) ? Array(item[1]).fill(item[0]) : [item]));
}

const unpackedLists = new WeakMap();

function unpacked(list, unpack) {
  if (!unpackedLists.has(list)) unpackedLists.set(list, unpack(list));
  return unpackedLists.get(list);
}

const positionsIn = (axis) => new Map(unspanned(axis).map((value, at) => [value, at]));

/** `frame.input(name)` is what the reader gave, and `frame.held` what steps have assigned. */
function lookUp(rules, cell, frame, known = new Map()) {
  if (!known.has(cell)) {
    const value = readCell(rules, rules.cells[cell], frame, (part) => lookUp(rules, part, frame, known));
    const stop = thingOf(rules, value).stop;
    if (stop !== undefined) throw new Stop(stop);
    known.set(cell, value);
  }
  return known.get(cell);
}

function readCell(rules, [kind, first, second, third], frame, read) {
  switch (kind) {
    case "fixed":
      return first;
    case "input":
      return frame.input(first) ?? read(second);
    case "tag":
      return frame.input(first).includes(second);
    case "held":
      return frame.held.get(first) ?? read(second);
    case "branch":
      return read(ofType("boolean", read(first)) ? second : third);
    default:
      return readTable(first.map(read), second.map((axis) => rules.axes[axis]), third);
  }
}

function readTable(values, axes, results) {
  let entry = 0;
  values.forEach((value, at) => {
    const positions = unpacked(axes[at], positionsIn);
    if (!positions.has(value)) throw new Stop();
    entry = entry * positions.size + positions.get(value);
  });
  return unpacked(results, unrepeated)[entry];
}

function ofType(type, value) {
  if (typeof value !== type) throw new Stop();
  return value;
}

/** Dice, words and the like are kept in a list, and a string is an index into it. */
const thingOf = (rules, value) => (typeof value === "string" ? rules.things[value] : {});

function htmlOf(rules, value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return typeof value === "number" ? showNumber(value) : thingOf(rules, value).html;
}

const SLOT = /<span data-slot="(\d+)"><\/span>|critpressslot(\d+)x/g;

function sentenceOf(rules, [sentence, ...slots], frame) {
  const html = (cell) => htmlOf(rules, lookUp(rules, cell, frame));
  const filled = slots.map((slot) =>
    slot.lines ? slot.lines.map(html).filter(Boolean).join(slot.between) || slot.none : html(slot)
  );
  return html(sentence).replace(SLOT, (_, inText, inAddress) =>
    inText ? filled[inText] : encodeURIComponent(filled[inAddress])
  );
}
