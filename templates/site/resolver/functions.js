// The operators and functions of the rules language. This mirrors the engine's `rules/language/functions.py`.

const arithmetic = (operator) => (first, second) => {
  const [left, right] = [totalled(first), totalled(second)];
  if (isWhole(left) && isWhole(right)) return withinLimit(BETWEEN_NUMBERS[operator](Number(left), Number(right)));
  if (!isDice(left) && !isDice(right)) return onAmounts(operator, left, right);
  const dice = combineDice(operator, rollable(left), rollable(right));
  spanOf(dice).filter(Number.isFinite).forEach(withinLimit);
  return dice;
};

function withinLimit(number) {
  if (Math.abs(number) <= LIMITS.number) return number;
  throw new Stop(say("this number grows past the limit of {limit}", { limit: showNumber(LIMITS.number) }));
}

function onAmounts(operator, left, right) {
  const amount = betweenAmounts(operator, amountOf(left), amountOf(right));
  // A chance times an amount of damage is damage, however small.
  const isScaled = [left, right].every((side) => side.isChance || isNumber(side));
  const keepsKind = operator === "*" ? isScaled : operator !== "/";
  const isInRange = orderOf(amount, fraction(0)) >= 0 && orderOf(amount, fraction(1)) <= 0;
  return keepsKind && (left.isChance || right.isChance) && isInRange ? { ...amount, isChance: true } : amount;
}

const order = (left, right) =>
  (isWhole(left) && isWhole(right) ? left - right : orderOf(amountOf(left), amountOf(right)));

function isEqual(left, right) {
  if (isWord(left) && isWord(right)) return left.word === right.word;
  return Array.isArray(left) && Array.isArray(right) ? isSame(left, right) : order(left, right) === 0;
}

function hasTag(tags, tag) {
  if (Array.isArray(tags)) return tags.includes(tag);
  throw new Stop(say("a list of tags is needed here, not {value}", { value: showValue(tags) }));
}

function endOf(dice, side) {
  const end = spanOf(rollable(dice))[side];
  if (Number.isFinite(end)) return end;
  throw new Stop(say("{dice} explodes, so its rolls have no end", { dice: showDice(dice) }));
}

const folded = (word) => word.toLowerCase().replace(/[ _-]+/g, " ");

function lookUp({ id, sides, cells }, ...keys) {
  const [row, column = 0] = sides.map(({ labels, bands }, at) =>
    isWord(keys[at])
      ? labels.map(folded).indexOf(folded(keys[at].word))
      : bands.findIndex((band) => inBand(band, whole(keys[at])))
  );
  if (row >= 0 && column >= 0) return cells[row][column];
  const asked = keys.map(showValue).join(", ");
  throw new Stop(say("nothing in {lookup} covers {asked}", { lookup: id, asked }));
}

function joinReasons(...lines) {
  const joined = (part) => lines.filter((line) => line.word).map((line) => line[part]).join("; ");
  return joined("word") ? { word: joined("word"), html: joined("html") } : worded(() => say("no line applies"));
}

const lastDigit = (number) => ((number % 10) + 10) % 10;

function reversed(roll) {
  if (roll < 1 || roll > 100) cannotTake(roll);
  return lastDigit(roll) * 10 + lastDigit(Math.floor(roll / 10)) || 100;
}

function floorOf(top, bottom = 1) {
  const quotient = arithmetic("/")(top, bottom);
  if (!isAmount(quotient)) return quotient;
  const [over, under] = partsOf(quotient);
  return Number(over / under) - (over % under < 0n);
}

function ceilOf(top, bottom = 1) {
  if (isDice(top) && isWhole(bottom) && bottom > 0) return floorOf(arithmetic("+")(top, bottom - 1), bottom);
  return arithmetic("-")(0, floorOf(arithmetic("-")(0, top), bottom));
}

/** A test fails when the engine has a name that this table lacks. */
const FUNCTIONS = {
  "+": arithmetic("+"),
  "-": arithmetic("-"),
  "*": arithmetic("*"),
  "/": arithmetic("/"),
  "<": (left, right) => order(left, right) < 0,
  "<=": (left, right) => order(left, right) <= 0,
  ">": (left, right) => order(left, right) > 0,
  ">=": (left, right) => order(left, right) >= 0,
  is: isEqual,
  "is not": (left, right) => !isEqual(left, right),
  has: (tags, tag) => hasTag(tags, tag.word),
  not: (value) => !truth(value),
  min: (...values) => values.reduce(arithmetic("min")),
  max: (...values) => values.reduce(arithmetic("max")),
  lowest: (dice) => endOf(dice, 0),
  highest: (dice) => endOf(dice, 1),
  average: (dice) => averageOf(rollable(dice)),
  dice_of: (dice) => splitFlat(rollable(dice))[0],
  flat_of: (dice) => splitFlat(rollable(dice))[1],
  repeat: (dice, times) => repeatDice(rollable(dice), whole(times)),
  explode: (dice) => exploded(rollable(dice)),
  count: countFaces,
  reroll: rerollFaces,
  floor: floorOf,
  ceil: ceilOf,
  tens: (roll) => Math.floor(whole(roll) / 10),
  units: (roll) => lastDigit(whole(roll)),
  reverse: (roll) => reversed(whole(roll)),
  doubles: (roll) => lastDigit(Math.floor(whole(roll) / 10)) === lastDigit(whole(roll)),
  signed: (number) => wordOf(showSigned(whole(number))),
  die: (dice) => worded(() => showBare(rollable(dice))),
  percent: (chance) => worded(() => showPercent(amountOf(chance))),
  one_in: (chance) => worded(() => showOneIn(amountOf(chance))),
  "has any": (tags, wanted) => wanted.some((tag) => hasTag(tags, tag)),
  "add changes": (...changes) => changes.reduce((sum, change) => sum + change, 0),
  "join reasons": joinReasons,
  sized: sizedPool,
  "look up": lookUp,
};
