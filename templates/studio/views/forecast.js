// What the system in hand does to the party. The markup is the site's own report, from our templates alone.

import { follow } from "../editing.js";
import { faultList } from "../faults.js";
import { icon } from "../icons.js";
import { latest } from "../python.js";
import { button, fill, h, problemsOf } from "../ui.js";
import { go } from "../views.js";
import { language, say } from "../words.js";
import { rowEffects } from "./row-effects.js";

const PAUSE = 600; // ms; fights take long enough to keep the next change waiting
const LACKING = {
  system: [say("Pick a system to see what its crits do to your party.")],
  party: [say("Add your party to see what these rules do to them."), say("Fill in the party")],
  foes: [say("Add a foe for your party to fight."), say("Fill in the foes")],
  health: [say("These rules take no health from anyone, so they cannot have fights.")],
  encounters: [say("Add an encounter to see how it goes.")],
};

/** What the figures leave out of the GM's tables. `addSystem` offers one that rolls on them. */
function uncounted({ title: system, unrolled, canRoll, wordy }, addSystem) {
  const warning = (words, ...mend) => h("div.notice.warning", {}, h("p", {}, icon("fault"), words), mend);
  const tables = new Intl.ListFormat(language).format(unrolled);
  const never = say("This fight leaves out {tables}, which “{system}” never rolls on.", { tables, system });
  return [
    unrolled.length && warning(never, canRoll && button(say("Roll on my table"), addSystem)),
    wordy.map(({ title: table, file, idle, rows }) => {
      const mend = file && button(say("Say what each row does"), () => rowEffects(file));
      if (idle === rows) return warning(say("{table} has only words, so it counts for nothing here.", { table }), mend);
      const some = say("Rows of {table} that have only words count for nothing here: {idle} of {rows}.", { table, idle, rows });
      return h("div.notice.partly", {}, h("p", {}, some), mend);
    }),
  ];
}

/** The result has `show({system, encounter})`, and `warn(system)` for one as Python lists it. */
export function forecast(signal, addSystem) {
  const warnings = h("div.uncounted");
  const [report, words] = [h("div.report"), h("div.empty")];
  const status = h("p.playing", { role: "status" });
  const label = say("What it does to your party");
  const element = h("aside.stage.forecast", { "aria-label": label }, h("h2", {}, label), warnings, status, report, words);
  const shadow = report.attachShadow({ mode: "open" });
  const [look, style, body] = [h("link", { rel: "stylesheet", href: "styles/report.css" }), h("style"), h("div")];
  shadow.append(style, look, body);
  let asked, asking;

  function playing(isPlaying) {
    element.classList.toggle("outdated", isPlaying);
    status.textContent = isPlaying ? say("Playing the fight thousands of times…") : "";
  }
  function tell(...parts) {
    playing(false);
    [report.hidden, words.hidden] = [parts.length > 0, !parts.length];
    fill(words, parts);
  }
  function draw({ html, css, lacking }) {
    const [why, onward] = LACKING[lacking] ?? [];
    if (why) return tell(h("p", {}, why), onward && button(onward, () => go("party", { kind: lacking })));
    const wasOpen = body.querySelector("details")?.open;
    style.textContent = css;
    body.innerHTML = html;
    body.querySelector("details").open = wasOpen;
    tell();
  }
  const failed = (error) => tell(h("p", {}, say("The fight cannot be played yet.")), faultList(problemsOf(error)));

  element.warn = (system) => {
    const now = JSON.stringify(system);
    if (now !== warnings.drawn) fill(warnings, system && uncounted(system, addSystem)).drawn = now;
  };
  element.show = (which) => {
    if (JSON.stringify(which) === asked) return;
    asked = JSON.stringify(which);
    asking?.abort();
    asking = new AbortController();
    if (!which.system) return draw({ lacking: "system" });
    const read = () => latest("forecast", "forecast.report", { ...which, language });
    // This is asked after every change, at which the figures on show are out of date.
    const delay = () => (playing(true), PAUSE);
    follow(asking.signal, read, draw, { delay, failed });
  };
  signal.addEventListener("abort", () => asking?.abort());
  return element;
}
