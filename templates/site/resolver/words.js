// The words come from `site.js`, which every page loads first.

const { say, sayCount, inLanguage, percentage, inEnglish } = self.critpressWords;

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
