// The form: who attacks whom, and the numbers that follow from that, each of which can be changed.

const nameOf = ({ name = say("Anyone"), mode }) => (mode ? say("{weapon}, {mode}", { weapon: name, mode }) : name);

/** Attackers, weapons or targets as the options of a list. */
function picksAsOptions(picks) {
  const groups = { party: say("Party"), foe: say("Foes") };
  return optionsFor(picks.map((each) => ({ id: each.id, name: nameOf(each), group: groups[each.side] })));
}

/** Each control is `{ node, side, update() }`. After any change, it calls `changed(complaint)`. */
function pickerControl(rules, choices, changed, picker, prefix = "_resolver") {
  const targets = ["foe", "party"].flatMap((side) => rules.targets.filter((target) => target.side === side));
  const weaponsOf = ({ id, weapons }) => (id ? weapons : [{ id: "", name: anyWeapon(rules) }, ...weapons]);
  const [label, side, all, entries = () => all] = {
    attacker: [say("Attacker"), "attacker", rules.attackers],
    weapon: [say("Weapon"), "attacker", rules.attackers.flatMap((each) => each.weapons), weaponsOf],
    target: [say("Target"), "target", [{ id: "" }, ...targets]],
  }[picker];
  if (all.length < (picker === "weapon" ? 1 : 2)) return null;
  const list = element("select", { id: `${prefix}-${picker}` });
  list.onchange = () => {
    if (picker === "attacker" && all[list.selectedIndex].side === "party") remember("character", list.value);
    pick(rules, choices, picker, list.value);
    changed();
  };
  let armed = null;
  const update = () => {
    const picks = picksOf(rules, choices);
    if (armed === null || (picker === "weapon" && armed !== picks.attacker)) {
      armed = picks.attacker;
      list.replaceChildren(...picksAsOptions(entries(armed)));
    }
    list.value = picks[picker]?.id ?? "";
  };
  return { node: labelled(list.id, label, list, "", all.map(nameOf)), side, update };
}

function fieldControl(rules, choices, changed, field, prefix = "_resolver") {
  const { node, show } = FIELDS[field.kind](field, `${prefix}-input-${field.name}`, (text, complaint) => {
    setByHand(rules, choices, field, text);
    changed(complaint);
  });
  const update = () => {
    show(valueInForce(rules, field.name, givenBy(rules, choices)));
    const isChanged = node.classList.toggle("resolver-changed", choices.has(parameterOf(field.name)));
    for (const control of node.querySelectorAll("input, select")) control.ariaDescription = isChanged ? say("Changed by hand") : null;
  };
  return { node, side: field.side, update };
}

/** Fields come in pairs, and a picker makes the best use of a row to itself. */
function layOut(holder, controls) {
  const nodes = controls.map(({ node }) => node);
  const halves = nodes.filter((node) => !node.matches(".resolver-wide"));
  if (halves.length % 2) halves[0].classList.add("resolver-wide");
  holder.replaceChildren(...nodes);
  return holder;
}

function fillForm(form, controls) {
  for (const holder of form.querySelectorAll("[data-side]")) {
    layOut(holder, controls.filter(({ side }) => side === holder.dataset.side));
    (holder.closest(".resolver-more") ?? holder).hidden = !holder.children.length;
  }
}

/** Says what is rolled, where no field shows it. */
function anyWeapon(rules) {
  const dice = rules.unseenDamage ? valueInForce(rules, rules.unseenDamage, new Map()) : undefined;
  return dice === undefined ? say("weapon|Any") : say("weapon|Any ({dice})", { dice: showValue(dice) });
}

const defenseField = (rules) => rules.fields.find(({ name, kind }) => name === rules.defense && kind === "number");

/** Whom the attack faces, as in "Orc" or "AC 15". A defense that was changed by hand is always named. */
function facingIn(rules, choices) {
  const [{ target }, field] = [picksOf(rules, choices), defenseField(rules)];
  const isNamed = field && (!target || choices.has(parameterOf(field.name)));
  const value = isNamed && valueInForce(rules, field.name, givenBy(rules, choices));
  return [target?.name, isNumber(value) && `${labelOf(field)} ${showNumber(flipped(field, value))}`].filter(Boolean).join(", ");
}
