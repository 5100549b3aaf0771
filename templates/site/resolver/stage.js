// What a walk looks like: the question that it waits on or its outcome, and its steps.

const MOST_KEYS = 36;
const BEYOND = "This roll has gone past the cases worked out for this page. Finish it by hand from the steps below.";

const notice = (text) => element("p", { className: "resolver-notice" }, text);

function stepItems(lines) {
  return lines.map(({ kind, label, detail, shown }) => {
    const item = element("li", { "data-kind": kind });
    if (kind === "attack") return Object.assign(item, { textContent: "Extra attack" });
    const badge = element("span", { className: "resolver-badge", "aria-hidden": "true" }, shown);
    const words = element("span", {}, fromHtml("resolver-label", label), " ", fromHtml("resolver-detail", detail));
    item.append(badge, words);
    return item;
  });
}

function outcomeOf(rules, walk) {
  if (walk.stop !== undefined) return [notice(walk.stop ? `The rules stop here: ${walk.stop}.` : BEYOND)];
  const extra = walk.lines.findIndex((line) => line.kind === "attack");
  const first = walk.lines.slice(0, extra < 0 ? undefined : extra);
  const last = (kind) => first.findLast((line) => line.kind === kind);
  const headline = last("mark")?.label ?? (walk.rows.length ? "" : last("say")?.detail);
  const split = walk.damages.length > 1 ? ` (${walk.damages.join(" + ")})` : "";
  const figure = (number, words) =>
    element("span", { className: "resolver-figure" }, element("b", {}, number), ` ${words}`);
  const isHurt = walk.lines.some((line) => line.kind === "damage");
  const roll = last("roll");
  const verdict = element(
    "p",
    { className: "resolver-verdict" },
    isHurt && figure(showNumber(walk.damage), `damage${split}`),
    !isHurt && !headline && roll && figure(roll.shown, "rolled"),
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
  if (isShown) Object.assign(key, { href: `#${row.anchor}`, title: "Show this row in the table" });
  return element("p", { className: "resolver-row" }, key, " ", fromHtml("", row.text));
}

/** What the last die led to, since the steps may be below the edge of a phone's screen. */
function recapOf(lines) {
  const told = lines.filter((line) => line.kind !== "attack");
  const since = told.slice(told.findLastIndex((line) => line.kind === "roll") + 1);
  const mark = since.findLast((line) => line.kind === "mark");
  const parts = since
    .filter((line) => [mark, since.at(-1)].includes(line) || ["row", "damage"].includes(line.kind))
    .map(({ kind, label, detail, shown }) => {
      if (kind === "damage") return `<b>${shown} damage</b>`;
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
  const { pool, label, dice, plus, why, faces = [] } = question;
  const numbers = pool ? facesOf(pool) : question.options;
  const rolled = plus ? `${dice} ${showSigned(plus)}` : dice;
  const sofar = faces.length ? `, after ${faces.map(showNumber).join(", ")}` : "";
  const prompt = pool ? `What does the d${pool.die}${why && ` (${why})`} show${sofar}?` : "What did you roll?";
  const read = (typed) => (pool ? faceTyped(pool, typed) : numbers.find((number) => number === typed));
  const entry = numbers.length <= MOST_KEYS ? keypad(numbers, answer) : numberEntry(numbers, read, answer);
  return [asking(`${label} <small>${rolled}</small>`, prompt), entry];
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
  const range = `${showNumber(numbers[0])} to ${showNumber(numbers.at(-1))}`;
  const box = element("input", { type: "text", inputMode: "numeric", autocomplete: "off", placeholder: range });
  box.setAttribute("aria-label", `The number rolled, ${range}`);
  const refusal = element("p", { className: "resolver-refusal", role: "alert" });
  const onsubmit = (event) => {
    event.preventDefault();
    const number = read(wholeNumber(box.value));
    if (number !== undefined) return answer(number);
    refusal.textContent = `That is not one of the results here, which run from ${range}.`;
    return box.select();
  };
  const submit = element("button", { className: "button" }, "Enter");
  return element("form", { className: "resolver-entry", onsubmit }, box, submit, refusal);
}
