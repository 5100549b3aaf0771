// Loads a system's or a table's rules on demand, and joins the form to the play. Both kinds of page use it.

const received = new WeakMap();
const loading = new Map();

/** By script tag, since fetch does not work from file://. Gives undefined if it fails, and can be tried again. */
function loadRules(address) {
  const load = (resolve) => {
    const script = element("script", { src: address });
    script.onload = script.onerror = () => {
      if (!received.has(script)) loading.delete(address);
      resolve(received.get(script));
    };
    document.head.append(script);
  };
  if (!loading.has(address)) loading.set(address, new Promise(load));
  return loading.get(address);
}

const ignoredInLink = (setting) => say("This link’s “{setting}” does not apply here, so it was left out.", { setting });

class Resolver {
  /** `pickers` are those that the form offers. `onUpdate()` is called when the rules or the choices change. */
  constructor(section, pickers, onUpdate) {
    Object.assign(this, { section, pickers, onUpdate, play: new Play(section), controls: [] });
    for (const part of ["form", "notices", "pile"]) this[part] = section.querySelector(`.resolver-${part}`);
    this.form.onsubmit = (event) => event.preventDefault();
    this.action("reset").onclick = () => {
      this.choices.clear();
      settleChoices(this.rules, this.choices);
      this.changed();
    };
    ignoreDoubleTaps(section);
  }

  action(name) {
    return this.section.querySelector(`[data-action="${name}"]`);
  }

  /** `source` has the address of the `rules`, and what `Play.prepare` takes. Gives true once they are shown. */
  async open(source, choices) {
    const opening = (this.opening = Symbol());
    this.section.ariaBusy = true;
    this.use(null, choices, source);
    const rules = await loadRules(source.rules);
    if (opening !== this.opening) return false; // others were picked meanwhile
    this.section.ariaBusy = this.section.hidden = false;
    if (!rules) {
      const again = button("button quiet", () => this.open(source, choices), say("button|Try again"));
      this.notices.replaceChildren(notice(say("These rules could not be loaded. Go online, and try again.")), again);
      return false;
    }
    const refused = settleChoices(rules, choices);
    choices.showInAddress();
    this.use(rules, choices, source);
    if (choices.isLinked) this.tell(refused.map(ignoredInLink));
    return true;
  }

  /** With no rules, there is nothing to pick or press. */
  use(rules, choices, source) {
    const pile = rules?.pile && new Pile(this.pile, choices.id, rules.pile);
    Object.assign(this, { rules, choices, source: { ...source, pile } });
    const changed = (complaint) => this.changed(complaint);
    const pickers = rules ? this.pickers.map((picker) => pickerControl(rules, choices, changed, picker)) : [];
    const fields = (rules?.fields ?? []).map((field) => fieldControl(rules, choices, changed, field));
    this.controls = [...pickers.filter(Boolean), ...fields];
    fillForm(this.form, this.controls);
    this.pile.hidden = !pile;
    for (const action of this.section.querySelectorAll(".resolver-actions button")) action.disabled = !rules;
    this.update();
  }

  changed(complaint) {
    this.choices.keep();
    this.update();
    if (complaint) this.tell([complaint]);
  }

  update() {
    const { rules, choices } = this;
    for (const control of this.controls) control.update();
    const isUsual = ([name, text]) => name === "attacker" && text === remembered("character");
    this.action("reset").hidden = !rules || [...choices].every(isUsual);
    this.tell([]);
    this.onUpdate();
    this.play.prepare(rules, choices, this.source);
  }

  tell(notices) {
    this.notices.replaceChildren(...notices.map(notice));
  }
}
