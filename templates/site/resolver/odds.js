// What dice can roll and what they average. Weights are a Map from each result to a BigInt.

const UNLIKELY = 1e-9;
const MOST_EXPLOSIONS = 200;

const addWeight = (weights, result, weight) => weights.set(result, (weights.get(result) ?? 0n) + weight);
const totalOf = (weights) => [...weights.values()].reduce((sum, weight) => sum + weight, 0n);

function faceWeights(pool) {
  const faces = standingFaces(pool);
  const again = pool.reroll_once ? faces.filter((face) => inBand(pool.reroll, face)).length : 0;
  const weight = (face) => (again ? again + (inBand(pool.reroll, face) ? 0 : faces.length) : 1);
  return new Map(faces.map((face) => [face, BigInt(weight(face))]));
}

/** The worth of a throw that ends a die's roll, and of one that explodes. */
function throwWeights(pool) {
  const [stops, goesOn] = [new Map(), new Map()];
  for (const [face, weight] of faceWeights(pool)) {
    addWeight(inBand(pool.explode, face) ? goesOn : stops, worthOf(pool, face), weight);
  }
  if (pool.explosion !== "once") goesOn.delete(0); // a throw that adds nothing and goes on is only a reroll
  return [stops, goesOn];
}

const scaled = (weights, factor) => [...weights].map(([result, weight]) => [result, weight * factor]);
const merged = (...lists) => lists.flat().reduce((weights, entry) => addWeight(weights, ...entry), new Map());

/** Exact, except that explosions are followed only until they are unlikely. */
function weightsOf(whole) {
  let work = 0;

  function spend(amount) {
    work += amount;
    if (work > LIMITS.work) throw new Stop(say("these dice have too many outcomes to work out"));
  }

  function paired(operator, left, right) {
    spend(left.size * right.size);
    const weights = new Map();
    for (const [a, ways] of left) {
      for (const [b, share] of right) addWeight(weights, BETWEEN_NUMBERS[operator](a, b), ways * share);
    }
    return weights;
  }

  function ofDie(pool) {
    const [stops, goesOn] = throwWeights(pool);
    const then = (further) => merged([...paired("+", goesOn, further)], scaled(stops, totalOf(further)));
    if (pool.explosion === "once") return then(merged([...stops], [...goesOn]));
    const share = Number(totalOf(goesOn)) / Number(totalOf(goesOn) + totalOf(stops));
    let weights = stops;
    for (let depth = 0; share && share ** depth > UNLIKELY && depth < MOST_EXPLOSIONS; depth += 1) {
      weights = then(weights);
    }
    const low = new Map(lowFaces(pool).map((face) => [face, weights.get(face)]));
    if (!low.size) return weights;
    const upward = scaled(weights, totalOf(weights)).filter(([result]) => !low.has(result));
    return merged(upward, [...paired("-", low, weights)]);
  }

  /** Deals out the faces from the kept end. `dealt[n]` holds the sums of the first n dice. */
  function ofKept({ count, keep, keep_lowest }, die) {
    const dealt = Array.from({ length: keep + 1 }, (_, used) => new Map(used ? [] : [[0, 1n]]));
    let worse = totalOf(die);
    for (const [face, weight] of [...die].sort(([a], [b]) => (keep_lowest ? a - b : b - a))) {
      worse -= weight;
      for (let used = keep - 1; used >= 0; used -= 1) {
        const left = count - used;
        for (let showing = 1, choices = 1n; showing <= left; showing += 1) {
          choices = (choices * BigInt(left - showing + 1) * weight) / BigInt(showing);
          const filled = Math.min(used + showing, keep);
          const share = filled === keep ? choices * worse ** BigInt(left - showing) : choices;
          spend(dealt[used].size);
          for (const [sum, ways] of share ? dealt[used] : []) {
            addWeight(dealt[filled], sum + face * (filled - used), ways * share);
          }
        }
      }
    }
    return dealt[keep];
  }

  function of(dice) {
    if (isNumber(dice)) return new Map([[dice, 1n]]);
    if (!dice.die) return paired(dice.operator, of(dice.left), of(dice.right));
    const die = ofDie(dice);
    if (dice.keep < dice.count) return ofKept(dice, die);
    return Array(dice.count).fill(die).reduce((sum) => paired("+", sum, die));
  }

  return of(whole);
}

/** `work(dice)`, done once for each set of dice, since "I rolled a crit" walks the rules thousands of times. */
function onceForEach(work) {
  const known = new Map();
  return (dice) => {
    const key = JSON.stringify(dice);
    if (!known.has(key)) known.set(key, work(dice));
    return known.get(key);
  };
}

/** In order, or null if they are too many to work out. */
const resultsOf = onceForEach((dice) => orElse(null, () => [...weightsOf(dice).keys()].sort((a, b) => a - b)));

const averageOf = onceForEach((dice) => {
  const sumOf = (weights) => [...weights].reduce((sum, [result, weight]) => sum + BigInt(result) * weight, 0n);
  if (isSum(dice) || dice.operator === "*") {
    return betweenAmounts(dice.operator, averageOf(dice.left), averageOf(dice.right));
  }
  if (dice.explosion === "open") return averageOf({ ...dice, explode: null, explosion: "again" }); // its ends cancel
  if (dice.die && dice.keep === dice.count && dice.explosion !== "once") {
    const [stops, goesOn] = throwWeights(dice);
    return fraction(BigInt(dice.count) * (sumOf(stops) + sumOf(goesOn)), totalOf(stops));
  }
  const weights = weightsOf(dice);
  return fraction(sumOf(weights), totalOf(weights));
});
