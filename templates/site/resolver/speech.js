// Dice as people say them. This mirrors the engine's `rules/dice/speech.py`.

const MOST_NAMED = 2;
const LOOSER = { "+": ["", ""], "-": ["", "+-"], "*": ["+-", "+-*/"], "/": ["+-", "+-*/"] };

/** `isInside` a sum or a sentence, a pool's rules go in brackets. */
function showDice(dice, isInside = false) {
  if (isNumber(dice)) return withSigns(dice);
  if (dice.die) return showPool(dice, "", isInside);
  const { operator, left, right } = dice;
  if (!LOOSER[operator] && (isNumber(left) || isNumber(right))) {
    const [end, other] = (isNumber(left) ? [left, right] : [right, left]).map((side) => showDice(side, true));
    if (operator === "max") return say("{dice} (min {least})", { dice: other, least: end });
    return say("{dice} (max {most})", { dice: other, most: end });
  }
  if (!LOOSER[operator]) {
    const both = { first: showPart(left), second: showPart(right) };
    if (operator === "max") return say("the better of {first} and {second}", both);
    return say("the lower of {first} and {second}", both);
  }
  if (operator === "+" && left.operator === "max" && isNumber(left.left) && isNumber(right)) {
    return showDice(formula("max", left.left + right, combineDice("+", left.right, right)));
  }
  const bare = poolCount(dice) > 1 && unexploded(dice);
  if (bare) return withRules(showDice(bare), say("dice|all exploding"), isInside);
  const takesFlat = isSum(dice) && left.die && !left.success && left.keep === left.count && isNumber(right);
  return takesFlat && !isInside ? showPool(left, withSigns(operator + right), false) : showArithmetic(dice);
}

const poolCount = (dice) => (dice.operator ? poolCount(dice.left) + poolCount(dice.right) : Number(!isNumber(dice)));

/** Null unless this is a sum whose dice all explode on their top face, and do no more. */
function unexploded(dice) {
  if (isNumber(dice)) return dice;
  if (dice.operator) {
    const [left, right] = [dice.left, dice.right].map(unexploded);
    return dice.operator !== "+" || left === null || right === null ? null : { ...dice, left, right };
  }
  const bare = { ...dice, explode: null };
  const isUsual = !["open", "once", "penetrating"].includes(dice.explosion);
  return dice.explode && explodesOnTop(dice) && isUsual && isPlainPool(bare) ? bare : null;
}

const explodesOnTop = (pool) => pool.explode.lo === pool.explode.hi && pool.explode.hi === facesOf(pool).at(-1);

/** A leading single die has no count, as in `d8`. */
function showBare(dice) {
  const text = showDice(dice);
  return text.startsWith(`1${say("dice|d")}`) ? text.slice(1) : text;
}

/** One die of the pool, with no modifiers. */
const showDie = ({ die }) => say("dice|d") + die;

const withSigns = (notation) => String(notation).replaceAll("-", "−").replaceAll("*", "×");

const isPlain = (dice) =>
  dice.operator ? LOOSER[dice.operator] && isPlain(dice.left) && isPlain(dice.right) : isNumber(dice) || isPlainPool(dice);

function showArithmetic(dice) {
  const [left, right] = [dice.left, dice.right].map((side, at) => showPart(side, LOOSER[dice.operator][at]));
  return [left, withSigns(dice.operator), right].join(isPlain(dice) ? "" : " ");
}

function showPart(dice, looser = "") {
  if (LOOSER[dice.operator]) return looser.includes(dice.operator) ? `(${showArithmetic(dice)})` : showArithmetic(dice);
  return dice.operator || dice.keep < dice.count ? `(${showDice(dice)})` : showDice(dice, true);
}

function showPool(pool, flat, isInside) {
  const isDigits = pool.faces.length > 1;
  const dice = showKept(pool, (pool.count === 1 && isDigits ? "" : pool.count) + showDie(pool) + flat);
  return withRules(dice, rulesOf(pool).filter(Boolean).join(", "), isInside);
}

function withRules(dice, rules, isInside) {
  if (!rules) return dice;
  return isInside ? say("{dice} ({rules})", { dice, rules }) : say("{dice}, {rules}", { dice, rules });
}

function showKept({ count, keep, keep_lowest }, dice) {
  if (keep === count) return dice;
  if (count === 2) return keep_lowest ? say("the lower of {dice}", { dice }) : say("the better of {dice}", { dice });
  if (keep_lowest) return sayCount("the lowest of {dice}", "the lowest {count} of {dice}", keep, { count: keep, dice });
  return sayCount("the best of {dice}", "the best {count} of {dice}", keep, { count: keep, dice });
}

function rulesOf(pool) {
  const { reroll, explode, clamp, success, failure } = pool;
  const of = (band) => ({ faces: showFaces(pool, band) });
  return [
    reroll && (pool.reroll_once ? say("reroll {faces} once", of(reroll)) : say("always reroll {faces}", of(reroll))),
    explode && showExplosion(pool, of(explode)),
    clamp?.lo && say("each die at least {least}", { least: clamp.lo }),
    clamp?.hi && say("each die at most {most}", { most: clamp.hi }),
    success && say("counting {faces}", of(success)),
    failure && say("{faces} counting against", of(failure)),
  ];
}

function showExplosion(pool, words) {
  const { explosion } = pool;
  const isOnTop = explodesOnTop(pool);
  if (explosion === "open") {
    const low = showFaces(pool, { lo: null, hi: lowFaces(pool).at(-1) });
    return say("open-ended up on {high} and down on {low}", { high: words.faces, low });
  }
  if (explosion === "once") return isOnTop ? say("exploding once") : say("exploding once on {faces}", words);
  if (explosion === "penetrating") return isOnTop ? say("penetrating") : say("penetrating on {faces}", words);
  return isOnTop ? say("exploding") : say("exploding on {faces}", words);
}

function showFaces(pool, band) {
  const faces = facesIn(pool, band).map(withSigns);
  const [first, last] = [faces[0], faces.at(-1)];
  if (faces.length <= MOST_NAMED) {
    const named = faces.map((face) => say("dice|{face}s", { face }));
    return named.reduce((most, last) => say("{most} and {last}", { most, last }));
  }
  if (band.hi === null) return say("dice|{face} or more", { face: first });
  return band.lo === null ? say("dice|{face} or less", { face: last }) : say("dice|{first} to {last}", { first, last });
}
