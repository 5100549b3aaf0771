// Walks the exported steps of one attack, and writes a line for each, as `critpress roll` does.

/** Thrown by a player to end the walk early, such as to ask a question. */
class Pause {
  constructor(question) {
    this.question = question;
  }
}

function throwInWords(dice, faces, result) {
  const words = { dice: showDice(dice, true), faces: showNumbers(faces), result: showNumber(result) };
  const isPlain = faces.length === 1 && faces[0] === result;
  return isPlain ? say("{dice} rolls {faces}", words) : say("{dice} rolls {faces}, for {result}", words);
}

/**
 * `given` maps inputs to values. The player answers `face(pool, prompt)` and `choose(step)`, and
 * `attack(step)` with the `given` and the `facing` of a further attack, or with nothing to decline it.
 * A walk has no other state, so it is simply run again whenever there is one more answer.
 */
class Walk {
  constructor(rules, given, player) {
    Object.assign(this, { rules, player, lines: [], rows: [], faces: [], taken: 0 });
    this.attacks = [{ facing: player.facing, damage: 0 }];
    this.attack = 0;
    this.given = new Map(given);
  }

  get damage() {
    return this.attacks.reduce((sum, { damage }) => sum + damage, 0);
  }

  finish(start = 0) {
    try {
      this.run(start, this.frameFrom({ held: [], chosen: [] }));
    } catch (ending) {
      if (ending instanceof Pause) this.question = ending.question;
      else if (ending instanceof Stop) this.stop = ending.message;
      else if (ending instanceof RangeError) this.stop = say("these rules nest too deeply for this browser");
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
    if (++this.taken > LIMITS.steps) {
      throw new Stop(say("this roll ran past the limit of {limit} steps", { limit: showNumber(LIMITS.steps) }));
    }
  }

  /** `label` and `detail` are HTML. */
  note(kind, label, detail = "", more = {}) {
    this.countStep();
    this.lines.push({ kind, label, detail, attack: this.attack, ...more });
  }

  value(expression, frame) {
    return evaluate(this.rules, expression, frame);
  }

  holds(expression, frame) {
    return truth(this.value(expression, frame));
  }

  /** The result of the dice, and the plain text for it. */
  throwFor(step, frame, label, plus = 0, isDraw = false) {
    const dice = this.diceOf(step, frame);
    if (isNumber(dice)) return [dice, showNumber(dice)];
    const faces = [];
    const result = throwDice(dice, this.thrower({ label, dice, plus, faces, isDraw }));
    return [result, throwInWords(dice, faces, result)];
  }

  /** Asks the player for each face, and keeps it in `prompt.faces`. */
  thrower(prompt) {
    return (pool, why) => {
      this.countStep();
      const face = this.player.face(pool, { ...prompt, why });
      prompt.faces.push(face);
      this.faces.push(face);
      return face;
    };
  }

  /** As `throwFor`, for a roll that keeps its faces. */
  throwHand({ label }, { thrown, kept }) {
    const faces = [];
    const nextFace = this.thrower({ label, dice: thrown, plus: 0, faces });
    const landed = Array.from({ length: thrown.count }, (_, at) => throwFace(thrown, at + 1, nextFace));
    const hand = { of: thrown, shows: [...kept, ...landed].sort((a, b) => a - b) };
    if (!faces.length) return [hand, say("no dice to roll again"), "✓"];
    const words = { dice: showDice(thrown, true), faces: showNumbers(faces), kept: showNumbers(kept) };
    const text = kept.length ? say("{dice} rolls {faces}, with {kept} kept", words) : say("{dice} rolls {faces}", words);
    return [hand, text, "✓"];
  }

  handfulFor(step, frame) {
    const dice = this.value(step.dice, frame);
    if (isHandful(dice)) return dice;
    const isCounted = this.rules.definitions.get("@counted rolls")?.[1].includes(step.name);
    return isCounted && rollable(dice) !== 0 ? handfulOf(rollable(dice)) : null;
  }

  diceOf(step, frame) {
    const dice = rollable(this.value(step.dice, frame));
    return step.verb === "rollOn" ? dice : gathered(dice);
  }

  rollStep(step, frame) {
    const handful = this.handfulFor(step, frame);
    const thrown = handful ? this.throwHand(step, handful) : this.throwFor(step, frame, step.label);
    const [result, text, shown = showNumber(result)] = thrown;
    frame.held.set(step.name, result);
    this.note("roll", step.label, escaped(text), { shown });
  }

  setStep(step, frame) {
    const value = this.value(step.value, frame);
    frame.held.set(step.name, value);
    if (step.label) this.note("set", step.label, htmlOf(gathered(value)));
  }

  damageStep(step, frame) {
    const label = escaped(say("Damage"));
    const [rolled, text] = this.throwFor(step, frame, label);
    const amount = Math.max(rolled, 0);
    this.attacks[this.attack].damage += amount;
    const detail = rolled < 0 ? say("{roll}, which counts as 0", { roll: text }) : text;
    this.note("damage", label, escaped(detail), { amount, shown: showNumber(amount) });
  }

  sayStep(step, frame) {
    this.note("say", "", sentenceOf(this.rules, step.text, frame));
  }

  markStep(step) {
    this.note("mark", step.label);
  }

  causeStep(step) {
    if (step.drops) this.attacks[this.attack].drops = true;
    this.note("effect", step.label, step.text);
  }

  chooseStep(step, frame) {
    if (!frame.held.has(step.name)) {
      const answer = this.chooseFor(step);
      frame.chosen.set(step.name, answer);
      this.given.set(step.name, answer);
    }
    const value = this.value(step.value, frame);
    const option = step.options.find(([key]) => isSame(key, value));
    this.note("choice", step.label, option ? option[1] : htmlOf(value));
  }

  chooseFor(step) {
    return this.player.choose(step);
  }

  doStep(step, frame) {
    this.countStep();
    if (step.rule === 0) this.attackAgain(step, frame);
    else this.run(step.rule, frame);
  }

  attackAgain(step, outer) {
    const taken = this.player.attack(step);
    if (!taken) return;
    const [attack, given, frame] = [this.attack, new Map(this.given), this.frameFrom(outer)];
    const isSameTarget = this.rules.ofTargets.every((name) => isSame(taken.given.get(name), given.get(name)));
    if (!isSameTarget || taken.facing !== this.attacks[attack].facing) this.turnTo(taken.given, frame);
    this.attack = this.attacks.push({ facing: taken.facing, damage: 0 }) - 1;
    this.lines.push({ kind: "attack", label: step.isNextAttack ? escaped(say("Next attack")) : "", detail: "" });
    this.run(0, frame);
    this.attack = attack;
    this.aimAt(given);
  }

  aimAt(given) {
    for (const name of this.rules.ofTargets) this.given.set(name, given.get(name));
  }

  /** What the steps did to the last target, or worked out from it, does not hold for a new one. */
  turnTo(given, frame) {
    this.aimAt(given);
    for (const name of this.rules.ofTargets) frame.held.delete(name);
    for (const step of this.rules.steps) {
      if (step.isDefinition && frame.held.has(step.name)) frame.held.set(step.name, this.value(step.value, frame));
    }
  }

  useRowStep(step, frame) {
    this.apply(this.rules.rows[step.row], frame);
  }

  rollOnStep(step, frame) {
    const table = this.rules.tables[step.table];
    for (let plus = whole(this.value(step.plus, frame)); ; ) {
      const [natural, roll] = this.throwFor(step, frame, table.title, plus, table.isDeck);
      const total = natural + plus;
      const words = { roll, modifier: showSigned(plus), total: showNumber(total) };
      const detail = plus ? say("{roll}, {modifier} makes {total}", words) : roll;
      if (table.isDeck) this.note("roll", table.title, escaped(say("a card is drawn")), { shown: "✓" });
      else this.note("roll", table.title, escaped(detail), { shown: words.total });
      const landed = this.frameFrom(frame);
      landed.held.set(this.rules.total, total);
      const { rows, more, again } = this.land(table, natural, total, landed);
      const extras = more ? Math.floor((total - more.from) / more.every) : 0;
      if (!rows.length) throw new Stop(say("nothing on the table covers {total}", words));
      if (extras > LIMITS.repeats) throw new Stop(say("{total} is too far past the end of the table", words));
      for (const row of rows) {
        this.apply(this.rules.rows[row], landed);
        for (let extra = 0; extra < extras && row === more.after; extra += 1) this.run(more.steps, landed);
      }
      if (again === null) return;
      plus += again;
    }
  }

  /** The build has settled what each landing holds, and the order in which they are tried. */
  land({ firstFits, edges, landings }, natural, total, frame) {
    const first = firstFits.find((fit) => (fit.test && this.holds(fit.test, frame)) || inBand(fit.natural, natural));
    return first?.landing ?? landings[edges.filter((edge) => edge <= total).length];
  }

  apply(row, frame) {
    const text = sentenceOf(this.rules, row.text, frame);
    const cellTexts = row.card?.cells?.map((cell) => sentenceOf(this.rules, cell.text, frame));
    if (row.card) this.rows.push({ ...row, text, cellTexts, attack: this.attack });
    this.note("row", row.label, text);
    this.run(row.steps, frame);
  }
}
