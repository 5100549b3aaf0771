// The home page: pick a character once, and from then on it opens on their weapons.

// Results share one step of the browser's history, so that its Back closes them.
const [BEFORE_RESULT, AT_RESULT] = ["before a result", "at a result"];

class Home {
  constructor(section) {
    this.section = section;
    for (const part of ["character", "system", "pads", "caption", "fold", "back"]) this[part] = this.find(`.resolver-${part}`);
    this.ownDice = this.find(".resolver-own-dice");
    this.party = this.all("[data-character]");
    this.tables = this.all(".resolver-tables button");
    this.resolver = new Resolver(section, ["weapon", "target"], () => this.update());
    this.done = button("button", () => this.back.click(), say("button|Done"));
    this.mode = "crit";
    this.listen();
  }

  find(selector) {
    return this.section.querySelector(selector);
  }

  all(selector) {
    return [...this.section.querySelectorAll(selector)];
  }

  get member() {
    return this.party.find(({ dataset }) => dataset.character === remembered("character"));
  }

  get canGoBack() {
    return ["result", "draw"].includes(this.view) && !this.back.hidden;
  }

  listen() {
    const on = (control, type, act) =>
      control.addEventListener(type, () => {
        this.comeFirst();
        act();
        if (!control.offsetParent) this.section.focus({ preventScroll: true });
      });
    this.section.tabIndex = -1;
    for (const member of this.party) {
      on(member, "click", () => {
        remember("character", member.dataset.character);
        this.openSystem();
      });
    }
    for (const table of this.tables) on(table, "click", async () => (await this.openTable(table)) && this.draw(true));
    for (const tab of this.all("[data-mode]")) {
      on(tab, "click", () => {
        if (tab.dataset.mode === "tables") return this.show("tables");
        this.mode = tab.dataset.mode;
        return this.openSystem();
      });
    }
    on(this.character, "click", () => this.show("who"));
    on(this.system, "change", () => {
      remember("system", this.system.value);
      if (this.view === "tables") this.show("tables");
      else this.openSystem();
    });
    on(this.back, "click", () => {
      this.show(this.view === "draw" ? "tables" : "attack");
      this.resolver.update();
    });
    on(this.resolver.action("roll"), "click", () => this.draw(true));
    on(this.resolver.action("enter"), "click", () => this.draw(false));
    this.ownDice.onchange = () => remember("own dice", this.ownDice.checked ? "yes" : "");
    addEventListener("popstate", ({ state }) => {
      if (state !== BEFORE_RESULT) return;
      history.replaceState(null, "");
      // If the result was closed by its button, this step back has shown nothing yet.
      if (this.canGoBack) this.back.click();
      else history.back();
    });
    // The character may have been changed on the page that the reader comes back from.
    addEventListener("pageshow", ({ persisted }) => persisted && this.shownMember !== this.member && this.start());
  }

  /** A link can name the character, as in `?attacker=party-thief`. */
  async start() {
    const query = new URLSearchParams(location.search);
    const linked = query.get("attacker");
    const isKnown = this.party.some(({ dataset }) => dataset.character === linked);
    if (isKnown) remember("character", linked);
    query.delete("attacker");
    if (linked !== null) replaceAddress(location.pathname + (queryOf(query) && `?${queryOf(query)}`));
    for (const option of this.system.options) option.selected ||= option.value === remembered("system");
    this.ownDice.checked = Boolean(remembered("own dice"));
    if (this.member || remembered("has played")) this.comeFirst();
    this.section.ariaBusy = this.section.hidden = false;
    if (this.party.length && !this.member) this.show("who");
    else if (this.system.length) await this.openSystem();
    else if (this.tables.length === 1) await this.openTable(this.tables[0]);
    else this.show("tables");
    if (linked !== null && !isKnown) this.resolver.tell([ignoredInLink(`attacker=${linked}`)]);
  }

