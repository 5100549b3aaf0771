// An icon as it stands, on a button that opens the picker.

import { icon } from "../icons.js";
import { picture } from "../pictures.js";
import { busy, complain, fill, h } from "../ui.js";
import { say } from "../words.js";
import { glyph } from "./glyph.js";
import { pickIcon } from "./icon-picker.js";

/** The result has `draw(label, icon, usualIcon)`, and `take(file)` for a picture of the GM's. */
export function iconButton(onpick, file) {
  const open = () => pickIcon({ ...shown, file, pick });
  const element = h("button.icon-button", { type: "button", "aria-haspopup": "dialog", onclick: open });
  let [shown, drawn] = [{}, undefined];

  function pick(value) {
    if (typeof value === "string") element.draw(shown.label, value, shown.usual);
    else drawn = undefined;
    return onpick(value);
  }

  element.take = (dropped) => busy(element, picture(dropped).then(pick)).catch(complain);
  element.draw = (label, chosen, usual = "") => {
    shown = { label, chosen, usual };
    element.ariaLabel = element.title = `${label}: ${chosen === "none" ? say("icon|None") : chosen || say("Automatic")}`;
    element.classList.toggle("automatic", !chosen);
    if (drawn !== (chosen || usual)) fill(element, chosen || usual ? glyph(chosen || usual, file) : icon("picture"));
    drawn = chosen || usual;
  };
  return element;
}
