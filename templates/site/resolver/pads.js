// The home page's two pads: a tap on a target aims, and a tap on a weapon attacks.

const MOST_TARGETS = 12;
const MOST_WEAPONS = 8;
const MOST_ROLLS_ON_A_WEAPON = 4;
const QUICK_SCOUTS = 600;
const WIDE_RANGE = 30; // a defense with more values than this has a key for each five

function pad(className, label, detail, buttons) {
  const heading = element("p", { className: "resolver-heading" }, label, element("b", {}, detail));
  return element("div", { role: "group", "aria-label": label }, heading, element("div", { className }, ...buttons));
}

const toggle = (isOn, onclick, text) => Object.assign(button("", onclick, text), { ariaPressed: isOn });

/** Foes by name, or else the values of the defense around its usual one. `swap()` shows the other kind. */
function targetPad(resolver, showsNumbers, swap) {
  const { rules, choices } = resolver;
  const [{ target }, field] = [picksOf(rules, choices), defenseField(rules)];
  const foes = rules.targets.filter(({ side }) => side === "foe");
  const aim = (id, defense) => () => {
    pick(rules, choices, "target", id);
    if (defense !== undefined) setByHand(rules, choices, field, String(defense));
    resolver.changed();
  };
  const room = MOST_TARGETS - Number(Boolean(field && foes.length));
  const facing = facingIn(rules, choices);
  if (foes.length && !(field && showsNumbers)) {
    const shown = foes.slice(0, room);
    if (foes.includes(target) && !shown.includes(target)) shown[room - 1] = target;
    const buttons = shown.map((foe) => toggle(foe === target, aim(foe.id), foe.name));
    return pad("resolver-targets", say("Target"), facing, [...buttons, field && button("resolver-swap", swap, `${field.label}…`)]);
  }
  if (!field) return null;
  const [usual, value] = [new Map(), givenBy(rules, choices)].map((given) => valueInForce(rules, field.name, given));
  const step = field.most - field.least >= WIDE_RANGE && field.least >= 0 && usual % 5 === 0 ? 5 : 1;
  const all = Array.from({ length: 2 * room }, (_, at) => (usual ?? field.least) + (at % 2 ? (at + 1) / 2 : -at / 2) * step);
  const numbers = all.filter((each) => field.least <= each && each <= field.most).slice(0, room);
  numbers.sort((a, b) => flipped(field, a) - flipped(field, b));
  const buttons = numbers.map((each) => toggle(!target && each === value, aim("", each), showNumber(flipped(field, each))));
  const back = foes.length > 0 && button("resolver-swap", swap, `${say("Foes")}…`);
  return pad("resolver-targets resolver-defenses", say("Target"), facing, [...buttons, back]);
}

/** Keys for the few rolls that a crit could have come from, where it matters which. Otherwise there are none. */
function openingRolls(rules, given) {
  const ask = (question) => {
    throw new Pause(question);
  };
  const ways = waysToCrit(rules, given, QUICK_SCOUTS);
  const player = { face: ask, choose: ask, attack: ask, pick: ask };
  const question = ways?.length ? new CritWalk(rules, given, player, ways).finish().question : undefined;
  return question?.groups?.length <= MOST_ROLLS_ON_A_WEAPON ? resultKeys(question) : [];
}

/** `attack(name, first)` is called once the weapon is picked. `icons` is a template with the weapons' own. */
function weaponPad(resolver, isCrit, icons, attack) {
  const { rules, choices } = resolver;
  const { attacker, weapon: held } = picksOf(rules, choices);
  const isListed = attacker?.id && attacker.weapons.length <= MOST_WEAPONS;
  const action = isCrit ? say("I rolled a crit") : say("Roll the attack");
  const buttons = (isListed ? attacker.weapons : [held]).map((weapon) => {
    const arm = (armed) => {
      if (weapon !== picksOf(rules, armed).weapon) pick(rules, armed, "weapon", weapon.id);
      return armed;
    };
    const name = weapon ? nameOf(weapon) : action;
    const strike = (first) => () => {
      arm(choices);
      resolver.changed();
      attack(weapon ? name : "", first);
    };
    const own = [...icons.content.children].find(({ dataset }) => `${weapon?.id}.`.startsWith(`${dataset.weapon}.`));
    const words = element("span", {}, weapon?.name ?? action, " ", weapon?.mode && element("small", {}, weapon.mode));
    const face = [own?.firstChild.cloneNode(true), words];
    const rolls = isCrit ? openingRolls(rules, givenBy(rules, arm(new Map(choices)))) : [];
    if (!rolls.length) return button("button resolver-weapon", strike(), ...face);
    const keys = rolls.map(([text, results]) => button("", strike(results), text));
    words.append(element("small", {}, say("What did you roll?")));
    return element("div", { className: "button resolver-weapon", role: "group", "aria-label": name }, ...face, ...keys);
  });
  return pad("resolver-weapons", isListed || held ? say("Weapon") : "", "", buttons);
}
