// Data files call `receive`. The rest is here for the tests that hold the page to the engine.

window.critpressResolver = {
  receive: (rules) => received.set(document.currentScript, { ...rules, definitions: new Map(rules.definitions) }),
  loadRules,
  givenBy,
  waysToCrit,
  Walk,
  language: { FUNCTIONS, POOL_FEATURES, BETWEEN_NUMBERS, resultsOf },
};

const embedded = document.getElementById("_resolver");
if (embedded.matches(".resolver-home")) new Home(embedded).start();
else startPage(embedded);
