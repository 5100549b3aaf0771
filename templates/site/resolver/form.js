// The form: who attacks whom, and the numbers that follow from that, each of which can be changed.

/** Fills the form for these rules, and returns a function that brings it up to date with the choices. */
function buildForm(form, rules, choices, changed) {
  const sides = { attacker: [], target: [], more: [] };
  const pickers = {};

  function addPicker(side, picker, label, entries) {
    const id = `_resolver-${picker}`;
    const list = (pickers[picker] = element("select", { id }, ...optionsFor(entries)));
    list.onchange = () => {
      pick(rules, choices, picker, list.value);
      changed();
    };
    sides[side].push(labelled(id, label, list));
  }

  if (rules.attackers.length > 1) addPicker("attacker", "attacker", "Attacker", rules.attackers);
  if (rules.attackers.length) addPicker("attacker", "weapon", "Weapon", []);
  if (rules.targets.length) addPicker("target", "target", "Target", [{ id: "", name: "Anyone" }, ...rules.targets]);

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
      const unnamed = armed.id ? [] : [{ id: "", name: rules.anyWeapon }];
      pickers.weapon.replaceChildren(...optionsFor([...unnamed, ...armed.weapons]));
    }
    for (const [picker, list] of Object.entries(pickers)) list.value = picks[picker]?.id ?? "";
    const given = givenBy(rules, choices);
    rules.fields.forEach((field, at) => controls[at].show(valueInForce(rules, field, given)));
  };
}

/** An input that nobody gave follows its default, which may rest on other inputs. */
function valueInForce(rules, field, given) {
  if (field.kind === "tags") return given.get(field.name);
  try {
    return lookUp(rules, field.cell, { input: (name) => given.get(name) });
  } catch (stop) {
    if (stop instanceof Stop) return undefined;
    throw stop;
  }
}
