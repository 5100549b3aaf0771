// What each row of a table does in a fight. A fight cannot read a row's words.

import { follow, settled } from "../editing.js";
import * as project from "../project.js";
import { latest } from "../python.js";
import { button, dialog, drawOptions, field, fill, h, problemsOf, setValue, toggle } from "../ui.js";
import { go } from "../views.js";
import { say } from "../words.js";
import { notice } from "./notice.js";

const HITS = [
  ["", say("damage|As usual")],
  ["double", say("damage|Double")],
  ["triple", say("damage|Triple")],
  ["maximum", say("damage|Maximum")],
];

function rowForm(file, row, asText) {
  const [legend, faults, refused] = [h("legend"), h("div.faults", { role: "alert" }), new Map()];
  async function set(box, value) {
    await settled();
    refused.delete(box);
    await project.edit("row_effects.change", { file, row, box, value }).catch((error) => refused.set(box, error));
    boxes[box]?.setAttribute("aria-invalid", refused.has(box));
    fill(faults, [...refused.values()].map((error) => notice(problemsOf(error)[0])));
  }
  const typed = (box, more) =>
    h("input", { type: "text", autocomplete: "off", name: box, onchange: () => set(box, boxes[box].value), ...more });
  const boxes = {
    hit: h("select", { name: "hit", onchange: () => set("hit", boxes.hit.value) }),
    extra: typed("extra"),
    bleed: typed("bleed", { inputmode: "numeric" }),
    stunned: typed("stunned", { inputmode: "numeric" }),
  };
  const down = toggle(say("Out of the fight"), (isOn) => set("down", isOn ? "1" : ""));
  const more = h("p.hint", {}, say("This row has more rules than are shown here."), " ", asText());
  const fields = [
    field(say("Damage"), boxes.hit),
    field(say("Extra damage"), boxes.extra),
    field(say("Bleeding a round"), boxes.bleed),
    field(say("Rounds stunned"), boxes.stunned),
  ];
  const element = h("fieldset.group", {}, legend, h("div.form-row", {}, fields, down), more, faults);
  drawOptions(boxes.hit, HITS, "");
  let drawn = {};
  element.show = ({ roll, words, form, hasMore }) => {
    fill(legend, roll && h("b", {}, roll), " ", words);
    for (const [box, input] of Object.entries(boxes)) {
      // Any other box may hold what is still being typed.
      if (form[box] !== drawn[box]) setValue(input, form[box] ?? "");
      input.disabled = !(box in form);
    }
    down.show(!!form.down);
    [down.input.disabled, more.hidden, drawn] = [!("down" in form), !hasMore, form];
  };
  return element;
}

/** Opens at that row. */
export function rowEffects(file, row = 0) {
  const [list, closed] = [h("div.row-effects", { "aria-busy": "true" }), new AbortController()];
  const lead = say(
    "A fight cannot read words, so say here what each row does to the target. Extra damage is dice or a number. Bleeding and stuns start next round, and bleeding lasts to the end.",
  );
  const done = button(say("Done"), () => shown.close(), { kind: "primary" });
  const shown = dialog(say("What each row does in a fight"), h("p.hint", {}, lead), list, done);
  shown.addEventListener("close", () => closed.abort());
  const asText = () => button(say("Edit it as text"), () => (shown.close(), go("files", { file })), { kind: "quiet" });

  function draw(rows) {
    const isNew = list.hasAttribute("aria-busy");
    list.removeAttribute("aria-busy");
    if (!rows) return fill(list, asText());
    if (isNew || list.querySelectorAll("fieldset").length !== rows.length)
      fill(list, rows.map((_, at) => rowForm(file, at, asText)));
    rows.forEach((each, at) => list.children[at].show(each));
    if (!isNew) return;
    list.children[row]?.scrollIntoView({ block: "center" });
    list.children[row]?.querySelector(":enabled")?.focus();
  }
  follow(closed.signal, () => latest("row-effects", "row_effects.read", { file }), draw);
}
