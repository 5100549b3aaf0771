// One row of the grid: its boxes, its odds, and under it its faults with their fixes.

import { onDrop } from "../pictures.js";
import { fill, h, setValue } from "../ui.js";
import { say } from "../words.js";
import { notice } from "./notice.js";
import { FIGHT_KEYS, ROW_TOOLS } from "./row-tools.js";

/** Only the look of a cell that is not in focus. The card shows what the engine makes of it. */
function emphasised(text) {
  const part = (words, at) => [words, h("b", {}, words), h("i", {}, words)][at % 3];
  const parts = text.split(/\*\*(\S(?:.*?\S)?)\*\*|(?<![\w*\\])\*([^\s*](?:[^*]*?[^\s*])?)\*(?!\w)/);
  return (
    parts.length > 1 &&
    h(
      "span.emphasised",
      { "aria-hidden": "true" },
      parts.map((words, at) => words && part(words, at)),
    )
  );
}

/** An unseen copy of the text gives the cell its height. */
function grow(input) {
  const box = input.parentElement;
  if (box.dataset.value === input.value) return;
  box.dataset.value = input.value;
  input.nextSibling?.remove();
  const styled = emphasised(input.value);
  if (styled) box.append(styled);
}

/** `boxes` are `{box, heading}`, where a box is a row's key or a result column's number. */
export function gridRow(boxes, hasOdds, actions) {
  const inputs = boxes.map(({ box }) => {
    const isText = box !== "roll" && box !== "copies";
    const attributes = isText ? { rows: 1 } : { type: "text", autocomplete: "off", spellcheck: "false" };
    const placeholder = { 0: say("What happens?"), copies: "1" }[box];
    const input = h(isText ? "textarea" : "input", { ...attributes, placeholder, "data-box": box });
    input.addEventListener("input", () => (grow(input), actions.set(element, box, input.value)));
    return input;
  });
  const tools = ROW_TOOLS.map((tool) => tool.make((key, value) => actions.set(element, key, value), actions.file));
  const [bar, odds] = [h("i"), h("span")];
  const cells = inputs.map((input) => h("td", {}, h("div.box", {}, input)));
  const line = h(
    "tr",
    {},
    cells,
    tools.map((tool) => h("td.tool", {}, tool)),
    hasOdds && h("td.odds", {}, odds, h("span.track", {}, bar)),
  );
  const notices = h("td", { colspan: line.children.length });
  const below = h("tr.notices", { hidden: true }, notices);
  const element = h("tbody", {}, line, below);
  let noticed = "[]";
  onDrop(element, (file) => tools.find((tool) => tool.take).take(file));

  function show(row, number) {
    boxes.forEach(({ box, heading }, at) => {
      setValue(inputs[at], (typeof box === "number" ? row.cells[box] : row[box]) ?? "");
      grow(inputs[at]);
      inputs[at].setAttribute("aria-label", say("{column}, row {number}", { column: heading, number }));
    });
    for (const tool of tools) tool.show(row, number);
    odds.textContent = row.odds || "–";
    bar.style.width = `${row.share * 100}%`;
    const now = JSON.stringify([row.faults, row.more]);
    if (now === noticed) return;
    noticed = now;
    const keys = row.more.filter((key) => !FIGHT_KEYS.includes(key)).join(", ");
    const more = keys && h("p.hint", {}, say("Also set here: {keys}", { keys }));
    fill(
      notices,
      row.faults.map((fault) => notice(fault, actions.mend)),
      more,
    );
    below.hidden = !notices.firstChild;
    element.classList.toggle("faulty", row.faults.some((fault) => fault.severity === "error"));
  }

  /** A fix counts rows as they stood, so it goes when they move. */
  function dropFixes() {
    noticed = "";
    for (const fix of notices.querySelectorAll("button")) fix.disabled = true;
  }

  return Object.assign(element, { inputs, show, dropFixes });
}
