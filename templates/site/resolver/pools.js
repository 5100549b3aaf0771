// The functions on single dice. This mirrors the engine's `rules/language/pools.py` and `rules/dice/hands.py`.
// A roll that keeps its faces is a hand, `{ of, shows }`. Dice that are about to join one are `{ thrown, kept }`.

const isHand = (value) => value.shows !== undefined;
const isHandful = (value) => value.thrown !== undefined;
const totalled = (value) => (isHand(value) ? value.shows.reduce((sum, face) => sum + face, 0) : value);
const facesBetween = (low, high) => ({ lo: whole(low), hi: whole(high) });

function cannotTake(value) {
  throw new Stop(say("this cannot be done with {value}", { value: showValue(value) }));
}

/** A pool of no dice is the number 0. */
const noDice = (value) => (isWhole(value) && !value ? 0 : cannotTake(value));

function countFaces(dice, low, high) {
  const band = facesBetween(low, high);
  if (isHand(dice)) return dice.shows.filter((face) => inBand(band, face)).length;
  if (dice.operator === "+" && !isNumber(dice.right)) {
    return combineDice("+", countFaces(dice.left, low, high), countFaces(dice.right, low, high));
  }
  if (!dice.die || dice.success) return noDice(dice);
  const [faces, all] = [facesIn(dice, band), facesOf(dice)];
  if (!faces.length) return 0;
  if (dice.clamp || dice.keep < dice.count || ["open", "penetrating"].includes(dice.explosion)) cannotTake(dice);
  const [lo, hi] = [faces[0], faces.at(-1)];
  const success = lo < hi && hi === all.at(-1) ? { lo, hi: null } : { lo: lo < hi && lo === all[0] ? null : lo, hi };
  return { ...dice, success };
}

function rerollFaces(roll, low, high) {
  const band = facesBetween(low, high);
  if (!isHand(roll)) return noDice(roll);
  const kept = roll.shows.filter((face) => !inBand(band, face));
  const count = roll.shows.length - kept.length;
  return { thrown: { ...roll.of, count, keep: count }, kept };
}

function handfulOf(dice) {
  return dice.die && isPlainPool({ ...dice, reroll: null }) ? { thrown: dice, kept: [] } : cannotTake(dice);
}

function sizedPool(most, size, drops) {
  const count = whole(size);
  if (count > most.count) throw new Stop(say("this number grows past the limit of {limit}", { limit: most.count }));
  const keep = drops ? count - (most.count - most.keep) : Math.min(most.keep, count);
  return keep < 1 ? 0 : { ...most, count, keep, keep_lowest: most.keep_lowest && keep < count };
}

function exploded(dice) {
  if (dice.operator) return formula(dice.operator, exploded(dice.left), exploded(dice.right));
  if (isNumber(dice) || dice.explode) return dice;
  const top = facesOf(dice).at(-1);
  if (dice.die === "F" || standingFaces(dice)[0] === top || inBand(dice.failure, top)) cannotTake(dice);
  return { ...dice, explode: { lo: top, hi: top } };
}
