// The first screen: a table to paste, examples to start from, and the projects in this browser.

import * as project from "../project.js";
import { call, idle } from "../python.js";
import { button, complain, dialog, fill, h } from "../ui.js";
import { go } from "../views.js";
import { language, say } from "../words.js";
import { begin, bringIn } from "./bring-in.js";
import { exampleTile } from "./example.js";

const example = exampleTile((name) => begin("starting.from_example", { name }));

function saved({ id, name, changed, onlyInBrowser }, redraw) {
  const open = () => project.open(id).then(() => go("tables"), complain);
  const remove = () => project.remove(id).then(() => (asking.close(), project.id ? redraw() : go("start")), complain);
  let asking;
  const ask = () => {
    const loss = onlyInBrowser && say("It has changes that are in this browser only, and they will be lost.");
    const words = h("p", {}, say("This cannot be undone."), " ", loss);
    asking = dialog(say("Delete “{name}”", { name }), words, button(say("Delete the project"), remove));
  };
  const when = new Date(changed).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const isOpen = id === project.id;
  const hint = h("span.hint", {}, isOpen && [h("b", {}, say("Open now")), " · "], when);
  return h(
    "li",
    {},
    h("button", { onclick: open, "aria-current": isOpen && "true" }, h("b", {}, name), hint),
    button(say("Delete “{name}”", { name }), ask, { kind: "bare", sign: "bin" }),
  );
}

export function show(element, { signal }) {
  const card = (name) => h("img", { src: `pictures/${name}.webp`, alt: "", width: 480, height: 672 });
  const box = bringIn({ dropOn: element });
  const words = h(
    "div",
    {},
    h("h1", {}, say("Turn your crit table into a deck of cards")),
    h("p.lead", {}, say("Exact odds, ready to print. Your work stays on this device.")),
    box,
  );
  const [projects, examples] = [
    h("ul.projects"),
    h(
      "ul.examples",
      {},
      [1, 2, 3].map(() => h("li.coming")),
    ),
  ];
  const own = h("section.shelf", { hidden: true }, h("h2", {}, say("Your projects")), projects);
  fill(
    element,
    own,
    h("section.hero", {}, h("div", {}, words, h("div.fan", {}, ["grim", "signal", "classic"].map(card)))),
    h("section.shelf", {}, h("h2", {}, say("Or start from an example")), examples),
    h("p.shelf", {}, h("a", { href: "licences/" }, say("Licences"))),
  );
  async function listProjects() {
    const found = await project.list();
    own.hidden = !found.length;
    fill(
      projects,
      found.map((each) => saved(each, listProjects)),
    );
  }
  listProjects();
  // A table that is already pasted goes first. After these, the first card has less to load.
  async function prepare() {
    await idle(50);
    if (!signal.aborted) fill(examples, (await call("starting.examples")).map(example));
    if (!signal.aborted) await call("printing.card", { table: "", row: 0 });
  }
  prepare().catch(complain);
  // A paste anywhere on this screen is meant for the box.
  const aim = (event) => !event.target.closest?.("input, textarea, dialog") && box.take(event);
  addEventListener("paste", aim, { signal });
}
