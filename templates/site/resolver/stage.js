// What a walk looks like: the question that it waits on or its outcome, and its steps.

const MOST_KEYS = 36;
const FIGURE = "\ufdd1"; // marks where a sentence's number goes, so that it can be set in bold

const notice = (text) => element("p", { className: "resolver-notice" }, text);

function stepItems(lines) {
  return lines.map(({ kind, label, detail, shown }) => {
    const item = element("li", { "data-kind": kind });
    if (kind === "attack") return Object.assign(item, { innerHTML: label || escaped(say("Extra attack")) });
    const badge = element("span", { className: "resolver-badge", "aria-hidden": "true" }, shown);
    const words = element("span", {}, fromHtml("resolver-label", label), " ", fromHtml("resolver-detail", detail));
    item.append(badge, words);
    return item;
  });
}

function outcomeOf(walk) {
  if (walk.stop !== undefined) return [notice(say("The rules stop here: {reason}.", { reason: walk.stop }))];
  const extra = walk.lines.findIndex((line) => line.kind === "attack");
  const first = walk.lines.slice(0, extra < 0 ? undefined : extra);
  const last = (kind) => first.findLast((line) => line.kind === kind);
  const headline = last("mark")?.label ?? (walk.rows.length ? "" : last("say")?.detail);
  const figure = (number, sentence) => {
    const [before, after] = sentence.split(FIGURE);
    return element("span", { className: "resolver-figure" }, before, after !== undefined && element("b", {}, number), after);
  };
  const words = { count: FIGURE, parts: walk.damages.join(" + ") };
  const dealt =
    walk.damages.length > 1
      ? sayCount("{count} damage ({parts})", "{count} damage ({parts})", walk.damage, words)
      : sayCount("{count} damage", "{count} damage", walk.damage, words);
  const isHurt = walk.lines.some((line) => line.kind === "damage");
  const roll = last("roll");
  const verdict = element(
    "p",
    { className: "resolver-verdict" },
    isHurt && figure(showNumber(walk.damage), dealt),
    !isHurt && !headline && roll && figure(roll.shown, say("{total} rolled", { total: FIGURE })),
    " ",
    headline && fromHtml(last("mark") ? "resolver-mark" : "resolver-headline", headline)
  );
  return [verdict, ...walk.rows.map(rowCard)];
}

/** A link to the row, where the page shows it. */
function rowCard(row) {
  const label = fromHtml("", row.label);
  const isShown = row.anchor && document.getElementById(row.anchor);
  const key = element(isShown ? "a" : "span", { className: "resolver-key" }, label);
  if (isShown) Object.assign(key, { href: `#${row.anchor}`, title: say("Show this row in the table") });
  return element("p", { className: "resolver-row" }, row.label && key, " ", withDiceButtons(fromHtml("", row.text), row.dice));
}

/** Each of the dice in a row's words becomes a button, in the order that the build found them. */
function withDiceButtons(words, found) {
  const walker = document.createTreeWalker(words, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) if (!walker.currentNode.parentElement.closest("a")) texts.push(walker.currentNode);
  for (const [written, dice] of found) {
    const alone = new RegExp(`(?<!\\w)${written.replace(/[*+(){}]/g, "\\$&")}(?![a-z\\d])`, "i");
    const at = texts.findIndex((text) => alone.test(text.data));
    if (at < 0) continue;
    const match = texts[at].splitText(texts[at].data.search(alone));
    texts.splice(0, at + 1, match.splitText(written.length));
    match.replaceWith(diceButton(written, dice));
  }
  return words;
}

function diceButton(written, dice) {
  const result = element("b", { "aria-live": "polite" });
  const roll = () => {
    const faces = [];
    const total = throwDice(dice, (pool) => faces[faces.push(randomFace(pool)) - 1]);
    result.textContent = ` = ${showNumber(total)}`;
    made.title = throwInWords(dice, faces, total);
  };
  const made = button("resolver-dice", roll, written, result);
  made.title = say("Roll {dice}", { dice: showDice(dice) });
  return made;
}

/** What the last die led to, since the steps may be below the edge of a phone's screen. */
function recapOf(lines) {
  const steps = lines.filter((line) => line.kind !== "attack");
  const since = steps.slice(steps.findLastIndex((line) => line.kind === "roll") + 1);
  const mark = since.findLast((line) => line.kind === "mark");
  const parts = since
    .filter((line) => [mark, since.at(-1)].includes(line) || ["row", "damage"].includes(line.kind))
    .map(({ kind, label, detail, amount, shown }) => {
      if (kind === "damage") {
        return `<b>${escaped(sayCount("{count} damage", "{count} damage", amount, { count: shown }))}</b>`;
      }
      return kind === "mark" ? `<b>${label}</b>` : kind === "set" ? `${label} ${detail}` : detail || label;
    });
  return parts.length ? [element("p", { className: "resolver-recap" }, fromHtml("", parts.join(" · ")))] : [];
}

/** `answer(value)` is called with the face, result or option. */
function questionOf(question, answer) {
  if (question.kind === "choice") {
    const options = question.step.options.filter(([key]) => question.options?.includes(key) ?? true);
    const buttons = options.map(([key, words]) => button("button quiet", () => answer(key), fromHtml("", words)));
    return [asking(question.step.label, ""), element("div", { className: "resolver-options" }, ...buttons)];
  }
  const { pool, label, dice, plus } = question;
  const numbers = pool ? facesOf(pool) : question.options;
  const rolled = escaped(plus ? `${showDice(dice, true)} ${showSigned(plus)}` : showDice(dice));
  const read = (typed) => (pool ? faceTyped(pool, typed) : numbers.find((number) => number === typed));
  const entry = numbers.length <= MOST_KEYS ? keypad(numbers, answer) : numberEntry(numbers, read, answer);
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

function keypad(numbers, answer) {
  const keys = numbers.map((number) => button("", () => answer(number), showNumber(number)));
  const across = keys.length <= 6 ? keys.length : ([5, 6, 4].find((size) => keys.length % size === 0) ?? 5);
  return element("div", { className: "resolver-keys", "data-across": across }, ...keys);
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
  return element("form", { className: "resolver-entry", onsubmit }, box, submit, refusal);
}
