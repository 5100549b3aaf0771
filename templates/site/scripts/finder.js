// Finds lines in the index that `site/search.py` writes.

const WORD = /(?:×|x) ?\d+(?![\p{L}\p{N}])|[\p{L}\p{N}\p{M}]+/giu;
// Unicode takes no accent off these.
const PLAIN_LETTERS = { Æ: "AE", Œ: "OE", Ø: "O", Ł: "L", Đ: "D" };
const WEIGHTS = { P: 0.9, H: 1.5, L: 1, p: 0.3, h: 0.11, l: 0.3, o: 0.11 };
const ENDING = "(?:ING|ED|E[NRS]?|S)";
const indexParts = new Map();

function wordsIn(text) {
  const folded = text.normalize("NFKD").toLowerCase().toUpperCase()
    .replace(/[\p{M}ÆŒØŁĐ]/gu, (letter) => PLAIN_LETTERS[letter] ?? "")
    .replace(/[\u3040-\u30ff\u3400-\u9fff]/g, " $& ");
  return (folded.match(WORD) ?? []).map((word) => word.replace(/^[×X] ?/, "X"));
}

function indexPart(name) {
  const load = (resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: new URL(`assets/search/${name}.js`, top) });
    script.onload = script.onerror = () => {
      script.remove();
      if (script.data) return resolve(script.data);
      // The site may have changed since the list of parts was loaded.
      for (const each of [name, "index"]) indexParts.delete(each);
      reject();
    };
    document.head.append(script);
  };
  if (!indexParts.has(name)) indexParts.set(name, new Promise(load));
  return indexParts.get(name);
}

async function itemOf(parts, number) {
  const [first, name] = parts.findLast(([start]) => start <= number);
  return (await indexPart(name))[number - first];
}

/** A pattern for the word with one letter swapped, dropped, added or wrong. */
function slipsOf(word) {
  const letters = [...word];
  const from = (start, end) => letters.slice(start, end).join("");
  const ways = letters.map((letter, at) => `${from(0, at)}(?:.?|.${letter})${from(at + 1)}|${from(0, at)}${from(at + 1, at + 2)}${letter}${from(at + 2)}`);
  return `^(?:${ways.join("|")}|${word}.)`;
}

/** What is left of a word without its ending, as STUN of STUNNED. */
const stemOf = (word) => word.replace(new RegExp(`^(.{3,}?)(.)(?:\\2?${ENDING})$`, "u"), "$1$2");

/** The site's words that the typed one may stand for, each as its number and how well it fits. */
function readingsOf(typed, words) {
  // A number is meant exactly: 1 is not the start of 10, nor 1d8 a slip for 1d6.
  const starts = typed.length > 1 && !/\d$/.test(typed) ? (word) => word.startsWith(typed) : (word) => word === typed;
  const isLong = typed.length > 3;
  const mayHaveSlip = typed.length > 1 && !/\d/.test(typed) && (isLong || !words.includes(typed));
  const end = isLong && !words.some(starts) ? "" : "$";
  const slip = mayHaveSlip ? new RegExp(slipsOf(typed) + end, "u") : null;
  const stem = stemOf(typed);
  const kin = mayHaveSlip && isLong ? new RegExp(`^${stem}(?:${[...stem].at(-1)}?${ENDING})?$`, "u") : null;
  const kinOfSlip = kin && stem !== typed && !end ? new RegExp(`${slipsOf(stem)}${ENDING}?$`, "u") : null;
  return words.flatMap((word, number) => {
    if (starts(word)) return [[number, word === typed ? 1 : 0.45]];
    if (kin?.test(word)) return [[number, 0.35]];
    if (!slip?.test(word)) return kinOfSlip?.test(word) ? [[number, 0.015]] : [];
    // A slip that keeps every typed letter is the likelier one.
    const keepsLetters = word.length >= typed.length && [...typed].every((letter) => word.includes(letter));
    return [[number, (keepsLetters ? 0.04 : 0.02) * (word.length > typed.length + 1 ? 0.5 : 1)]];
  });
}

/** Two typed words may be one of the site's, as "face plate" is "faceplate". */
function joinedReadings(first, second, words) {
  if (!(first && second) || /\d/.test(first + second)) return [];
  return words.flatMap((word, number) => (word.startsWith(first + second) ? [[number, word === first + second ? 1 : 0.7]] : []));
}

async function linesWith(readings, index) {
  const scores = new Float32Array(index.kinds.length);
  await Promise.all(readings.map(async ([number, fit]) => {
    let posting = 0;
    for (const step of await itemOf(index.postings, number)) {
      const line = (posting += step) >> 1;
      const stress = posting & 1 ? ("Pp".includes(index.kinds[line]) ? 7 : 3) : 1;
      scores[line] = Math.max(scores[line], fit * stress);
    }
  }));
  return scores;
}

/** A line holds one of the words, and takes the others from its page's title, its heading or, if `loosely`, its section. */
function ranked(scoresByWord, kinds, loosely) {
  const found = [];
  for (let start = 0, end, page; start < kinds.length; start = end) {
    if ("Pp".includes(kinds[start])) page = start;
    for (end = start + 1; "Llo".includes(kinds[end]); ) end++;
    const around = scoresByWord.map((scores) =>
      scores.subarray(start, loosely ? end : start + 1).reduce((a, b) => Math.max(a, b), scores[page]) / 10);
    for (let line = start; line < end; line++) {
      if (!scoresByWord.some((scores) => scores[line])) continue;
      const score = scoresByWord.reduce((product, scores, at) => product * (scores[line] || around[at]), WEIGHTS[kinds[line]]);
      if (score) found.push([score, line]);
    }
  }
  return found.sort((a, b) => b[0] - a[0]).map(([, line]) => line);
}

/** Gives the numbers of the lines, best first; the words to mark in them; and a way to load each line. */
async function find(query) {
  const index = await indexPart("index");
  const words = (index.list ??= index.words.split(" "));
  // One letter starts too many words to be worth loading, so it waits for the next.
  const typed = [...new Set(wordsIn(query))].filter((word) => !/^\p{LC}$/u.test(word) || words.includes(word));
  const readings = typed.map((word, at) => [
    ...readingsOf(word, words),
    ...joinedReadings(typed[at - 1], word, words),
    ...joinedReadings(word, typed[at + 1], words),
  ]);
  const scores = await Promise.all(readings.map((each) => linesWith(each, index)));
  const lines = ranked(scores, index.kinds, false);
  return {
    lines: lines.length ? lines : ranked(scores, index.kinds, true),
    words: new Set(readings.flat().map(([number]) => words[number])),
    entry: (line) => itemOf(index.entries, line),
  };
}
