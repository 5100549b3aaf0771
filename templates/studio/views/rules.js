// The project's systems, the variants in play, its encounters, and how those go.

import { follow, offerUndo, send, settled } from "../editing.js";
import { icon } from "../icons.js";
import * as project from "../project.js";
import { call, latest } from "../python.js";
import { busy, button, choices, complain, dialog, fill, h, toast, toggle } from "../ui.js";
import { go } from "../views.js";
import { say } from "../words.js";
import { entries } from "./entries.js";
import { exampleTile } from "./example.js";
import { forecast } from "./forecast.js";
import { chosen } from "./party.js";

function shelf(added) {
  const samples = toggle(say("Bring its sample party, weapons and foes, where I have none"), () => {});
  samples.show(true);
  async function add(how, given) {
    await settled();
    const { system, ownTables } = await project.edit(how, { ...given, samples: samples.input.checked });
    added(system);
    if (ownTables.length) toast(say("It rolls on your own table of the same name: {names}", { names: `${ownTables}` }));
  }
  const list = h("ul.examples", {}, h("li.coming"), h("li.coming"));
  const own = h("ul.examples.own-tables");
  const rolling = ({ id, title }) => {
    const words = [
      h("b", {}, say("On a natural 20, roll on {table}", { table: title })),
      h("span.hint", {}, say("An ordinary d20 attack against AC, with your own table.")),
    ];
    const onclick = () => busy(tile, add("systems.add_rolling", { table: id })).catch(complain);
    const tile = h("button", { onclick, "data-table": id }, icon("die"), h("span", {}, words));
    return h("li", {}, tile);
  };
  const example = exampleTile((name) => add("systems.add", { name }));
  call("systems.own_tables").then((found) => fill(own, found.map(rolling)), complain);
  call("systems.offered").then((found) => fill(list, found.map(example)), complain);
  return h("div.system-shelf", {}, samples, own, list);
}

export function show(element, { signal, line }) {
  let [systems, encounter] = [[], null];
  const current = () => systems.find((each) => each.id === chosen.system) ?? systems[0];

  const picker = choices(say("System"), (id) => ((chosen.system = id), draw(systems)), "listing");
  function add() {
    const added = (id) => ((chosen.system = id), shown.close());
    const shown = dialog(say("Add a system"), shelf(added));
  }
  async function remove() {
    const { id, title } = current();
    await settled();
    await project.edit("systems.remove", { system: id });
    offerUndo(say("{name} is removed.", { name: title }));
  }
  const edit = button(say("Edit it as text"), () => go("files", { file: current().file }), { kind: "quiet" });
  const tools = h(
    "div.buttons",
    {},
    button(say("Add a system"), add, { kind: "quiet", sign: "plus" }),
    h("span.gap"),
    edit,
    button(say("Remove this system"), () => remove().catch(complain), { kind: "bare", sign: "bin" }),
  );
  const switches = h("div.variants");
  const hint = h("p.hint", {}, say("Cards, screens and the site follow those that are on."));
  const variants = h("fieldset.group", {}, h("legend", {}, say("Variants")), hint, switches);
  const encounters = h("section.encounters", {}, h("h2", {}, say("Encounters")));
  const [own, first] = [h("div.own-rules", {}, picker, tools, variants, encounters), h("div")];
  const editor = h("div.editor", { "aria-busy": "true" }, own, first);
  const report = forecast(signal, add);
  fill(element, h("div.work", {}, h("h1", {}, say("Rules")), editor), report).classList.add("beside", "rules");

  function drawReport() {
    if (!current() || encounter !== null) report.show({ system: current()?.id, encounter });
  }

  function drawVariants({ id: system, variants: all }) {
    const now = JSON.stringify([system, all.map(({ id, title, text }) => [id, title, text])]);
    const made = ({ id, title, text }) =>
      toggle(h("b", {}, title), (on) => send("systems.play", { system, variant: id, on }), text);
    if (now !== switches.drawn) fill(switches, all.map(made)).drawn = now;
    all.forEach((each, at) => switches.children[at].show(each.isOn));
    variants.hidden = !all.length;
  }

  function listEncounters() {
    const words = {
      list: say("Encounters"),
      name: say("New encounter"),
      add: say("Add an encounter"),
      empty: h("p", {}, say("Until you name one, a fight is chosen to suit your party.")),
    };
    const drawn = (shown) => {
      encounter = shown.entries?.[shown.at]?.id ?? "";
      encounters.hidden = !shown.form && !shown.faults.length && !(shown.counts.party && shown.counts.foes);
      drawReport();
    };
    return entries("encounters", words, { signal, line, system: () => chosen.system, drawn });
  }

  function draw(found) {
    systems = found;
    editor.removeAttribute("aria-busy");
    [own.hidden, first.hidden] = [!found.length, found.length > 0];
    const system = current();
    report.warn(system);
    if (system) {
      picker.show(
        found.map(({ id, title, summary }) => ({ value: id, label: title, hint: summary })),
        system.id,
      );
      edit.hidden = !system.file;
      drawVariants(system);
      if (!encounters.querySelector(".entries")) encounters.append(listEncounters());
    } else if (!first.firstChild) {
      const lead = say(
        "A system says when an attack crits, and what follows. Pick the one that is most like your game.",
      );
      fill(
        first,
        h("p", {}, lead),
        shelf((id) => (chosen.system = id)),
      );
    }
    drawReport();
  }

  follow(signal, () => latest("systems", "systems.listed", {}), draw);
}
