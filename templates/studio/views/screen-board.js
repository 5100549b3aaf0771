// A screen's panels, each over a list of what it holds, with the players' side and all that is left off.
// A zone is a panel's number, PLAYERS or OFF.

import { icon } from "../icons.js";
import { button, fill, h, toast } from "../ui.js";
import { say } from "../words.js";
import { dragging } from "./dragging.js";

const [PLAYERS, OFF] = ["players", "off"];
const panelName = (number) => say("Panel {number}", { number });

/** Gives each entry the panel where it starts. One that prints nothing stays with the one before it. */
function placed(contents, holds) {
  let last = 1;
  return contents.map((entry) => {
    last = holds.findIndex((names) => names.includes(entry.name)) + 1 || entry.panel || last;
    return { ...entry, zone: last };
  });
}

/** `onchange({contents, players})` hears of the sides that a move has changed. */
export function screenBoard(onchange) {
  const [panels, outside, said] = [h("div.panels"), h("div.outside"), h("p.unseen", { role: "status" })];
  const zoneOf = (zone, ...children) => h("section.zone", { "data-zone": zone }, children, h("ul.chips"), h("p.hint"));
  const players = zoneOf(PLAYERS, h("h2", {}, say("The players’ side")), outside);
  const tray = zoneOf(OFF, h("h2", {}, say("Not on the screen")));
  const shared = zoneOf(OFF, h("h2", {}, say("Only on the players’ side")));
  shared.hidden = true;
  const element = h("div.board", {}, h("div.proofs", {}, panels, players), h("aside.tray", {}, h("div", {}, tray, shared)), said);
  let [items, offered, printed, zones, open] = [[], [], 0, [], undefined];
  const inZone = (zone) => items.filter((each) => each.zone === zone);
  const isGms = (each) => typeof each.zone === "number";
  const gmsSide = () => items.filter(isGms).sort((a, b) => a.zone - b.zone);
  const isBumped = (each) => isGms(each) && each.panel && each.panel < each.zone;

  /** Entries are matched by key, since the lists may have been read again during a drag. */
  function move(item, zone, before) {
    if (zone === PLAYERS && item.isSecret && item.zone !== PLAYERS) {
      return toast(say("This is kept from players, so it cannot go on their side."));
    }
    const others = items.filter((each) => keyOf(each) !== keyOf(item));
    if (isGms(item) && !isGms({ zone }) && !others.some((each) => isGms(each) && each.title)) {
      return toast(say("The GM’s side needs at least one table or block."));
    }
    const sides = [{ zone: item.zone }, { zone }];
    if (sides.every((each) => each.zone === OFF)) return;
    // A block may be on both sides, but only once on each.
    const isTwin = (each) => each.name === item.name && (isGms({ zone }) ? isGms(each) : each.zone === zone);
    items = others.filter((each) => !isTwin(each));
    const at = items.findIndex((each) => before && keyOf(each) === keyOf(before));
    if (zone !== OFF) items.splice(at < 0 ? items.length : at, 0, item);
    Object.assign(item, { zone, panel: zone === PLAYERS && item.zone === PLAYERS ? item.panel : null });
    const changes = {};
    if (sides.some((each) => each.zone === PLAYERS)) changes.players = inZone(PLAYERS);
    if (sides.some(isGms)) {
      changes.contents = gmsSide();
      for (const each of changes.contents) each.panel = each.title ? each.zone : null;
    }
    said.textContent = `${item.title}: ${zones.find((each) => each.zone === zone).label}`;
    onchange(changes);
    drawLists();
  }

  function tools(item) {
    const peers = (isGms(item) ? gmsSide() : inZone(item.zone)).filter((each) => each.title);
    const [previous, next, afterNext] = [-1, 1, 2].map((step) => peers[peers.indexOf(item) + step]);
    // A step over a panel's edge keeps the order, unless that panel has already proved too full.
    const earlier = () => move(item, previous.zone, (previous.zone === item.zone || isBumped(item)) && previous);
    const later = () => move(item, next.zone, next.zone === item.zone ? afterNext : next);
    const stepper = (label, sign, step) =>
      button(label, () => step?.(), { kind: "bare", sign, "aria-disabled": `${!step}` });
    const onchange = () => {
      open = keyOf({ ...item, zone: zones[select.selectedIndex].zone });
      move(item, zones[select.selectedIndex].zone);
      if (select.isConnected) drawLists(keyOf(item)); // it was refused
    };
    const options = zones.map(({ zone, label }) => h("option", { selected: zone === item.zone }, label));
    const select = h("select", { "aria-label": say("Move to"), onchange }, options);
    const steppers = [
      stepper(say("Move earlier"), "up", previous && earlier),
      stepper(say("Move later"), "down", next && later),
    ];
    return h("div.chip-tools", {}, select, peers.length && steppers);
  }

  const keyOf = (item) => `${isGms(item) ? "gm" : item.zone} ${item.name}`;

  function chip(item) {
    const isOpen = keyOf(item) === open;
    const isAlike = (each) => each.title === item.title && each.name !== item.name;
    const origin = item.source || (item.isPage ? say("A whole page") : say("Table"));
    const isUnclear = item.zone === OFF || items.some(isAlike);
    const hint = isBumped(item) ? say("No room on panel {number}", { number: item.panel }) : isUnclear && origin;
    const face = h(
      "button.chip",
      { type: "button", "data-drags": true, "aria-expanded": `${isOpen}`, onclick: () => toggle(item) },
      h("span.grip", {}, icon("grip")),
      h("span.words", {}, item.title, hint && h("span.hint", {}, hint)),
      item.isSecret && h("span", { role: "img", "aria-label": say("For the GM only") }, icon("lock")),
    );
    return Object.assign(h("li", { "data-key": keyOf(item) }, face, isOpen && tools(item)), { item });
  }

  function toggle(item) {
    drawLists(keyOf(item) === open ? null : keyOf(item), keyOf(item));
  }

  /** The lists are made anew, so the focus is handed to the same control of the same entry. */
  function drawLists(opened = open, focused = opened) {
    open = opened;
    const controls = (li) => [...(li?.querySelectorAll("button, select") ?? [])];
    const had = document.activeElement.closest(".chips li");
    const place = controls(had).indexOf(document.activeElement);
    const off = offered.filter((each) => !items.some((item) => isGms(item) && item.name === each.name));
    const isOutside = ({ name }) => !players.hidden && inZone(PLAYERS).some((each) => each.name === name);
    for (const section of element.querySelectorAll(".zone")) {
      const zone = Number(section.dataset.zone) || section.dataset.zone;
      const held =
        zone === OFF
          ? off.filter((each) => isOutside(each) === (section === shared)).map((each) => ({ ...each, zone }))
          : inZone(zone).filter((each) => each.title);
      fill(section.querySelector("ul"), held.map(chip));
      section.lastChild.textContent = held.length ? "" : emptyWords(zone);
    }
    shared.hidden = !off.some(isOutside);
    shared.lastChild.textContent = say("Drag one to a panel to have it on both sides.");
    const key = place > 0 || !had ? focused : had.dataset.key;
    const now = [...element.querySelectorAll("li")].find((li) => li.dataset.key === key);
    if (had) (controls(now)[place] ?? controls(now)[0])?.focus();
  }

  function emptyWords(zone) {
    if (zone === OFF) return say("Everything is on the screen. Drag something here to leave it off.");
    if (zone === PLAYERS) return say("Drag here what players should be able to read.");
    return zone <= printed ? say("Nothing new starts on this panel.") : say("It is printed once something is on it.");
  }

  /** Elements stay in place, since a panel's picture is lost when it moves. */
  function resize(parent, count, make) {
    while (parent.children.length > count) parent.lastChild.remove();
    while (parent.children.length < count) parent.append(make(parent.children.length + 1));
    return [...parent.children];
  }

  /** What is taken off the screen must stay within reach, however it was named. */
  function offer(found) {
    offered = [...new Map([...offered, ...found].map((each) => [each.name, each])).values()];
  }

  /** Gives an element to draw each face in. */
  element.show = (screen, holds, settings) => {
    const gms = holds.filter(Boolean);
    items = [...placed(screen.contents, gms), ...screen.players.map((each) => ({ ...each, zone: PLAYERS }))];
    offer(items.filter((each) => each.title));
    printed = gms.length;
    const count = settings.panels ? Math.max(settings.panels, printed) : printed + 1;
    const made = resize(panels, count, (number) => zoneOf(number, h("h2"), h("div.panel")));
    zones = made.map((section, at) => {
      const label = at < printed || settings.panels ? panelName(at + 1) : say("A new panel");
      section.firstChild.textContent = label;
      section.classList.toggle("unprinted", at >= printed);
      return { zone: at + 1, label };
    });
    if (settings.playersSide) zones.push({ zone: PLAYERS, label: say("The players’ side") });
    zones.push({ zone: OFF, label: say("Not on the screen") });
    players.hidden = !settings.playersSide;
    drawLists();
    const faces = made.slice(0, printed).map((section) => section.querySelector(".panel"));
    return [...faces, ...resize(outside, holds.length - printed, () => h("div.panel"))];
  };
  element.offer = (found) => {
    offer(found);
    drawLists();
  };
  dragging(element, (li, { dataset: { zone } }, before) => move(li.item, Number(zone) || zone, before?.item));
  return element;
}
