// The frame round every view: progress, the rail, and which view is open. It shows before Python is ready.

import { bar } from "./bar.js";
import { icon } from "./icons.js";
import * as project from "./project.js";
import { onProgress } from "./python.js";
import { complain, fill, h, toast } from "./ui.js";
import { go, VIEWS } from "./views.js";
import { language, say } from "./words.js";

const START = { id: "start", label: say("Projects"), load: () => import("./views/start.js") };
const [rail, tools, loading] = [".rail", ".tools", ".loading"].map((each) => document.querySelector(each));
let [leavingView, leavingProject] = [new AbortController(), new AbortController()];

function showProgress({ stage, done, total }) {
  const [meter, words] = loading.children;
  loading.hidden = stage === "ready";
  meter.value = stage === "download" ? (0.8 * done) / total : 0.9;
  words.textContent = {
    download: say("Fetching the press. You can start already."),
    start: say("Starting the press…"),
    failed: say("The press could not start. Check your connection, then reload this page."),
  }[stage];
}

async function open({ id, ...detail }, isFirst = false) {
  const view = project.id ? ([START, ...VIEWS].find((each) => each.id === id) ?? VIEWS[0]) : START;
  leavingView.abort();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const { signal } = (leavingView = new AbortController());
  if (location.hash !== `#${view.id}`) history[isFirst ? "replaceState" : "pushState"](null, "", `#${view.id}`);
  const { show } = await view.load();
  if (signal.aborted) return;
  document.title = `${view.label} · critpress`;
  rail.hidden = !project.id;
  for (const link of rail.children) link.ariaCurrent = link.hash === location.hash ? "page" : null;
  const main = h("main", { tabindex: -1 }, h("div"));
  document.querySelector("main").replaceWith(main);
  if (!isFirst) main.focus();
  show(main.firstChild, { signal, ...detail });
}

function projectOpened() {
  leavingProject.abort();
  leavingProject = new AbortController();
  fill(tools, project.id && bar(leavingProject.signal));
}

const link = ({ id, label, sign }) => h("a", { href: `#${id}` }, icon(sign), label);
document.documentElement.lang = language;
rail.ariaLabel = say("Parts of the studio");
fill(rail, VIEWS.map(link), h("span.gap"), link({ ...START, sign: "folder" }));
onProgress(showProgress);
addEventListener("studio-go", (event) => open(event.detail).catch(complain));
addEventListener("studio-saved", () => toast(say("The studio is saved on this device, and now works offline too.")));
addEventListener("hashchange", () => go(location.hash.slice(1)));
// A file that is dropped beside its box must not take the page's place.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}

project.subscribe(({ cause }) => {
  if (cause === "open") projectOpened();
  if (cause === "copy") toast(say("Another tab changed this project too, so your work here is now a copy of it."));
  if (project.id) sessionStorage.setItem("critpress-project", project.id);
});
// A reload keeps this tab's project, and a new tab takes the latest.
const saved = await project.list();
const last = saved.find((each) => each.id === sessionStorage.getItem("critpress-project")) ?? saved[0];
if (last) await project.open(last.id);
open({ id: location.hash.slice(1) }, true);
