// Exact fractions and chances, and how they are printed. An amount is `{ top, bottom, isChance }`.

const MOST_DIGITS = 60000;

/** Both parts are kept as digits, so that an amount is plain JSON like every other value. */
function fraction(top, bottom = 1) {
  [top, bottom] = [BigInt(top), BigInt(bottom)];
  if (!bottom) throw new Stop(say("this divides by zero"));
  let [common, rest] = [top, bottom];
  while (rest) [common, rest] = [rest, common % rest];
  if (common < 0n !== bottom < 0n) common = -common;
  const amount = { top: String(top / common), bottom: String(bottom / common) };
  if (amount.top.length > MOST_DIGITS || amount.bottom.length > MOST_DIGITS) {
    throw new Stop(say("this number has too many digits to work with"));
  }
  return amount;
}

const partsOf = (amount) => [BigInt(amount.top), BigInt(amount.bottom)];

const BETWEEN_AMOUNTS = {
  "+": ([a, b], [c, d]) => [a * d + c * b, b * d],
  "-": ([a, b], [c, d]) => [a * d - c * b, b * d],
  "*": ([a, b], [c, d]) => [a * c, b * d],
  "/": ([a, b], [c, d]) => [a * d, b * c],
  min: ([a, b], [c, d]) => (a * d <= c * b ? [a, b] : [c, d]),
  max: ([a, b], [c, d]) => (a * d >= c * b ? [a, b] : [c, d]),
};

const betweenAmounts = (operator, left, right) => fraction(...BETWEEN_AMOUNTS[operator](partsOf(left), partsOf(right)));

/** Negative, zero or positive, as `left` is below, at or above `right`. */
const orderOf = (left, right) => Math.sign(Number(BETWEEN_AMOUNTS["-"](partsOf(left), partsOf(right))[0]));

/** Rounded half up, without trailing zeros where the value is exactly that. */
function showDecimal(amount, mostPlaces = 2) {
  const [top, bottom] = partsOf(amount);
  let places = 0;
  while (places < mostPlaces && 10n ** BigInt(places) % bottom) places += 1;
  const scaled = (2n * (top < 0n ? -top : top) * 10n ** BigInt(places) + bottom) / (2n * bottom);
  const digits = String(scaled).padStart(places + 1, "0");
  const sign = top < 0n && scaled ? "−" : "";
  return sign + inLanguage(places ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits);
}

/** Only the impossible is 0%, and only the certain is 100%. */
function showPercent(chance) {
  const [top, bottom] = partsOf(chance);
  const percent = (amount, places) => percentage(showDecimal(amount, places));
  if (top > 0n && top * 10000n < bottom) return `<${percent(fraction(1, 100))}`;
  if (top * 1000n > bottom * 999n && top < bottom) return `>${percent(fraction(999, 10))}`;
  return percent(fraction(top * 100n, bottom), top * 100n >= bottom ? 1 : top * 1000n >= bottom ? 2 : 3);
}

function showOneIn(chance) {
  const [top, bottom] = partsOf(chance);
  const count = (size, places) => showDecimal(fraction(bottom, top * size), places);
  if (top <= 0n) return say("never");
  if (top * 10n ** 12n < bottom) return say("under 1 in a trillion");
  if (top * 10n ** 9n <= bottom) return say("1 in {count} billion", { count: count(10n ** 9n, 1) });
  if (top * 10n ** 6n <= bottom) return say("1 in {count} million", { count: count(10n ** 6n, 1) });
  const digits = count(1n, top * 10n <= bottom ? 0 : 1);
  return say("1 in {count}", { count: digits.replace(/\B(?=(\d{3})+$)/g, inLanguage(",")) });
}

function showAmount(amount) {
  if (!amount.isChance) return showDecimal(amount);
  const isRare = orderOf(amount, fraction(0)) > 0 && orderOf(amount, fraction(3, 100)) < 0;
  return isRare ? `${showPercent(amount)} (${showOneIn(amount)})` : showPercent(amount);
}
