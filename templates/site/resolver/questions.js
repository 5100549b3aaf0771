// The questions that a walk waits on: a die, a result, a choice, or whether to attack again.

const MOST_KEYS = 36;

/** The keys for a roll that has been made, each as `[text, results]`. */
function resultKeys({ dice, groups }) {
  const ends = (results) => [...new Set([results[0], results.at(-1)])].map(showNumber);
  return groups.map((results) => [areEndless(dice, results) ? `${ends(results)[0]}+` : ends(results).join("–"), results]);
}

/** `answer(value)` is called with the face, the results that end alike, or the option. */
function questionOf(question, answer) {
  if (question.kind === "choice") {
    const options = question.step.options.filter(([key]) => question.options?.includes(key) ?? true);
    const buttons = options.map(([key, words]) => button("button quiet", () => answer(key), fromHtml("", words)));
    return [asking(question.step.label, ""), element("div", { className: "resolver-options" }, ...buttons)];
  }
  const { pool, label, dice, plus } = question;
  const numbers = pool ? facesOf(pool) : question.options;
  const keys = pool ? numbers.map((face) => [showNumber(face), face]) : resultKeys(question);
  const rolled = escaped(plus ? `${showDice(dice, true)} ${showSigned(plus)}` : showDice(dice));
  const read = (typed) => (pool ? faceTyped(pool, typed) : numbers.includes(typed) ? [typed] : undefined);
  const entry = keys.length <= MOST_KEYS ? keypad(keys, answer) : numberEntry(numbers, read, answer);
  return [asking(`${label} <small>${rolled}</small>`, promptFor(question)), entry];
}

function promptFor({ pool, why, faces }) {
  if (!pool) return say("What did you roll?");
  const words = { die: showDie(pool), ordinal: why, total: pool.count, faces: showNumbers(faces) };
  if (why === "explodes") return say("What does the {die} (it explodes) show, after {faces}?", words);
  if (why === "reroll") return say("What does the {die} (reroll) show, after {faces}?", words);
  if (pool.count === 1 && !faces.length) return say("What does the {die} show?", words);
  if (pool.count === 1) return say("What does the {die} show, after {faces}?", words);
  if (!faces.length) return say("What does the {die} ({ordinal} of {total}) show?", words);
  return say("What does the {die} ({ordinal} of {total}) show, after {faces}?", words);
}

function asking(html, prompt) {
  return element("p", { className: "resolver-ask" }, fromHtml("resolver-headline", html), " ", prompt);
}

/** Each key is `[text, answer]`. */
function keypad(keys, answer) {
  const sizes = keys.some(([text]) => text.length > 4) ? [4, 3] : [5, 6, 4];
  const across = keys.length <= Math.max(...sizes) ? keys.length : (sizes.find((size) => keys.length % size === 0) ?? sizes[0]);
  const buttons = keys.map(([text, value]) => button("", () => answer(value), text));
  return element("div", { className: "resolver-keys", "data-across": across }, ...buttons);
}

function numberEntry(numbers, read, answer) {
  const ends = { least: showNumber(numbers[0]), most: showNumber(numbers.at(-1)) };
  const placeholder = say("{least} to {most}", ends);
  const box = element("input", { type: "text", inputMode: "numeric", autocomplete: "off", placeholder });
  box.setAttribute("aria-label", say("The number rolled, {least} to {most}", ends));
  const refusal = element("p", { className: "resolver-refusal", role: "alert" });
  const onsubmit = (event) => {
    event.preventDefault();
    const number = read(wholeNumber(box.value));
    if (number !== undefined) return answer(number);
    refusal.textContent = say("That is not one of the results here, which run from {least} to {most}.", ends);
    return box.select();
  };
  const submit = element("button", { className: "button" }, say("button|Enter"));
  return element("form", { className: "resolver-entry", onsubmit }, box, numbers[0] < 0 && signKey(box), submit, refusal);
}

/** `answer({ choices, isRolling })` takes the attack, and `answer(null)` declines it. */
function offerOf(step, rules, last, isRolling, answer) {
  const choices = new Map(last);
  const refusal = element("p", { className: "resolver-refusal", role: "alert" });
  let isMended = false;
  const changed = (complaint = "") => {
    refusal.textContent = complaint;
    isMended = Boolean(complaint);
    for (const control of controls) control.update();
  };
  const field = defenseField(rules);
  const controls = [
    pickerControl(rules, choices, changed, "target", "_resolver-next"),
    field && fieldControl(rules, choices, changed, field, "_resolver-next"),
  ].filter(Boolean);
  changed();
  const take = (isRolling) => () => {
    commitTyping();
    // A number that had to be mended is seen before it is used.
    if (!isMended) answer({ choices, isRolling });
    isMended = false;
  };
  return element(
    "div",
    { className: "resolver-offer" },
    asking(escaped(step.isNextAttack ? say("Next attack") : say("Extra attack")), ""),
    layOut(element("div", { className: "resolver-side" }), controls),
    element(
      "div",
      { className: "resolver-options" },
      button(isRolling ? "button" : "button quiet", take(true), say("button|Roll")),
      button(isRolling ? "button quiet" : "button", take(false), say("Enter my dice")),
      button("button quiet", () => answer(null), say("of an extra attack|Decline"))
    ),
    refusal
  );
}
