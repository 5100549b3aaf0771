// A row of a table as its card, in whose words dice can be tapped.

const LONGEST_NAME = 40;
const SEVERITIES = 4;

/** `page` is the address of the page that shows the table, if that is not this one. */
function cardOf(row, rules, page = "") {
  const { title, name, icon, severity, cells } = row.card;
  const unrolled = [...row.dice];
  const emblem = (at) => isNumber(at) && fromHtml("resolver-emblem", rules.icons[at]);
  const cellOf = (cell, html) => {
    const words = withDiceButtons(fromHtml("", html), unrolled);
    const lead = leadOf(words);
    const heading = cell.heading && element("p", { className: "resolver-heading" }, fromHtml("", cell.heading), pipsOf(cell.severity));
    const text = words.textContent.trim() && element("p", { className: "resolver-text" }, words);
    return element("div", { className: "resolver-cell" }, emblem(cell.icon), element("div", {}, heading, lead, text));
  };
  const isLinked = page || document.getElementById(row.anchor);
  const key = element(isLinked ? "a" : "span", { className: "resolver-key" }, fromHtml("", row.label));
  if (isLinked) Object.assign(key, { href: `${page}#${row.anchor}`, title: say("Show this row in the table") });
  const body = element(
    "div",
    { className: "resolver-cells" },
    name && element("p", { className: "resolver-name" }, fromHtml("", name)),
    ...(cells ? cells.map((cell, at) => cellOf(cell, row.cellTexts[at])) : [cellOf({}, row.text)])
  );
  return element(
    "div",
    { className: "resolver-row" },
    element("div", { className: "resolver-band" }, row.label && key, fromHtml("resolver-title", title), pipsOf(severity)),
    element("div", { className: "resolver-face" }, emblem(icon), body)
  );
}

function pipsOf(severity) {
  if (!severity) return null;
  const pips = Array.from({ length: SEVERITIES }, (_, at) => element("i", { className: at < severity.level ? "lit" : "" }));
  return element("span", { className: "resolver-pips" }, ...pips, severity.word);
}

/** Bold words that open a text are taken out as its name, unless a sentence runs on from them. */
function leadOf(words) {
  const [bold, rest] = words.childNodes;
  if (bold?.nodeName !== "STRONG" || bold.children.length || bold.textContent.length > LONGEST_NAME) return null;
  if (rest && !(rest instanceof Text && /^[.:]?(\s+(?![\s\p{Ll}])|$)/u.test(rest.data))) return null;
  if (rest) rest.data = rest.data.replace(/^[.:]?\s*/, "");
  bold.remove();
  return element("p", { className: "resolver-name" }, bold.textContent.replace(/[.:]$/, ""));
}

/** Each of the dice in these words becomes a button, and is taken from `unrolled`, which is in the words' order. */
function withDiceButtons(words, unrolled) {
  const walker = document.createTreeWalker(words, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) if (!walker.currentNode.parentElement.closest("a")) texts.push(walker.currentNode);
  for (const found of [...unrolled]) {
    const [written, dice] = found;
    const alone = new RegExp(`(?<!\\w)${written.replace(/[*+(){}]/g, "\\$&")}(?![a-z\\d]|[-+*]\\d)`, "i");
    const at = texts.findIndex((text) => alone.test(text.data));
    if (at < 0) continue;
    const match = texts[at].splitText(texts[at].data.search(alone));
    texts.splice(0, at + 1, match.splitText(written.length));
    match.replaceWith(diceButton(written, dice));
    unrolled.splice(unrolled.indexOf(found), 1);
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
