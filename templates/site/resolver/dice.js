// Throws dice, one face at a time, in the order that `critpress roll --dice` takes them.

const BETWEEN_DICE = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => Math.floor(left / right),
  min: Math.min,
  max: Math.max,
};

const inBand = (band, number) =>
  Boolean(band) && (band[0] ?? number) <= number && number <= (band[1] ?? number);

const facesOf = (pool) => unpacked(pool.faces, unspanned);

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

/** `nextFace(pool, why)` supplies each face. */
function throwDice(rules, dice, nextFace) {
  if (typeof dice === "number") return dice;
  if (Array.isArray(dice)) {
    const [operator, ...sides] = dice;
    return BETWEEN_DICE[operator](...sides.map((side) => throwDice(rules, side, nextFace)));
  }
  const pool = rules.pools[dice.pool];
  const totals = Array.from({ length: pool.count }, (_, at) => throwDie(pool, at + 1, nextFace));
  totals.sort((a, b) => (pool.keepLowest ? a - b : b - a));
  return totals.slice(0, pool.keep).reduce((sum, total) => sum + total, 0);
}

function throwDie(pool, ordinal, nextFace) {
  let why = pool.count > 1 ? `${ordinal} of ${pool.count}` : "";
  for (let total = 0; ; why = "it explodes") {
    let face = nextFace(pool, why);
    while (inBand(pool.reroll, face)) {
      face = nextFace(pool, "reroll");
      if (pool.rerollOnce) break;
    }
    total += face;
    if (!inBand(pool.explode, face)) return total;
  }
}
