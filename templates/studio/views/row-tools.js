// The small controls of each row. A tool has a `heading`, and `make(set, file)` gives an element that has
// `show(row, number)`. It calls `set(key, value)` to change that key of its row in that file.

import { button, h } from "../ui.js";
import { say } from "../words.js";
import { iconButton } from "./icon-button.js";

const icon = {
  heading: say("Icon"),
  make(set, file) {
    const element = iconButton((value) => set("icon", value), file);
    element.show = (row, number) => element.draw(say("Icon of row {number}", { number }), row.icon, row.usualIcon);
    return element;
  },
};

const severity = {
  heading: say("Severity"),
  make(set) {
    const words = [
      say("severity|None"),
      say("severity of a wound|Light"),
      say("severity of a wound|Serious"),
      say("severity of a wound|Grievous"),
      say("severity of a wound|Mortal"),
    ];
    const options = words.map((word, level) => h("option", { value: level || "" }, word));
    const select = h("select", { onchange: () => (set("severity", select.value), paint()) }, options);
    const element = h("span.severity", {}, select, h("i"), h("i"), h("i"), h("i"));
    const paint = () => (element.dataset.level = select.value);
    element.show = (row, number) => {
      select.value = row.severity;
      select.setAttribute("aria-label", say("{column}, row {number}", { column: severity.heading, number }));
      paint();
    };
    return element;
  },
};

const fight = {
  heading: say("Fight"),
  make(_, file) {
    let at = 0;
    const open = async () => (await import("./row-effects.js")).rowEffects(file, at);
    const element = button(say("What each row does in a fight"), open, { kind: "bare", sign: "sword" });
    element.classList.add("in-a-fight");
    element.show = (row, number) => {
      at = number - 1;
      element.setAttribute("aria-label", say("What row {number} does in a fight", { number }));
      element.classList.toggle("set", row.more.some((key) => FIGHT_KEYS.includes(key)));
    };
    return element;
  },
};

export const FIGHT_KEYS = ["damage", "effect"];
export const ROW_TOOLS = [icon, severity, fight];
