// "I rolled a crit": finds the rolls that lead to the goal, and asks only for those that still matter.

const MOST_SCOUTS = 20000;
const MOST_NAMED_RESULTS = 8;
const MOST_ANSWERS = 8; // a loop before the goal is followed no further

/** A walk whose rolls and choices up to the goal are settled by `settle(question)`, with no dice thrown. */
class WalkToCrit extends Walk {
  isSeeking = true;

  take(step, frame) {
    if (step.goal && this.isSeeking) this.arrive(step, frame);
    return super.take(step, frame);
  }

  arrive() {
    this.isSeeking = false;
  }

  throwFor(step, frame, label, plus) {
    const dice = this.diceOf(step, frame);
    if (!this.isSeeking || isNumber(dice) || !step.leads) return super.throwFor(step, frame, label, plus);
    const results = this.settle({ kind: "result", label, dice, options: resultsOf(dice) });
    this.isVague ||= results.length > 1;
    return [results[0], rollsAnyOf(dice, inOrder(results)), results.length > 1 ? "✓" : undefined];
  }

  /** No one number stands for a hand, so with one on the way, every die is asked for. */
  throwHand(step, handful) {
    if (this.isSeeking && step.leads) this.settle({ kind: "result", options: null });
    return super.throwHand(step, handful);
  }

  chooseFor(step) {
    if (!this.isSeeking || !step.leads) return super.chooseFor(step);
    return this.settle({ kind: "choice", step, options: step.options.map(([key]) => key) })[0];
  }
}

const inOrder = (numbers) => [...numbers].sort((a, b) => a - b);

/** Explosions are followed only so far, so the last result that is listed stands for all above it. */
const areEndless = (dice, results) => spanOf(dice)[1] === Infinity && results.at(-1) === resultsOf(dice).at(-1);

function rollsAnyOf(rolled, results) {
  const dice = showDice(rolled, true);
  if (areEndless(rolled, results)) {
    return say("{dice} rolls {faces}", { dice, faces: say("dice|{face} or more", { face: showNumber(results[0]) }) });
  }
  const hasNoGaps = results.at(-1) - results[0] === results.length - 1;
  const isRun = results.length > (hasNoGaps ? 2 : MOST_NAMED_RESULTS);
  const shown = results.map(showNumber);
  if (isRun) return say("{dice} rolls any of {first} to {last}", { dice, first: shown[0], last: shown.at(-1) });
  const faces = shown.reduce((first, second) => say("{first} or {second}", { first, second }));
  return say("{dice} rolls {faces}", { dice, faces });
}

/** Follows some answers as far as they go: to the goal, to the next question, or to a dead end. */
class Scout extends WalkToCrit {
  constructor(rules, given, answers) {
    super(rules, given, {});
    Object.assign(this, { answers, used: 0, calls: [], story: [] });
  }

  take(step, frame) {
    if (!step.leads) {
      // This rule cannot reach the goal, though the one that called it may. What it does may still differ.
      this.story.push(this.rules.steps.indexOf(step), [...frame.held]);
      return undefined;
    }
    if (step.verb === "do" && step.rule === 0) return step.next;
    this.story.push(this.rules.steps.indexOf(step));
    this.calls.push([step, frame]);
    const next = super.take(step, frame);
    this.calls.pop();
    return next;
  }

  arrive() {
    const kept = this.calls.map(([step, frame]) => step.keeps.map((name) => frame.held.get(name)));
    throw new Pause({ kind: "goal", story: JSON.stringify([this.story, kept]) });
  }

  settle(question) {
    if (this.used === this.answers.length) throw new Pause(question);
    const answer = this.answers[this.used++];
    if (this.calls.at(-1)[0].verb !== "roll") this.story.push(answer);
    return [answer];
  }

  note(kind, label, detail) {
    super.note(kind, label, detail);
    if (kind !== "roll" && kind !== "set") this.story.push(detail);
  }

  damageStep(step, frame) {
    this.story.push(this.value(step.dice, frame));
  }
}

/** Each list of answers that reaches the goal, with all that it leaves behind. Null if that is not certain. */
function waysToCrit(rules, given, mostScouts = MOST_SCOUTS) {
  const ways = [];
  const waiting = [[]];
  let hasStopped = false;
  for (const answers of waiting) {
    const { question, stop } = new Scout(rules, given, answers).finish();
    hasStopped ||= stop !== undefined;
    if (question?.kind === "goal") ways.push({ answers, story: question.story });
    else if (question && answers.length === MOST_ANSWERS) hasStopped = true;
    else if (question && waiting.length + (question.options?.length ?? Infinity) > mostScouts) return null;
    else if (question) waiting.push(...question.options.map((option) => [...answers, option]));
  }
  return hasStopped && !ways.length ? null : ways;
}

/** The player also answers `pick(question)`, when the ways that are left end differently. */
class CritWalk extends WalkToCrit {
  constructor(rules, given, player, ways) {
    super(rules, given, player);
    Object.assign(this, { ways, settled: 0 });
  }

  // Scouts passed over damage, and what cannot lead to the goal, so there the dice are thrown as usual.
  take(step, frame) {
    const wasPassed = step.verb === "damage" || (step.verb === "do" && (!step.leads || step.rule === 0));
    if (!this.isSeeking || !wasPassed) return super.take(step, frame);
    this.isSeeking = false;
    const next = super.take(step, frame);
    this.isSeeking = true;
    return next;
  }

  /** The first of the answers is the one that the walk goes on with. */
  settle(question) {
    const at = this.settled++;
    const endings = new Map();
    for (const { answers, story } of this.ways) {
      endings.set(answers[at], `${endings.get(answers[at]) ?? ""}${JSON.stringify(answers.slice(at + 1))}${story}`);
    }
    const options = [...endings.keys()];
    // Where every way ends alike, no roll needs to be known, even if one roll limits what another can have been.
    if (this.ways.every(({ story }) => story === this.ways[0].story)) return options;
    const alike = new Set(endings.values()).size === 1 ? options : this.ask({ ...question, options }, endings);
    this.ways = this.ways.filter(({ answers }) => answers[at] === alike[0]);
    return alike;
  }

  /** Neighbouring results that end alike are offered as one. */
  ask(question, endings) {
    if (question.kind === "choice") return [this.player.pick(question)];
    const [options, groups] = [inOrder(question.options), []];
    options.forEach((result, at) => {
      if (at && endings.get(result) === endings.get(options[at - 1])) groups.at(-1).push(result);
      else groups.push([result]);
    });
    return this.player.pick({ ...question, options, groups });
  }

  note(kind, ...line) {
    // A figure that rests on a roll that was never given would be made up.
    if (!(kind === "set" && this.isVague && this.isSeeking)) super.note(kind, ...line);
  }
}
