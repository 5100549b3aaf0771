// One attack in progress: the answers given so far, and the walk that they lead to.

class Play {
  constructor(section) {
    this.stage = section.querySelector(".resolver-stage");
    this.steps = section.querySelector(".resolver-steps");
    this.spoken = section.querySelector(".resolver-spoken");
  }

  /** Whatever was rolled for other rules or another attacker no longer holds. */
  prepare(rules, given) {
    Object.assign(this, { rules, given });
    this.show([], [], []);
  }

  /** `how` is "roll", "enter" or "crit". */
  begin(how) {
    this.ways = how === "crit" ? waysToCrit(this.rules, this.given) : null;
    this.answers = [];
    this.turns = []; // how many answers there were before each thing that the reader did
    this.isRolling = how === "roll";
    if (this.ways?.length === 0) this.show([notice(say("Under these rules, this attack cannot crit."))], [], []);
    else this.advance();
    this.reveal(!this.isRolling);
  }

  walk() {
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
    };
    const { rules, given, ways } = this;
    return (ways ? new CritWalk(rules, given, player, ways) : new Walk(rules, given, player)).finish();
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
    const shown = question
      ? [...recapOf(walk.lines), ...questionOf(question, (answer) => turn(() => this.answers.push(answer)))]
      : outcomeOf(walk);
    const rollOn = () => turn(() => (this.isRolling = true));
    const tools = [
      this.turns.length && button("resolver-link", () => this.undo(), say("Undo")),
      question?.pool && button("button", rollOn, say("Roll the rest for me")),
    ].filter(Boolean);
    const toolbar = tools.length ? [element("div", { className: "resolver-tools" }, ...tools)] : [];
    this.show([...shown, ...toolbar], walk.lines, walk.rows);
  }

  undo() {
    [this.answers.length, this.isRolling] = this.turns.pop();
    this.advance();
    this.reveal(true);
  }

  show(parts, lines, rows) {
    this.stage.replaceChildren(...parts);
    const sentences = parts.filter((part) => part.matches("p")).map((part) => part.textContent);
    this.spoken.textContent = sentences.join(". ");
    this.steps.replaceChildren(...stepItems(lines));
    this.steps.hidden = !lines.length;
    for (const lit of document.querySelectorAll(".rolled")) lit.classList.remove("rolled");
    for (const { anchor } of rows) document.getElementById(anchor)?.classList.add("rolled");
  }

  /** The button that was pressed may be gone, so focus moves to what replaced it. */
  reveal(takesFocus) {
    if (takesFocus) (this.stage.querySelector("input") ?? this.stage).focus({ preventScroll: true });
    this.stage.scrollIntoView({ block: "nearest" });
  }
}
