// Unrolled dice: how they are combined and thrown. This mirrors the engine's `rules/dice/`.
// Dice are a whole number, a pool of like dice, or a formula `{ operator, left, right }`.

/** The fields of the engine's pool that this file and `odds.js` follow. A test holds the two lists together. */
const POOL_FEATURES = [
  "count", "die", "keep", "keep_lowest", "reroll", "reroll_once", "explode", "explosion", "clamp", "success", "failure",
];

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

const isPlainPool = (pool) => pool.keep === pool.count && !(pool.reroll || pool.explode || pool.clamp || pool.success);
const facesIn = (pool, band) => facesOf(pool).filter((face) => inBand(band, face));

/** The faces on which an open-ended die subtracts a further roll. Any other die has none. */
const lowFaces = (pool) => (pool.explosion === "open" ? facesOf(pool).slice(0, facesIn(pool, pool.explode).length) : []);

/** What one throw adds to its pool. */
function worthOf({ success, failure, clamp, explode, explosion }, face) {
  if (success) return inBand(success, face) - inBand(failure, face);
  if (clamp) return Math.max(Math.min(face, clamp.hi ?? face), clamp.lo ?? -1);
  return face - (explosion === "penetrating" && inBand(explode, face));
}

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
  if (rolled.die && rolled.keep === rolled.count && rolled.explosion !== "open" && rolled.count * times <= LIMITS.dice) {
    total = { ...rolled, count: rolled.count * times, keep: rolled.count * times };
  } else {
    for (let more = 1; more < times; more += 1) total = formula("+", total, rolled);
  }
  return combineDice("+", total, flat * times);
}

/** Like dice in a sum are put together, as a player would pick them up: `1d8+1d6+1d8` is `2d8+1d6`. */
function gathered(dice) {
  if (!dice.operator) return dice;
  const summed = (part) => (part.operator === "+" ? [...summed(part.left), ...summed(part.right)] : [part]);
  const firstOf = (part) => (isSum(part) ? firstOf(part.left) : part);
  const one = (pool) => {
    const unit = { ...pool, count: 1, keep: 1 };
    return pool.die && isSame(repeatDice(unit, pool.count), pool) && unit;
  };
  const [rolled, flat] = splitFlat(dice);
  if (firstOf(rolled) === 0) return dice;
  const parts = [];
  for (const term of summed(rolled)) {
    const at = one(term) ? parts.findIndex((part) => isSame(one(part), one(term))) : -1;
    if (at < 0) parts.push(term);
    else parts[at] = repeatDice(one(term), parts[at].count + term.count);
  }
  return [...parts, flat].reduce((sum, part) => combineDice("+", sum, part));
}

/** The lowest and highest result, which are infinite where dice explode. */
function spanOf(dice) {
  if (isNumber(dice)) return [dice, dice];
  if (dice.die) return spanOfOne(dice).map((end) => dice.keep * end);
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

function spanOfOne(pool) {
  if (isPlainPool(pool)) return [facesOf(pool)[0], facesOf(pool).at(-1)];
  const ends = (worths) => [Math.min, Math.max].map((pick) => worths.reduce((a, b) => pick(a, b)));
  const [stops, goesOn] = throwWeights(pool).map((weights) => [...weights.keys()]);
  if (goesOn.length && pool.explosion === "once") {
    const [first, further] = [ends(goesOn), ends([...stops, ...goesOn])];
    return ends([...stops, first[0] + further[0], first[1] + further[1]]);
  }
  const [low, high] = ends(stops);
  return [pool.explosion === "open" ? -Infinity : low, goesOn.length ? Infinity : high];
}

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

function throwFace(pool, why, nextFace) {
  let face = nextFace(pool, why);
  while (inBand(pool.reroll, face)) {
    face = nextFace(pool, "reroll");
    if (pool.reroll_once) break;
  }
  return face;
}

function throwDie(pool, ordinal, nextFace) {
  let face = throwFace(pool, ordinal, nextFace);
  let total = worthOf(pool, face);
  const sign = lowFaces(pool).includes(face) ? -1 : 1;
  for (let goesOn = sign < 0 || inBand(pool.explode, face); goesOn; ) {
    face = throwFace(pool, "explodes", nextFace);
    total += sign * worthOf(pool, face);
    goesOn = pool.explosion !== "once" && inBand(pool.explode, face);
  }
  return total;
}
