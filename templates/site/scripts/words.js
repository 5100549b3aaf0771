// Every phrase for the reader passes through `say` or `sayCount`, whole and written out where it is called.
// These follow the engine's `words.py`, and give plain text.

const WORDS = {{ words | tojson }};
const PHRASES = new Map(WORDS.phrases);
const PLURALS = new Intl.PluralRules(WORDS.locale);
const CATEGORIES = ["zero", "one", "two", "few", "many", "other"].filter((name) =>
  PLURALS.resolvedOptions().pluralCategories.includes(name)
);

/** Takes digits as English writes them, and gives them the language's own separators. */
const inLanguage = (digits) => digits.replace(/[.,]/g, (sign) => WORDS.signs[sign]);
const percentage = (figure) => WORDS.signs["%"].replace("#", figure);

const withoutSense = (phrase) => phrase.split("|").at(-1);
const filled = (text, parts) => text.replace(/\{(\w+)\}/g, (written, name) => parts[name] ?? written);

function say(phrase, parts = {}) {
  return filled(PHRASES.get(phrase)?.[0] ?? withoutSense(phrase), parts);
}

/** `count` picks the form, and is also the part of that name unless `parts` has one. */
function sayCount(one, many, count, parts = {}) {
  const forms = PHRASES.get(one);
  const english = count === 1 ? withoutSense(one) : many;
  const text = forms ? (forms[CATEGORIES.indexOf(PLURALS.select(count))] ?? forms.at(-1)) : english;
  return filled(text, { count: inLanguage(count.toLocaleString("en")), ...parts });
}

self.critpressWords = { say, sayCount, inLanguage, percentage };
