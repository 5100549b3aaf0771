// The kinds of value: a whole number, yes or no, a word `{ word, html }`, a list of tags, dice, a hand or an amount.

const isWhole = (value) => isNumber(value) || typeof value === "boolean";
const isWord = (value) => value.word !== undefined;
const isDice = (value) => Boolean(value.die || value.operator);
const isAmount = (value) => value.top !== undefined;

const wordOf = (text) => ({ word: text, html: escaped(text) });

/** Rules compare such a word in English, so that no result turns on the language. */
const worded = (write) => ({ word: inEnglish(write), html: escaped(write()) });

/** As plain text. */
function showValue(value) {
  if (typeof value === "boolean") return value ? say("yes") : say("no");
  if (Array.isArray(value)) return value.join(", ") || say("none");
  if (isWord(value)) return value.word;
  return isAmount(value) ? showAmount(value) : showDice(value.thrown ?? totalled(value));
}

const htmlOf = (value) => value.html ?? escaped(showValue(value));

const isSame = (left, right) => JSON.stringify(left) === JSON.stringify(right);

function whole(value) {
  if (isHand(value)) return totalled(value);
  const number = isWhole(value) ? Number(value) : value.bottom === "1" && !value.isChance ? Number(value.top) : NaN;
  if (Number.isSafeInteger(number)) return number;
  throw new Stop(say("a whole number is needed here, not {value}", { value: showValue(value) }));
}

const rollable = (value) => (isDice(value) ? value : whole(value));
const amountOf = (value) => (isAmount(value) ? value : fraction(whole(value)));

function truth(value) {
  if (typeof value === "boolean") return value;
  throw new Stop(say("a yes-or-no test is needed here, not {value}", { value: showValue(value) }));
}
