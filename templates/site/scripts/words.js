// Every phrase for the reader passes through `say` or `sayCount`, whole and written out where it is called.
// These follow the engine's `words.py`, and give plain text.

const WORDS = {{ words | tojson }};
const ENGLISH = { phrases: new Map(), signs: { ".": ".", ",": ",", "%": "#%" } };
const OWN = { phrases: new Map(WORDS.phrases), signs: WORDS.signs };
const PLURALS = new Intl.PluralRules(WORDS.locale);
const CATEGORIES = ["zero", "one", "two", "few", "many", "other"].filter((name) =>
  PLURALS.resolvedOptions().pluralCategories.includes(name)
);
let spoken = OWN;

function inEnglish(write) {
  spoken = ENGLISH;
  try {
    return write();
  } finally {
    spoken = OWN;
  }
}

/** Takes digits as English writes them, and gives them the language's own separators. */
const inLanguage = (digits) => digits.replace(/[.,]/g, (sign) => spoken.signs[sign]);
const percentage = (figure) => spoken.signs["%"].replace("#", figure);

const withoutSense = (phrase) => phrase.split("|").at(-1);
const filled = (text, parts) => text.replace(/\{(\w+)\}/g, (written, name) => parts[name] ?? written);

function say(phrase, parts = {}) {
  return filled(spoken.phrases.get(phrase)?.[0] ?? withoutSense(phrase), parts);
}

/** `count` picks the form, and is also the part of that name unless `parts` has one. */
function sayCount(one, many, count, parts = {}) {
  const forms = spoken.phrases.get(one);
  const english = count === 1 ? withoutSense(one) : many;
  const text = forms ? (forms[CATEGORIES.indexOf(PLURALS.select(count))] ?? forms.at(-1)) : english;
  return filled(text, { count: inLanguage(count.toLocaleString("en")), ...parts });
}

self.critpressWords = { say, sayCount, inLanguage, percentage, inEnglish };
