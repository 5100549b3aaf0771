// What the reader picked, as text: kept in the address and the browser, and turned into inputs.

const PICKERS = ["variant", "attacker", "weapon", "target"];
const NO_TAGS = "none";

/** An input's name in the address. */
const parameterOf = (name) => (PICKERS.includes(name) ? `set-${name}` : name);

const queryOf = (pairs) => new URLSearchParams([...pairs]).toString().replaceAll("%2C", ",");

/** `names` are the parameters that the page's address may hold. An address with any wins over memory. */
class Choices extends Map {
  constructor(id, names = []) {
    super();
    Object.assign(this, { id, names });
    const linked = [...new URLSearchParams(location.search)].filter(([name]) => names.includes(name));
    this.isLinked = linked.length > 0;
    for (const pair of this.isLinked ? linked : new URLSearchParams(remembered(this.key) ?? "")) this.set(...pair);
  }

  get key() {
    return `choices ${remembered("character") ?? ""} ${this.id}`;
  }

  /** Other parameters of the address are kept. */
  addressAt(page) {
    const others = [...new URLSearchParams(location.search)].filter(([name]) => !this.names.includes(name));
    const query = queryOf([...others, ...this]);
    return page + (query && `?${query}`);
  }

  showInAddress() {
    if (this.names.length) replaceAddress(this.addressAt(location.pathname));
  }

  /** A player who tries out a foe, or follows a link to someone else, is their own character next time. */
  keep() {
    const character = remembered("character");
    if (!character || (this.get("attacker") ?? character) === character) remember(this.key, queryOf(this));
    this.showInAddress();
  }
}

function replaceAddress(address) {
  try {
    history.replaceState(history.state, "", address + location.hash);
  } catch {
    // Safari refuses this when it is done too often, and the next change puts it right.
  }
}

/** The attacker, weapon and target. */
function picksOf(rules, choices) {
  const find = (list, picker) => list?.find((each) => each.id === choices.get(picker));
  const attacker = find(rules.attackers, "attacker") ?? rules.attackers[0];
  const weapon = find(attacker?.weapons, "weapon") ?? (attacker?.id ? attacker.weapons[0] : undefined);
  return { attacker, weapon, target: find(rules.targets, "target") };
}

/** Takes out what these rules cannot use, and returns it. With no attacker named, the reader's character attacks. */
function settleChoices(rules, choices) {
  const refused = [];
  const check = (name, isKnown) => {
    if (!choices.has(name) || isKnown(choices.get(name))) return;
    refused.push(`${name}=${choices.get(name)}`);
    choices.delete(name);
  };
  const among = (list) => (id) => !id || list?.some((each) => each.id === id);
  check("attacker", among(rules.attackers));
  const own = rules.attackers.find(({ id }) => id && id === remembered("character"));
  if (own && !choices.has("attacker")) {
    const weapon = choices.get("weapon");
    choices.set("attacker", among(own.weapons)(weapon) || !among(rules.attackers[0].weapons)(weapon) ? own.id : "");
  }
  check("weapon", among(picksOf(rules, choices).attacker?.weapons));
  check("target", among(rules.targets));
  for (const name of [...choices.keys()].filter((each) => !["attacker", "weapon", "target"].includes(each))) {
    const field = rules.fields.find((each) => parameterOf(each.name) === name);
    check(name, (text) => field && readField(field, text) !== undefined);
  }
  return refused;
}

/** The value that the text stands for, or undefined if the field cannot take it. */
function readField(field, text) {
  if (text === undefined) return undefined;
  if (field.kind === "tags") {
    const [typed, tags] = [text.split(","), field.tags.map(([tag]) => tag)];
    const isKnown = typed.every((tag) => [...tags, ...field.unread, NO_TAGS, ""].includes(tag));
    return isKnown ? tags.filter((tag) => typed.includes(tag)).sort() : undefined;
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
function givenBy(rules, choices, fields = rules.fields) {
  const { weapon, target } = picksOf(rules, choices);
  const given = new Map([...(weapon?.given ?? []), ...(target?.given ?? [])]);
  for (const field of fields) {
    const value = readField(field, choices.get(parameterOf(field.name)));
    if (value !== undefined) given.set(field.name, value);
  }
  return given;
}

/** An input that nobody gave follows its default, which may rest on other inputs. */
function valueInForce(rules, name, given) {
  return orElse(undefined, () => evaluate(rules, ["name", name], { input: (each) => given.get(each) }));
}

/** A field that is put back to the value that it would have had is no longer changed by hand. */
function setByHand(rules, choices, field, text) {
  choices.delete(parameterOf(field.name));
  let usual = valueInForce(rules, field.name, givenBy(rules, choices));
  if (field.kind === "tags") usual = usual?.filter((tag) => !field.unread.includes(tag));
  if (!isSame(readField(field, text), usual)) choices.set(parameterOf(field.name), text);
}

/** A new attacker or target brings all its own numbers. A new weapon brings those in which it differs. */
function pick(rules, choices, picker, id) {
  const before = givenBy(rules, choices, []);
  if (id || (picker === "attacker" && remembered("character"))) choices.set(picker, id);
  else choices.delete(picker);
  if (picker === "attacker") choices.delete("weapon");
  const after = givenBy(rules, choices, []);
  for (const { name } of rules.fields) {
    const isReplaced =
      picker === "weapon"
        ? !isSame(valueInForce(rules, name, before), valueInForce(rules, name, after))
        : rules.ofTargets.includes(name) === (picker === "target");
    if (isReplaced) choices.delete(parameterOf(name));
  }
}