  /** Once it has been used, it goes above the site's title. */
  comeFirst() {
    remember("has played", "yes");
    const main = this.section.parentElement;
    if (main.firstElementChild === this.section) return;
    const before = [...main.children].slice(0, [...main.children].indexOf(this.section));
    this.section.after(...before.filter((each) => !each.matches("link")));
    if (before.some((each) => !each.matches("link")) && this.view) scrollTo(0, 0);
  }

  show(view) {
    this.view = this.section.dataset.view = view;
    this.shownMember = this.member;
    for (const part of this.all("[data-views]")) part.hidden = !part.dataset.views.split(" ").includes(view);
    for (const table of this.tables) table.hidden = ![this.system.value, ""].includes(table.dataset.system);
    for (const tab of this.all("[data-mode]")) tab.ariaPressed = tab.dataset.mode === (view === "tables" ? view : this.action);
    this.character.replaceChildren(...(this.member?.cloneNode(true).children ?? []));
    this.back.hidden = !this.system.length && this.tables.length === 1;
    if (this.canGoBack && history.state !== AT_RESULT) {
      history.replaceState(BEFORE_RESULT, "");
      history.pushState(AT_RESULT, "");
    }
    this.fold.open = view === "draw" || !remembered("character");
  }

  /** Rules with no way to start from a crit can only be rolled. */
  get action() {
    return this.find('[data-mode="crit"]').hidden ? "roll" : this.mode;
  }

  /** The home page plays only as the reader's character, whoever last attacked on the rules' own page. */
  open({ id, rules, page }, done) {
    const choices = new Choices(id);
    if (choices.get("attacker") && choices.get("attacker") !== remembered("character")) choices.clear();
    return this.resolver.open({ rules, page, done }, choices);
  }

  openSystem() {
    this.showsNumbers = undefined;
    this.show("attack");
    return this.open(this.system.selectedOptions[0].dataset, this.done);
  }

  openTable(table) {
    this.show("draw");
    this.caption.textContent = table.textContent;
    this.resolver.action("enter").hidden = "deck" in table.dataset;
    return this.open(table.dataset);
  }

  draw(isRolling) {
    commitTyping();
    this.resolver.play.begin({ isRolling });
    this.resolver.play.reveal(!isRolling);
  }

  attack(weapon, first) {
    const { rules, choices, play } = this.resolver;
    this.comeFirst();
    this.show("result");
    this.caption.textContent = [weapon, facingIn(rules, choices)].filter(Boolean).join(" · ") || this.system.selectedOptions[0].text;
    play.begin({ isCrit: this.action === "crit", isRolling: !this.ownDice.checked, first });
    play.reveal(true);
  }

  update() {
    const { resolver } = this;
    const { rules, choices } = resolver;
    this.fold.classList.toggle("resolver-empty", !rules || (this.view === "draw" && !resolver.controls.length));
    if (this.view !== "attack") return;
    if (!rules) return this.pads.replaceChildren();
    this.find('[data-mode="crit"]').hidden = !rules.canCrit;
    for (const tab of this.all("[data-mode]")) tab.ariaPressed = tab.dataset.mode === this.action;
    const changed = rules.fields.filter(({ name }) => name !== rules.defense && choices.has(parameterOf(name)));
    const labels = changed.map(labelOf).join(", ");
    this.fold.firstElementChild.textContent = labels ? say("Changed by hand: {fields}", { fields: labels }) : say("further fields|More");
    this.showsNumbers ??= !choices.has("target") && choices.has(parameterOf(rules.defense));
    const swap = () => {
      this.showsNumbers = !this.showsNumbers;
      this.update();
    };
    const focused = this.all(".resolver-pads button").indexOf(document.activeElement);
    const weapons = weaponPad(resolver, this.action === "crit", this.find("template"), (...strike) => this.attack(...strike));
    this.pads.replaceChildren(...[targetPad(resolver, this.showsNumbers, swap), weapons].filter(Boolean));
    this.all(".resolver-pads button")[focused]?.focus({ preventScroll: true });
  }
}
