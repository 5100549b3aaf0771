// What may be typed next: keys and choices from the file's schema, and the project's own names.

import { startCompletion } from "../vendor/codemirror.js";
import SCHEMAS from "./schemas.js";
import { ITEM, placeAfter } from "./yaml-place.js";

const FILES = [
  [/^content\/_?(system|table)s\//i],
  [/^content\/_?(settings|weapons|encounters|glossary)\./i],
  [/^content\/_?(party|foes)\./i, "combatants"],
  [/^templates\/themes\/[^/]+\/(theme)\./i],
];
const EXPRESSION = ["input", "value", "function", "word", "keyword"];
const FIGURE = [...EXPRESSION, "mark", "row"];
const byKey = (rules) =>
  new Map(Object.entries(rules).flatMap(([keys, kinds]) => keys.split(" ").map((key) => [key, kinds])));
// The kinds of name that a key's value may hold.
const VALUES = byKey({
  "roll set damage if plus dice look_up column again every default bleed rounds attacks": EXPRESSION,
  test: FIGURE,
  "roll_on table tables rolls": ["table"],
  "choose once resolver": ["input"],
  "front back page screen players handout block": ["block"],
  "variants excludes": ["variant"],
  "weapon weapons": ["weapons"],
  "tags target not_target": ["word"],
  contents: ["embed", "system"],
  use_row: ["row"],
  do: ["rule"],
  extends: ["parent"],
  use: ["built-in"],
  ...Object.fromEntries(["party", "foes", "mark", "lookup", "checklist", "example", "icon"].map((key) => [key, [key]])),
});
// The kinds of name that the keys below a key may be.
const KEYS = byKey({
  "given set over down across each attack defense": ["input"],
  when: EXPRESSION,
  expect: FIGURE,
  in_play: ["system"],
});
const WORD = /[\p{L}\p{N}_]*$/u;
const NAME = /[\p{L}\p{N}_./%-]*$/u;

function schemaOf(file) {
  const [pattern, kind] = FILES.find(([each]) => each.test(file)) ?? [];
  return pattern && SCHEMAS[kind ?? file.match(pattern)[1].toLowerCase()];
}

/** Every shape that the value at this path may take. */
function shapesAt(schema, path) {
  const spread = (shape) => {
    if (shape?.$ref) return spread(schema.$defs[shape.$ref.split("/").at(-1)]);
    return shape?.anyOf ? shape.anyOf.flatMap(spread) : shape ? [shape] : [];
  };
  const below = (shape, key) => {
    if (key === ITEM) return shape.items;
    if (!Object.hasOwn(shape.properties ?? {}, key)) return shape.additionalProperties;
    // These hold any part of a system.
    return ["changes", "without_crits"].includes(key) ? schema : shape.properties[key];
  };
  return path.reduce((shapes, key) => shapes.flatMap((shape) => spread(below(shape, key))), spread(schema));
}

const named = (names, kinds, after = "") =>
  kinds.flatMap((kind) =>
    Object.entries(names[kind] ?? {}).map(([label, detail]) => ({
      label,
      detail,
      apply: label + (kind === "function" ? "(" : after),
      boost: { keyword: -2, function: -1 }[kind],
    })),
  );

function typeKey(view, { label }, from, to) {
  const hasColon = view.state.sliceDoc(to, to + 1) === ":";
  const insert = hasColon ? label : `${label}: `;
  const selection = { anchor: from + insert.length };
  view.dispatch({ changes: { from, to, insert }, selection, userEvent: "input.complete" });
}

async function inYaml(schema, before, names, icons) {
  const place = placeAfter(before);
  if (!place || !schema) return null;
  const { path, typed, keys } = place;
  const shapes = shapesAt(schema, path);
  const [key, parent] = path.filter((each) => each !== ITEM).reverse();
  if (/\{[^{}|]*$/.test(typed)) return { word: WORD, options: named(names, FIGURE) };
  const isItem = path.at(-1) === ITEM;
  const options = [];
  let kinds = [];
  if (place.isKey && !/\s/.test(typed)) {
    const known = shapes.flatMap((shape) => Object.entries(shape.properties ?? {}));
    for (const [label, { description }] of known.filter(([each]) => !keys.includes(each))) {
      options.push({ label, info: description?.replaceAll("`", ""), apply: typeKey, boost: description ? 2 : 0 });
    }
    const takesInputs = shapes.some((shape) => shape.properties?.tags && shape.additionalProperties);
    const inputs = takesInputs ? ["input"] : KEYS.get(key)?.length === 1 ? KEYS.get(key) : [];
    options.push(...named(names, inputs).map((each) => ({ ...each, apply: typeKey })));
  }
  if (place.isKey && !isItem) kinds = KEYS.get(key)?.length > 1 ? KEYS.get(key) : [];
  else {
    const choices = shapes.flatMap((shape) => shape.enum ?? []);
    const isSwitch = shapes.some((shape) => shape.enum?.includes(true));
    options.push(...(isSwitch ? ["yes", "no"] : choices).map((each) => ({ label: `${each}` })));
    const above = shapesAt(schema, path.slice(0, path.lastIndexOf(key)));
    const isOurs = above.some((shape) => Object.hasOwn(shape.properties ?? {}, key));
    kinds = isOurs ? (VALUES.get(key) ?? []) : parent === "values" ? EXPRESSION : [];
    if (key === "tags") kinds = ["word"];
    if (key === "weapon" && schema === SCHEMAS.system) kinds = ["word"];
    // A plain table's values are dice alone.
    if (schema === SCHEMAS.table && kinds.length > 1) kinds = [];
  }
  if (kinds[0] === "icon") options.push(...(await icons()).map((label) => ({ label })));
  return { word: kinds.includes("function") ? WORD : NAME, options: [...options, ...named(names, kinds)] };
}

function inMarkdown(before, names, icons) {
  const matter = before.match(/^---\n((?:(?!\n---).)*)$/s);
  if (matter) return inYaml(SCHEMAS.page, matter[1], names, icons);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  if (/!\[\[[^\]]*$/.test(line)) return { word: NAME, options: named(names, ["embed"], "]]"), atOnce: true };
  if (/\]\([^\s)]*$/.test(line)) return { word: NAME, options: named(names, ["link"], ")"), atOnce: true };
  if (/\{=[^:{}]*$/.test(line)) {
    const options = named(names, ["system"], ": ").map((each) => ({ ...each, apply: thenMore(each.apply) }));
    return { word: NAME, options, atOnce: true };
  }
  return /\{=[^{}]*$/.test(line) ? { word: WORD, options: named(names, FIGURE) } : null;
}

const thenMore = (insert) => (view, _, from, to) => {
  view.dispatch({ changes: { from, to, insert }, selection: { anchor: from + insert.length } });
  startCompletion(view);
};

/** A source for CodeMirror. `names()` gives those last heard from Python, so the list never waits for it. */
export const completions = (file, names, icons) => async (context) => {
  const before = context.state.sliceDoc(0, context.pos);
  const isPage = /\.(md|markdown)$/i.test(file);
  const found = await (isPage ? inMarkdown(before, names(), icons) : inYaml(schemaOf(file), before, names(), icons));
  if (!found) return null;
  const [word] = before.slice(-100).match(found.word);
  // Numbers and dice are no names, though a name may start as dice do.
  if (/^($|\d|[dw]\d+$)/.test(word) && !context.explicit && !found.atOnce) return null;
  // A word that is typed in full needs no list, and Enter must then start a new line.
  if (!context.explicit && found.options.some((each) => each.label === word && (each.apply ?? word) === word)) return null;
  const options = [...new Map(found.options.map((each) => [each.label, each])).values()];
  return { from: context.pos - word.length, options };
};
