// Unrolled dice: how they are combined, written and thrown. This mirrors the engine's `rules/dice/`.
// Dice are a whole number, a pool of like dice, or a formula `{ operator, left, right }`.

/** The fields of the engine's pool that this file and `odds.js` follow. A test holds the two lists together. */
const POOL_FEATURES = ["count", "die", "keep", "keep_lowest", "reroll", "reroll_once", "explode"];

const BETWEEN_NUMBERS = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => {
    if (right === 0) throw new Stop(say("this divides by zero"));
    return Math.floor(left / right);
  },
  min: Math.min,
  max: Math.max,
};

const isNumber = (value) => typeof value === "number";
const isSum = (dice) => dice.operator === "+" || dice.operator === "-";
const inBand = (band, number) => Boolean(band) && (band.lo ?? number) <= number && number <= (band.hi ?? number);

const facesByDie = new Map();

function facesOf({ die, faces }) {
  const listed = ({ lo, hi }) => Array.from({ length: hi - lo + 1 }, (_, at) => lo + at);
  if (!facesByDie.has(die)) facesByDie.set(die, faces.flatMap(listed));
  return facesByDie.get(die);
}

/** The faces that can stand once rerolls are over. */
const standingFaces = (pool) =>
  pool.reroll && !pool.reroll_once ? facesOf(pool).filter((face) => !inBand(pool.reroll, face)) : facesOf(pool);

// Combining

const sizeOf = (dice) => (dice.operator ? 1 + sizeOf(dice.left) + sizeOf(dice.right) : 0);

function formula(operator, left, right) {
  const dice = { operator, left, right };
  if (sizeOf(dice) > LIMITS.parts) throw new Stop(say("these dice have too many parts"));
  return dice;
}

/** A formula in its plainest form, so that `1d8+1+2` prints as `1d8+3`. */
function combineDice(operator, left, right) {
  if (operator === "min" || operator === "max") {
    const [[leftLow, leftHigh], [rightLow, rightHigh]] = [spanOf(left), spanOf(right)];
    const [higher, lower] = leftLow >= rightHigh ? [left, right] : [right, left];
    const [kept, dropped] = operator === "max" ? [higher, lower] : [lower, higher];
    if ((leftLow >= rightHigh || rightLow >= leftHigh) && isNumber(dropped)) return kept;
  } else if (isSum({ operator }) && isNumber(right)) {
    const [rolled, before] = splitFlat(left);
    const flat = BETWEEN_NUMBERS[operator](before, right);
    if (isNumber(rolled)) return rolled + flat;
    return flat ? formula(flat > 0 ? "+" : "-", rolled, Math.abs(flat)) : rolled;
  } else if (right === 1) {
    return left;
  }
  return formula(operator, left, right);
}

/** The dice and the flat modifier: `1d8` and 3 for `1d8+3`. */
function splitFlat(dice) {
  if (isNumber(dice)) return [0, dice];
  if (!isSum(dice)) return [dice, 0];
  const [[left, leftFlat], [right, rightFlat]] = [splitFlat(dice.left), splitFlat(dice.right)];
  const flat = BETWEEN_NUMBERS[dice.operator](leftFlat, rightFlat);
  if (right === 0) return [left, flat];
  return [left === 0 && dice.operator === "+" ? right : formula(dice.operator, left, right), flat];
}

/** The sum of that many separate rolls. */
function repeatDice(dice, times) {
  const [rolled, flat] = splitFlat(dice);
  if (times < 1 || isNumber(rolled)) return flat * Math.max(times, 0);
  let total = rolled;
  if (rolled.die && rolled.keep === rolled.count && rolled.count * times <= LIMITS.dice) {
    total = { ...rolled, count: rolled.count * times, keep: rolled.count * times };
  } else {
    for (let more = 1; more < times; more += 1) total = formula("+", total, rolled);
  }
  return combineDice("+", total, flat * times);
}

/** The lowest and highest result, which are infinite where dice explode. */
function spanOf(dice) {
  if (isNumber(dice)) return [dice, dice];
  if (dice.die) {
    const faces = standingFaces(dice);
    const stops = dice.explode ? faces.filter((face) => !inBand(dice.explode, face)) : faces;
    return [dice.keep * stops[0], stops.length < faces.length ? Infinity : dice.keep * faces.at(-1)];
  }
  const [left, right] = [spanOf(dice.left), spanOf(dice.right)];
  if (dice.operator === "/" && right[0] <= 0 && right[1] >= 0) throw new Stop(say("these dice can divide by zero"));
  const corner = (a, b) => {
    if (dice.operator === "*" && !(a && b)) return 0;
    if (dice.operator === "/" && Number.isFinite(a) && !Number.isFinite(b)) return a * b < 0 ? -1 : 0;
    return BETWEEN_NUMBERS[dice.operator](a, b);
  };
  const corners = left.flatMap((a) => right.map((b) => corner(a, b))).filter((end) => !Number.isNaN(end));
  return [Math.min(...corners), Math.max(...corners)];
}

