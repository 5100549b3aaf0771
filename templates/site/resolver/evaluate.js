// Evaluates the exported expressions and sentences. An expression is `[function, ...arguments]`.

/** `frame.held` is what steps have assigned, and `frame.input(name)` is what the reader gave. */
function evaluate(rules, expression, frame) {
  const started = new Map();

  /** A definition reads starting values, whatever the steps have assigned since. */
  function starting(name) {
    if (!rules.definitions.has(name)) throw new Stop(say("'{name}' has no value yet at this point", { name }));
    if (!started.has(name)) started.set(name, frame.input(name) ?? valueOf(rules.definitions.get(name)));
    return started.get(name);
  }

  function valueOf([head, ...rest], held) {
    if (head === "value") return rest[0];
    if (head === "name") return held?.get(rest[0]) ?? starting(rest[0]);
    if (head === "if") return valueOf(rest[truth(valueOf(rest[0], held)) ? 1 : 2], held);
    return FUNCTIONS[head](...rest.map((argument) => valueOf(argument, held)));
  }

  return valueOf(expression, frame.held);
}

const SLOT = /<span data-slot="(\d+)"><\/span>|critpressslot(\d+)x/g;

/** There is a wording for each word that the slots list, with the last slot changing fastest. */
function sentenceOf(rules, [wordings, ...slots], frame) {
  const values = slots.map(([expression]) => evaluate(rules, expression, frame));
  const picked = slots.reduce((index, [, words], at) => index * (words.length + 1) + words.indexOf(values[at].word) + 1, 0);
  return wordings[picked].replace(SLOT, (written, inText, inAddress) => {
    const value = values[inText ?? inAddress];
    if (value === undefined) return written;
    return inText ? htmlOf(value) : encodeURIComponent(showValue(value));
  });
}
