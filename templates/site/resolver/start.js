// Loads the rules of the chosen variant on demand, and joins the form to the play.

const received = new WeakMap();
const loading = new Map();

/** By script tag, since fetch does not work from file://. */
function loadRules(address) {
  const load = (resolve, reject) => {
    const script = element("script", { src: address, onload: () => resolve(received.get(script)) });
    script.onerror = () => {
      loading.delete(address);
      reject();
    };
    document.head.append(script);
  };
  if (!loading.has(address)) loading.set(address, new Promise(load));
  return loading.get(address);
}

function start(section) {
  const form = section.querySelector(".resolver-form");
  const variants = section.querySelector("#_resolver-variant");
  const action = (name) => section.querySelector(`[data-action="${name}"]`);
  const choices = new Choices(section.dataset.inputs.split(" "));
  const play = new Play(section);
  let rules, updateForm;

  function refresh() {
    updateForm();
    play.prepare(rules, givenBy(rules, choices));
    action("reset").hidden = !choices.size;
  }

  function changed() {
    choices.keep();
    refresh();
  }

  async function showVariant() {
    const option = [...variants.options].find((each) => each.value === choices.get("variant")) ?? variants.options[0];
    const hint = variants.nextElementSibling;
    option.selected = true;
    hint.textContent = option.dataset.text;
    hint.hidden = !option.dataset.text;
    section.ariaBusy = true;
    for (const name of ["roll", "enter", "crit"]) action(name).disabled = true;
    const loaded = await loadRules(option.dataset.rules).catch(() => undefined);
    if (!option.selected) return; // another was picked meanwhile
    section.ariaBusy = section.hidden = false;
    if (!loaded) {
      const failure = say("These rules could not be loaded. Go online once, or pick another variant.");
      return play.show([notice(failure)], [], []);
    }
    rules = loaded;
    for (const name of ["roll", "enter", "crit"]) action(name).disabled = false;
    action("crit").hidden = !rules.canCrit;
    section.classList.toggle("resolver-bare", !rules.fields.length && !rules.attackers.length && variants.length < 2);
    updateForm = buildForm(form, rules, choices, changed);
    refresh();
  }

  variants.onchange = () => {
    if (variants.selectedIndex) choices.set("variant", variants.value);
    else choices.delete("variant");
    choices.keep();
    showVariant();
  };
  action("reset").onclick = () => {
    choices.clear();
    choices.keep();
    showVariant().then(() => action("roll").focus({ preventScroll: true }));
  };
  for (const name of ["roll", "enter", "crit"]) action(name).onclick = () => play.begin(name);
  form.onsubmit = (event) => event.preventDefault();
  if (choices.size) choices.keep();
  showVariant();
}

window.critpressResolver = {
  receive: (rules) => received.set(document.currentScript, { ...rules, definitions: new Map(rules.definitions) }),
  loadRules,
  givenBy,
  waysToCrit,
  Walk,
  language: { FUNCTIONS, POOL_FEATURES, BETWEEN_NUMBERS, resultsOf },
};
start(document.getElementById("_resolver"));
