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

  function valueOf(tree, held) {
    if (tree[0] === "value") return tree[1];
    if (tree[0] === "name") return held?.get(tree[1]) ?? starting(tree[1]);
    if (tree[0] === "if") return valueOf(truth(valueOf(tree[1], held)) ? tree[2] : tree[3], held);
    return FUNCTIONS[tree[0]](...tree.slice(1).map((argument) => valueOf(argument, held)));
  }

  return valueOf(expression, frame.held);
}

const SLOT = /<span data-slot="(\d+)"><\/span>|critpressslot(\d+)x/g;

/** There is a wording for each word that the slots list, with the last slot changing fastest. */
function sentenceOf(rules, [wordings, ...slots], frame) {
  const values = slots.map(([expression]) => evaluate(rules, expression, frame));
  let picked = 0;
  slots.forEach(([, words], at) => (picked = picked * (words.length + 1) + words.indexOf(values[at].word) + 1));
  return wordings[picked].replace(SLOT, (written, inText, inAddress) => {
    const value = values[inText ?? inAddress];
    if (value === undefined) return written;
    return inText ? htmlOf(value) : encodeURIComponent(showValue(value));
  });
}
