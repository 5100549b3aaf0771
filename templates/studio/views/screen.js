// The GM's screen as it will print, and what goes where on it.

import { follow, send, watch } from "../editing.js";
import { faultList } from "../faults.js";
import { showPanels } from "../press.js";
import { latest } from "../python.js";
import { button, choices, field, fill, h, problemsOf, setValue, textInput, toggle } from "../ui.js";
import { go } from "../views.js";
import { say } from "../words.js";
import { notice } from "./notice.js";
import { screenBoard } from "./screen-board.js";

const COUNTS = [1, 2, 3, 4, 5, 6];
const AUTOMATIC = { value: "", label: say("Automatic") };
const TURNS = [AUTOMATIC, { value: "portrait", label: say("Portrait") }, { value: "landscape", label: say("Landscape") }];
const listed = (entries) => entries.map(({ name, panel }) => ({ name, panel }));

export function show(element, { signal }) {
  let [screen, settings, pinned, turn, isOffered] = [undefined, undefined, [], 0, false];
  const working = (change) => {
    turn++;
    board.ariaBusy = "true";
    return change;
  };
  const setting = (key) => (value) => working(send("settings.change", { path: ["print", "screen", key], value }));
  const arrange = (changes, key) => working(send("screens.arrange", { screen: screen.name, changes }, key));
  const board = screenBoard((changes) => {
    pinned = changes.contents ?? pinned;
    arrange(Object.fromEntries(Object.entries(changes).map(([side, entries]) => [side, listed(entries)])));
  });
  const tabs = h("div.tabs", { role: "group", "aria-label": say("Screens") });
  const setCount = (value) => working(send("screens.set_panels", { count: Number(value) || null }));
  const count = choices(say("Panels"), setCount, "segments");
  const turned = choices(say("Shape"), setting("orientation"), "segments");
  const outside = toggle(say("The players’ side"), (isOn) => setting("players_side")(isOn && ""));
  const title = textInput((value) => arrange({ title: value.trim() }, `screen/${screen.name}`), {
    placeholder: say("Automatic"),
  });
  const unpin = () => arrange({ contents: pinned.map(({ name }) => ({ name, panel: null })) });
  const evenly = button(say("Share out evenly"), unpin, { kind: "quiet", sign: "screen", id: "evenly" });
  const resetter = (all) =>
    button(say("Back to automatic"), () => working(send("screens.reset", { screen: all ? "" : screen.name })), {
      kind: all ? "" : "quiet",
      sign: "turn",
    });
  const [reset, notices, trouble] = [resetter(false), h("div.faults"), h("div.empty", { hidden: true })];
  const print = button(say("verb|Print"), () => go("print", { piece: screen.piece }), { kind: "primary", sign: "print" });
  const actions = h("div.buttons", { hidden: true }, evenly, reset, print);
  const form = h("div.screen-settings", { hidden: true }, field(say("Title"), title), count, turned, outside);
  const head = h("div.heading", {}, h("h1", {}, say("Arrange your screen")), actions);
  fill(element, h("div.work", {}, head, tabs, form, notices, trouble), board).classList.add("screen-room");
  board.ariaBusy = "true";

  function stop(...why) {
    fill(trouble, why).hidden = false;
    form.hidden = board.hidden = actions.hidden = tabs.hidden = notices.hidden = true;
  }

  function fail(error) {
    const errors = problemsOf(error).filter((each) => each.severity === "error");
    const isSettings = errors.some((each) => /settings\.ya?ml$/i.test(each.file));
    stop(h("h2", {}, say("Mend these to see your screen")), faultList(errors), isSettings && resetter(true));
  }

  function open(name) {
    const mine = ++turn;
    screen = settings.screens.find((each) => each.name === name) ?? settings.screens[0];
    for (const tab of tabs.children) tab.ariaPressed = `${tab.value === screen.name}`;
    setValue(title, screen.title);
    pinned = screen.contents;
    evenly.hidden = !(settings.isArranged && pinned.some((each) => each.panel));
    board.ariaBusy = "true";
    const places = (holds, [{ warning }]) => {
      if (mine !== turn) return [];
      const secret = say("This screen holds a secret, so it is marked as the GM’s, and players’ downloads leave it out.");
      const isLeftOut = settings.isArranged && !screen.isPublic;
      fill(notices, warning && notice({ message: warning, severity: "warning" }), isLeftOut && h("p.hint", {}, secret));
      return board.show(screen, holds, settings);
    };
    async function drawn() {
      if (mine !== turn) return;
      board.ariaBusy = null;
      if (!isOffered) board.offer(await latest("offered", "screens.offered", {}));
      isOffered = true;
    }
    showPanels(screen.piece, places)
      .then(drawn)
      .catch((error) => mine === turn && fail(error));
  }

  function draw(found) {
    settings = found;
    if (!found.screens.length) {
      return stop(h("p", {}, say("This project has no screen to print.")), found.isArranged && resetter(true));
    }
    const tab = ({ name, label }) => h("button", { value: name, onclick: () => open(name) }, label);
    fill(tabs, found.screens.map(tab)).hidden = found.screens.length < 2;
    const counts = [...new Set([...COUNTS, found.panels ?? 1])].map((each) => ({ value: each, label: `${each}` }));
    count.show([AUTOMATIC, ...counts], `${found.panels ?? ""}`);
    turned.show(TURNS, found.orientation);
    outside.show(found.playersSide);
    reset.hidden = !found.isArranged && !found.panels;
    trouble.hidden = true;
    form.hidden = board.hidden = actions.hidden = notices.hidden = false;
    open(screen?.name);
  }

  watch(signal, working);
  const delay = () => (document.activeElement === title ? 500 : 0);
  follow(signal, () => latest("screens", "screens.read", {}), draw, { delay, failed: fail });
}
