// Walks the exported steps of one attack, and writes a line for each, as `critpress roll` does.

/** Thrown by a player to end the walk early, such as to ask a question. */
class Pause {
  constructor(question) {
    this.question = question;
  }
}

/**
 * `given` maps inputs to values. The player answers `face(pool, prompt)` and `choose(step)`.
 * A walk has no other state, so it is simply run again whenever there is one more answer.
 */
class Walk {
  constructor(rules, given, player) {
    Object.assign(this, { rules, player, lines: [], rows: [], faces: [], taken: 0 });
    this.damages = [0]; // for each attack
    this.attack = 0;
    this.given = new Map(given);
  }

  get damage() {
    return this.damages.reduce((sum, amount) => sum + amount);
  }

  finish() {
    try {
      this.run(0, this.frameFrom({ held: [], chosen: [] }));
    } catch (ending) {
      if (ending instanceof Pause) this.question = ending.question;
      else if (ending instanceof Stop) this.stop = ending.message;
      else if (ending instanceof RangeError) this.stop = ""; // rules nested past the browser's stack
      else throw ending;
    }
    return this;
  }

  /** A rule runs on a copy of the variables. Its own choice outlasts those of the rules that it calls. */
  frameFrom(outer) {
    const chosen = new Map(outer.chosen);
    return { held: new Map(outer.held), chosen, input: (name) => chosen.get(name) ?? this.given.get(name) };
  }

  run(start, outer) {
    this.countStep();
    const frame = this.frameFrom(outer);
    for (let step = this.rules.steps[start]; step; ) step = this.rules.steps[this.take(step, frame)];
  }

  /** Returns the index of the step that follows. */
  take(step, frame) {
    if (step.verb === "when") {
      const branch = step.branches.find(([test]) => this.holds(test, frame));
      return branch ? branch[1] : step.next;
    }
    this[`${step.verb}Step`](step, frame);
    return step.next;
  }

  countStep() {
    if (++this.taken > this.rules.mostSteps) {
      throw new Stop(`this roll ran past the limit of ${this.rules.mostSteps} steps`);
    }
  }

  note(kind, label, detail = "", more = {}) {
    this.countStep();
    this.lines.push({ kind, label, detail, ...more });
  }

  value(cell, frame) {
    return lookUp(this.rules, cell, frame);
  }

  holds(cell, frame) {
    return ofType("boolean", this.value(cell, frame));
  }

  /** The result of the step's dice, and the words for it. */
  throwFor(step, frame, label, plus = 0) {
    const value = this.value(step.dice, frame);
    const { dice, html } = thingOf(this.rules, value);
    if (!dice) return [ofType("number", value), showNumber(value)];
    const faces = [];
    const result = throwDice(this.rules, dice, (pool, why) => {
      this.countStep();
      const face = this.player.face(pool, { label, dice: html, plus, why, faces });
      faces.push(face);
      this.faces.push(face);
      return face;
    });
    const text = `${html} rolls ${faces.map(showNumber).join(", ")}`;
    return [result, faces.length === 1 && faces[0] === result ? text : `${text}, for ${showNumber(result)}`];
  }

  rollStep(step, frame) {
    const [result, text, shown = showNumber(result)] = this.throwFor(step, frame, step.label);
    frame.held.set(step.name, result);
    this.note("roll", step.label, text, { shown });
  }

  setStep(step, frame) {
    const value = this.value(step.value, frame);
    frame.held.set(step.name, value);
    if (step.label) this.note("set", step.label, htmlOf(this.rules, value));
  }

  damageStep(step, frame) {
    const [amount, text] = this.throwFor(step, frame, "Damage");
    this.damages[this.attack] += Math.max(amount, 0);
    const detail = amount < 0 ? `${text}, which counts as 0` : text;
    this.note("damage", "Damage", detail, { shown: showNumber(Math.max(amount, 0)) });
  }

  sayStep(step, frame) {
    this.note("say", "", sentenceOf(this.rules, step.text, frame));
  }

  markStep(step) {
    this.note("mark", step.label);
  }

  chooseStep(step, frame) {
    if (!frame.held.has(step.name)) {
      const answer = this.chooseFor(step);
      frame.chosen.set(step.name, answer);
      this.given.set(step.name, answer);
    }
    const value = this.value(step.value, frame);
    const option = step.options.find(([key]) => key === value);
    this.note("choice", step.label, option ? option[1] : htmlOf(this.rules, value));
  }

  chooseFor(step) {
    return this.player.choose(step);
  }

  doStep(step, frame) {
    const { attack } = this;
    if (step.rule === 0) {
      this.attack = this.damages.push(0) - 1;
      this.lines.push({ kind: "attack" });
    }
    this.run(step.rule, frame);
    this.attack = attack;
  }

  useRowStep(step, frame) {
    this.apply(this.rules.rows[step.row], frame);
  }

  rollOnStep(step, frame) {
    const table = this.rules.tables[step.table];
    for (let plus = ofType("number", this.value(step.plus, frame)); ; ) {
      const [natural, text] = this.throwFor(step, frame, table.title, plus);
      const total = natural + plus;
      const detail = plus ? `${text}, ${showSigned(plus)} makes ${showNumber(total)}` : text;
      this.note("roll", table.title, detail, { shown: showNumber(total) });
      const landed = this.frameFrom(frame);
      landed.held.set(this.rules.total, total);
      const [rows, isByTotal] = this.land(table, natural, total, landed);
      for (const row of rows) {
        this.apply(row, landed);
        const extras = isByTotal && row.more ? Math.floor((total - row.more.from) / row.more.every) : 0;
        for (let extra = 0; extra < extras; extra += 1) this.run(row.more.steps, landed);
      }
      const again = rows.find((row) => row.again !== undefined);
      if (!again) return;
      plus += again.again;
    }
  }

  land(table, natural, total, frame) {
    const first = table.firstFits.find((fit) =>
      fit.natural ? inBand(fit.natural, natural) : this.holds(fit.test, frame)
    );
    const rows = first ? [first.row] : table.landings[table.edges.filter((edge) => edge <= total).length];
    if (!rows.length) throw new Stop(`nothing on the table covers ${showNumber(total)}`);
    return [rows.map((row) => this.rules.rows[row]), !first];
  }

  apply(row, frame) {
    const text = sentenceOf(this.rules, row.text, frame);
    if (row.again === undefined) this.rows.push({ ...row, text });
    this.note("row", row.label, text);
    this.run(row.steps, frame);
  }
}