// Writing

/** All dice are written for the reader here. With `isBare`, a leading single die has no count, as in `d8`. */
function showDice(dice, isBare = false) {
  const { operator, left, right } = dice;
  const floorOf = (side) => (isNumber(side.left) ? [side.left, side.right] : [side.right, side.left]);
  const hasFloor = (side) => side.operator === "max" && isNumber(floorOf(side)[0]);
  if (hasFloor(dice)) {
    const [least, other] = floorOf(dice);
    return say("{dice} (min {least})", { dice: showDice(other, isBare), least: showNumber(least) });
  }
  if (operator === "+" && left.operator === "max" && isNumber(left.left) && isNumber(right)) {
    return showDice(formula("max", left.left + right, combineDice("+", left.right, right)), isBare);
  }
  return notationOf(dice, isBare).replaceAll("-", "−").replaceAll("*", "×");
}

function notationOf(dice, isBare = false) {
  if (isNumber(dice)) return String(dice);
  if (dice.die) return poolNotation(dice, isBare);
  const { operator, left, right } = dice;
  const grouped = (side, looser, isFirst) =>
    looser.includes(side.operator) ? `(${notationOf(side)})` : notationOf(side, isFirst && isBare);
  if (operator === "min" || operator === "max") return `${operator}(${notationOf(left)}, ${notationOf(right)})`;
  if (isSum(dice)) return grouped(left, [], true) + operator + grouped(right, operator === "-" ? ["+", "-"] : []);
  return grouped(left, ["+", "-"], true) + operator + grouped(right, ["+", "-", "*", "/"]);
}

function poolNotation(pool, isBare) {
  const { count, die, keep, reroll, explode } = pool;
  const test = ({ lo, hi }, implied) => (lo !== hi ? (lo === null ? `<=${hi}` : `>=${lo}`) : lo === implied ? "" : lo);
  const isDigits = pool.faces.length > 1;
  let text = (count === 1 && (isBare || isDigits) ? "" : count) + say("dice|d") + die;
  if (reroll) text += (pool.reroll_once ? "ro" : "rr") + test(reroll, -1);
  if (explode) text += (keep < count ? "!!" : "!") + test(explode, facesOf(pool).at(-1));
  if (keep < count) text += (pool.keep_lowest ? "kl" : "kh") + keep;
  return text;
}

/** One die of the pool, with no modifiers. */
const showDie = ({ die, faces }) => showDice({ count: 1, keep: 1, die, faces }, true);

// Throwing

/** The face that a typed number means, if any. Percentile dice show their top face as zeros. */
function faceTyped(pool, number) {
  const faces = facesOf(pool);
  if (number === 0 && ["10", "100", "1000"].includes(pool.die)) return faces.at(-1);
  return faces.includes(number) ? number : undefined;
}

function randomFace(pool) {
  const faces = facesOf(pool);
  return faces[Math.floor(Math.random() * faces.length)];
}

/**
 * `nextFace(pool, why)` supplies each face, in the order that `critpress roll --dice` takes them.
 * `why` is the die's number in its pool, "explodes" or "reroll".
 */
function throwDice(dice, nextFace) {
  if (isNumber(dice)) return dice;
  if (!dice.die) return BETWEEN_NUMBERS[dice.operator](throwDice(dice.left, nextFace), throwDice(dice.right, nextFace));
  const totals = Array.from({ length: dice.count }, (_, at) => throwDie(dice, at + 1, nextFace));
  totals.sort((a, b) => (dice.keep_lowest ? a - b : b - a));
  return totals.slice(0, dice.keep).reduce((sum, total) => sum + total, 0);
}

function throwDie(pool, ordinal, nextFace) {
  let why = ordinal;
  for (let total = 0; ; why = "explodes") {
    let face = nextFace(pool, why);
    while (inBand(pool.reroll, face)) {
      face = nextFace(pool, "reroll");
      if (pool.reroll_once) break;
    }
    total += face;
    if (!inBand(pool.explode, face)) return total;
  }
}
