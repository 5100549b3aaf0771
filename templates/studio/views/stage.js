// The dark table on which a card lies, with the next step under it.

import { showCard } from "../press.js";
import { button, h } from "../ui.js";
import { go } from "../views.js";
import { say } from "../words.js";

export function stage(next, view, ...children) {
  const onward = button(next, () => go(view, { isNext: true }), { kind: "primary", sign: "next", id: "next" });
  return h("aside.stage", { "aria-label": say("Preview") }, h("div.lying", {}, children), onward);
}

/** The result has `show({table, row, side})` and `say(words)`. `missing` stands in for no card. */
export function liveCard(missing = "") {
  const face = h("div.face");
  const element = h("div.card", { "data-state": "waiting" }, face, h("p.missing", {}, missing));
  let turn = 0;
  element.show = async (which) => {
    const mine = ++turn;
    const isDrawn = await showCard(face, which).catch((error) => void (error.problems ?? console.error(error)));
    if (mine === turn) element.dataset.state = isDrawn ? "drawn" : "missing";
  };
  element.say = (words) => {
    turn++;
    element.dataset.state = "missing";
    element.lastChild.textContent = words;
  };
  return element;
}
