// What the reader picked, as text: kept in the address and the browser, and turned into inputs.

const PICKERS = ["variant", "attacker", "weapon", "target"];
const NO_TAGS = "none";

/** An input's name in the address. */
const parameterOf = (name) => (PICKERS.includes(name) ? `set-${name}` : name);

class Choices extends Map {
  /** An address that holds choices wins over those remembered. */
  constructor(inputs) {
    super();
    this.names = [...PICKERS, ...inputs.map(parameterOf)];
    this.key = `critpress resolver ${location.pathname}`;
    this.read(location.search);
    try {
      if (!this.size) this.read(localStorage.getItem(this.key) ?? "");
    } catch {
      // Storage is switched off.
    }
  }

  read(query) {
    for (const [name, text] of new URLSearchParams(query)) if (this.names.includes(name)) this.set(name, text);
  }

  keep() {
    const written = (pairs) => new URLSearchParams(pairs).toString().replaceAll("%2C", ",");
    const others = [...new URLSearchParams(location.search)].filter(([name]) => !this.names.includes(name));
    const query = written([...others, ...this]);
    try {
      history.replaceState(history.state, "", location.pathname + (query && `?${query}`) + location.hash);
      localStorage.setItem(this.key, written([...this]));
    } catch {
      // Without history or storage, the choices last as long as the page.
    }
  }
}

/** The attacker, weapon and target. Anything unknown falls back, as after a rebuild without it. */
function picksOf(rules, choices) {
  const find = (list, picker) => list?.find((each) => each.id === choices.get(picker));
  const attacker = find(rules.attackers, "attacker") ?? rules.attackers[0];
  const weapon = find(attacker?.weapons, "weapon") ?? (attacker?.id ? attacker.weapons[0] : undefined);
  return { attacker, weapon, target: find(rules.targets, "target") };
}

/** The value that the text stands for, or undefined if the field cannot take it. */
function readField(field, text) {
  if (text === undefined) return undefined;
  if (field.kind === "tags") {
    return field.tags.flatMap(([tag]) => (text.split(",").includes(tag) ? [tag] : [])).sort();
  }
  if (field.kind !== "number") return field.options.find(([known]) => known === text)?.[1];
  const number = wholeNumber(text);
  return field.least <= number && number <= field.most ? number : undefined;
}

function wholeNumber(text) {
  const digits = text.replace(/[−–]/, "-").replaceAll(" ", "");
  return /^[+-]?\d+$/.test(digits) ? Number(digits) + 0 : NaN;
}

/** What was changed by hand lies over what the weapon and the target give. */
function givenBy(rules, choices) {
  const { weapon, target } = picksOf(rules, choices);
  const given = new Map([...(weapon?.given ?? []), ...(target?.given ?? [])]);
  for (const field of rules.fields) {
    const value = readField(field, choices.get(parameterOf(field.name)));
    if (value !== undefined) given.set(field.name, value);
  }
  return given;
}

/** A new attacker, weapon or target brings its own numbers, in place of any changed by hand. */
function pick(rules, choices, picker, id) {
  const before = picksOf(rules, choices);
  if (id) choices.set(picker, id);
  else choices.delete(picker);
  if (picker === "attacker") choices.delete("weapon");
  const bundle = picker === "target" ? "target" : "weapon";
  const bundles = [before[bundle], picksOf(rules, choices)[bundle]];
  const names = bundles.flatMap((each) => each?.given.map(([name]) => name) ?? []);
  const personal = rules.fields.filter((field) => field.isPersonal && picker === "attacker");
  for (const name of [...names, ...personal.map((field) => field.name)]) choices.delete(parameterOf(name));
}
