// The form: who attacks whom, and the numbers that follow from that, each of which can be changed.

/** Attackers, weapons or targets as the entries of a list. */
function entriesFor(picks) {
  const groups = { party: say("Party"), foe: say("Foes") };
  return picks.map(({ id, name = say("Anyone"), mode, side }) => ({
    id,
    name: mode ? say("{weapon}, {mode}", { weapon: name, mode }) : name,
    group: groups[side],
  }));
}

/** Fills the form for these rules, and returns a function that brings it up to date with the choices. */
function buildForm(form, rules, choices, changed) {
  const sides = { attacker: [], target: [], more: [] };
  const pickers = {};

  function addPicker(side, picker, label, entries) {
    const id = `_resolver-${picker}`;
    const list = (pickers[picker] = element("select", { id }, ...optionsFor(entriesFor(entries))));
    list.onchange = () => {
      pick(rules, choices, picker, list.value);
      changed();
    };
    sides[side].push(labelled(id, label, list));
  }

  if (rules.attackers.length > 1) addPicker("attacker", "attacker", say("Attacker"), rules.attackers);
  if (rules.attackers.length) addPicker("attacker", "weapon", say("Weapon"), []);
  const targets = ["foe", "party"].flatMap((side) => rules.targets.filter((target) => target.side === side));
  if (targets.length) addPicker("target", "target", say("Target"), [{ id: "" }, ...targets]);

  const controls = rules.fields.map((field) => {
    const control = FIELDS[field.kind](field, `_resolver-input-${field.name}`, (text) => {
      choices.set(parameterOf(field.name), text);
      changed();
    });
    sides[field.side].push(control.node);
    return control;
  });
  for (const [side, nodes] of Object.entries(sides)) {
    const holder = form.querySelector(`[data-side="${side}"]`);
    holder.replaceChildren(...nodes);
    // Fields come in pairs, and a picker makes the best use of a row to itself.
    const halves = nodes.filter((node) => !node.matches(".resolver-wide"));
    if (halves.length % 2) halves[0].classList.add("resolver-wide");
    (holder.closest("details") ?? holder).hidden = !nodes.length;
  }

  let armed;
  return () => {
    const picks = picksOf(rules, choices);
    if (pickers.weapon && armed !== picks.attacker) {
      armed = picks.attacker;
      const unnamed = armed.id ? [] : [{ id: "", name: anyWeapon(rules) }];
      pickers.weapon.replaceChildren(...optionsFor(entriesFor([...unnamed, ...armed.weapons])));
    }
    for (const [picker, list] of Object.entries(pickers)) list.value = picks[picker]?.id ?? "";
    const given = givenBy(rules, choices);
    rules.fields.forEach((field, at) => controls[at].show(valueInForce(rules, field.name, given)));
  };
}

/** An input that nobody gave follows its default, which may rest on other inputs. */
function valueInForce(rules, name, given) {
  return orElse(undefined, () => evaluate(rules, ["name", name], { input: (each) => given.get(each) }));
}

/** Says what is rolled, where no field shows it. */
function anyWeapon(rules) {
  const dice = rules.unseenDamage ? valueInForce(rules, rules.unseenDamage, new Map()) : undefined;
  return dice === undefined ? say("weapon|Any") : say("weapon|Any ({dice})", { dice: showValue(dice) });
}
