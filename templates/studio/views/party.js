// The party, its weapons and its foes, with the card of the one in hand.

import { settled, watch } from "../editing.js";
import * as project from "../project.js";
import { button, drawOptions, fill, h } from "../ui.js";
import { go } from "../views.js";
import { say } from "../words.js";
import { entries } from "./entries.js";
import { account, pasteRoster } from "./paste-roster.js";
import { liveCard, stage } from "./stage.js";

const KINDS = {
  party: {
    list: say("Party"),
    name: say("New member"),
    add: say("Add a member"),
    paste: say("Paste your party"),
    about: say("Each member gets a card for each weapon, with their own odds on it."),
  },
  weapons: {
    list: say("Weapons"),
    name: say("New weapon"),
    add: say("Add a weapon"),
    paste: say("Paste weapons"),
    about: say("Each weapon gets a card, and anyone can carry it."),
  },
  foes: {
    list: say("Foes"),
    name: say("New foe"),
    add: say("Add a foe"),
    paste: say("Paste foes"),
    about: say("Foes show how deadly your rules are. They are kept from players unless you say otherwise."),
  },
};

/** The system in hand, which this view shares with the rules. */
export const chosen = { system: "", kind: "party" };

export function show(element, { signal, file, line, kind }) {
  chosen.kind = kind ?? file?.match(/party|weapons|foes/i)[0].toLowerCase() ?? chosen.kind;
  let [entry, present, held, face, list, leaving] = [undefined, [], 0, 0];

  const card = liveCard();
  const turn = button(say("Turn the card over"), () => (face++, drawCard()), { kind: "bare", sign: "turn" });
  const picked = () => ((chosen.system = systems.value), list.open(entry?.key), drawCard());
  const systems = h("select", { "aria-label": say("System"), onchange: picked });
  const under = h("div.leafing.field", { hidden: true }, systems, turn);
  const unprinted = h("p.hint", { hidden: true }, say("A foe’s card is not printed."));
  function drawCard() {
    if (!entry || !systems.length) return;
    card.lastChild.textContent = say("There is no card to show yet.");
    card.show({ maker: "entry_card.card", kind: chosen.kind, entry: entry.id, system: chosen.system, held, face });
  }

  const toRules = button(say("Pick a system"), () => go("rules"));
  const needs = h("span.gap", {}, say("Your system decides which numbers are asked for here."));
  const noSystem = h("div.notice.warning.no-system", { hidden: true }, needs, toRules);
  function drawn(shown) {
    const [before, isFirst] = [entry?.id, !systems.length];
    present = shown.entries ?? [];
    entry = present[shown.at];
    for (const tab of tabs.children) tab.lastChild.textContent = shown.counts[tab.value] || "";
    const options = shown.systems.toSorted((a, b) => a.title.localeCompare(b.title));
    drawOptions(systems, options.map(({ id, title }) => [id, title]), shown.systems[0]?.id);
    systems.hidden = options.length < 2;
    noSystem.hidden = options.length > 0;
    under.hidden = !entry || !options.length;
    unprinted.hidden = under.hidden || chosen.kind !== "foes";
    if (under.hidden) card.say(options.length ? KINDS[chosen.kind].about : say("Cards need a system."));
    else if (entry.id !== before) ([held, face] = [0, 0]), drawCard();
    else if (isFirst) drawCard();
  }
  function entered(path) {
    if (typeof path.at(-1) !== "number" || held === path.at(-1)) return;
    [held, face] = [path.at(-1), 0];
    settled().then(drawCard);
  }

  const notes = h("div");
  function pasted(answer) {
    fill(notes, account(answer));
    list.open(answer.added[0].id);
  }
  const paste = (text) => pasteRoster(chosen.kind, KINDS[chosen.kind].paste, present, pasted, text);
  const paster = button("", () => paste(), { kind: "quiet", sign: "upload" });
  // Several lines cannot be meant for any box here.
  function take(event) {
    const text = event.clipboardData.getData("text/plain");
    if (!text.trim().includes("\n") || event.target.closest?.("dialog")) return;
    event.preventDefault();
    paste(text);
  }

  function openKind(opened) {
    const words = KINDS[(chosen.kind = opened)];
    leaving?.abort();
    [leaving, entry, present] = [new AbortController(), undefined, []];
    for (const tab of tabs.children) tab.setAttribute("aria-pressed", tab.value === opened);
    paster.lastChild.textContent = words.paste;
    const hint = h("p", {}, say("Type a name to add one, or paste a spreadsheet or a stat block."));
    const empty = [hint, button(words.paste, () => paste(), { sign: "upload" })];
    const system = () => chosen.system;
    list = entries(opened, { ...words, empty }, { signal: leaving.signal, line, system, drawn, entered });
    line = undefined;
    fill(notes);
    fill(place, list);
  }

  const tab = ([value, words]) => h("button", { value, onclick: () => openKind(value) }, words.list, " ", h("small"));
  const tabs = h(
    "div.tabs",
    { role: "group", "aria-label": say("Party, weapons and foes") },
    Object.entries(KINDS).map(tab),
  );
  const [place, top] = [h("div"), h("div.tab-row", {}, tabs, h("span.gap"), paster)];
  const work = h("div.work", {}, h("h1.unseen", {}, say("Party")), top, noSystem, notes, place);
  fill(element, work, stage(say("See how they fare"), "rules", card, under, unprinted)).classList.add("beside");
  signal.addEventListener("abort", () => leaving.abort());
  addEventListener("paste", take, { signal });
  watch(signal, drawCard);
  project.subscribe(({ cause }) => cause === "undo" && fill(notes), signal);
  openKind(chosen.kind);
}
