// Every phrase for the reader passes through `say` or `sayCount`, whole and written out where it is called.

/** The result is plain text. */
const say = (phrase, values = {}) =>
  phrase.replace(/\{(\w+)\}/g, (written, name) => (Object.hasOwn(values, name) ? values[name] : written));

const sayCount = (one, many, count, values) => say(count === 1 ? one : many, values);

const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

const showNumber = (number) => String(number).replace("-", "−");
const showSigned = (number) => (number < 0 ? "" : "+") + showNumber(number);
const showNumbers = (numbers) => numbers.map(showNumber).join(", ");

/** The roll cannot go on, and the message says why. */
class Stop extends Error {}

/** The result of `work`, or `fallback` if it stops. */
function orElse(fallback, work) {
  try {
    return work();
  } catch (stop) {
    if (stop instanceof Stop) return fallback;
    throw stop;
  }
}
