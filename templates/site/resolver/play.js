// One attack or draw in progress: the answers given so far, and the walk that they lead to.

class Play {
  constructor(section) {
    for (const part of ["stage", "steps", "spoken"]) this[part] = section.querySelector(`.resolver-${part}`);
  }

  /**
   * Whatever was rolled for other rules or another attacker no longer holds. `page` shows the tables, if
   * this one does not, and `done` is the button that closes a result.
   */
  prepare(rules, choices, { pile, page, done } = {}) {
    Object.assign(this, { rules, choices: new Map(choices), pile, page, done });
    this.show([], [], []);
  }

  /**
   * With `isCrit`, the walk starts from a crit, and `first` may answer its first question. With `isRolling`,
   * the page throws the dice.
   */
  begin({ isCrit, isRolling, first }) {
    const { rules } = this;
    this.given = givenBy(rules, this.choices);
    this.ways = isCrit ? waysToCrit(rules, this.given) : null;
    this.skip = isCrit && isRolling && !this.ways ? rules.skip : null;
    // The dice that made a crit are the reader's own, so the page never throws those.
    this.isRolling = isRolling && !(isCrit && !this.ways && !this.skip);
    this.answers = first ? [first] : [];
    this.turns = []; // how many answers there were before each thing that the reader did
    this.cards = new Map(); // so that dice rolled on a card keep their result
    const draw = () => {
      this.answers = [];
      return this.walk().rows[0]?.id;
    };
    this.isShuffled = isRolling && this.pile?.take(draw);
    if (this.ways?.length === 0) this.show([notice(say("Under these rules, this attack cannot crit.")), this.done], [], []);
    else this.advance();
  }

  walk() {
    const { rules, given, ways } = this;
    let used = 0;
    const next = (question) => {
      if (used === this.answers.length) {
        // A deck has no die for the reader to enter, so its card is always drawn here.
        if (!((this.isRolling || question.isDraw) && question.pool)) throw new Pause(question);
        this.answers.push(randomFace(question.pool));
      }
      return this.answers[used++];
    };
    const player = {
      face: (pool, prompt) => next({ kind: "face", pool, ...prompt }),
      choose: (step) => next({ kind: "choice", step }),
      pick: next,
      facing: facingIn(rules, this.choices),
      attack: (step) => {
        const choices = next({ kind: "attack", step })?.choices;
        return choices && { given: givenBy(rules, choices), facing: facingIn(rules, choices) };
      },
    };
    return (ways ? new CritWalk(rules, given, player, ways) : new Walk(rules, given, player)).finish(this.skip?.start);
  }

  advance() {
    const walk = this.walk();
    const { question } = walk;
    const turn = (act) => {
      this.turns.push([this.answers.length, this.isRolling]);
      act();
      this.advance();
      this.reveal(true);
    };
    const answer = (value) =>
      turn(() => {
        this.answers.push(value);
        this.isRolling = value?.isRolling ?? this.isRolling;
      });
    const tools = [
      this.turns.length && button("resolver-link", () => this.undo(), say("Undo")),
      question?.pool && button("button", () => turn(() => (this.isRolling = true)), say("Roll the rest for me")),
      !question && this.done,
    ].filter(Boolean);
    const toolbar = tools.length && element("div", { className: "resolver-tools" }, ...tools);
    const isAsking = question && question.kind !== "attack";
    const parts = isAsking ? [recapOf(walk), ...questionOf(question, answer)] : this.outcome(walk, answer);
    this.show([...parts, toolbar], walk.lines, walk.rows);
  }

  /** The offer of another attack stays in view, above the cards of any attack before the last. */
  outcome(walk, answer) {
    if (walk.stop !== undefined) return [notice(say("The rules stop here: {reason}.", { reason: walk.stop }))];
    const cards = walk.rows.map((row, at) => {
      const key = `${at} ${row.anchor} ${row.text}`;
      if (!this.cards.has(key)) this.cards.set(key, cardOf(row, this.rules, this.page));
      return this.cards.get(key);
    });
    const earlier = walk.question ? walk.rows.filter((row) => row.attack < walk.attacks.length - 1).length : 0;
    const last = this.answers.findLast((each) => each?.choices)?.choices ?? this.choices;
    return [
      this.isShuffled && notice(say("No cards were left, so they have been shuffled.")),
      verdictOf(walk),
      this.skip?.passesDamage && notice(say("Add the damage from your own dice.")),
      attacksOf(walk),
      ...cards.slice(earlier),
      effectsOf(walk),
      walk.question && offerOf(walk.question.step, this.rules, last, this.isRolling, answer),
      ...cards.slice(0, earlier),
    ];
  }

  undo() {
    [this.answers.length, this.isRolling] = this.turns.pop();
    this.advance();
    this.reveal(true);
  }

  show(parts, lines, rows) {
    this.stage.replaceChildren(...parts.filter(Boolean));
    this.spoken.textContent = [...this.stage.querySelectorAll("p")].map((part) => part.textContent.trim()).filter(Boolean).join(". ");
    this.steps.replaceChildren(...stepItems(lines));
    this.steps.hidden = !lines.length;
    for (const lit of document.querySelectorAll(".rolled")) lit.classList.remove("rolled");
    for (const { anchor } of rows) document.getElementById(anchor)?.classList.add("rolled");
  }

  /** The button that was pressed may be gone, so focus moves to what replaced it. */
  reveal(takesFocus) {
    if (takesFocus) (this.stage.querySelector(".resolver-entry input") ?? this.stage).focus({ preventScroll: true });
    this.stage.scrollIntoView({ block: "nearest" });
  }
}
