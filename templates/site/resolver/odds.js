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

/** The faces that end a die's roll, and those that explode. */
const splitFaces = (pool) =>
  [false, true].map((side) => new Map([...faceWeights(pool)].filter(([face]) => inBand(pool.explode, face) === side)));

const explodes = (dice) =>
  dice.operator ? explodes(dice.left) || explodes(dice.right) : !Number.isFinite(spanOf(dice)[1]);

/** Exact, unless dice explode: then the results are right but the weights are not, and the rarest are left out. */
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
    const [stops, goesOn] = splitFaces(pool);
    const share = goesOn.size / (goesOn.size + stops.size);
    let weights = stops;
    for (let depth = 0; share && share ** depth > UNLIKELY && depth < MOST_EXPLOSIONS; depth += 1) {
      weights = new Map([...paired("+", goesOn, weights), ...stops]);
    }
    return weights;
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
    const key = notationOf(dice);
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
  if (dice.die && dice.keep === dice.count) {
    return fraction(BigInt(dice.count) * sumOf(faceWeights(dice)), totalOf(splitFaces(dice)[0]));
  }
  if (explodes(dice)) throw new Stop(say("this page cannot work out the average of {dice}", { dice: showDice(dice) }));
  const weights = weightsOf(dice);
  return fraction(sumOf(weights), totalOf(weights));
});
