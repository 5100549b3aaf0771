// The files that a GM takes away.

import { canSaveFolder, saveExport, saveFolder, saveSite, saveZip } from "../archive.js";
import { settled } from "../editing.js";
import { faultList } from "../faults.js";
import { busy, button, complain, dialog, h, problemsOf } from "../ui.js";
import { say } from "../words.js";

const FORMATS = {
  foundry: "Foundry VTT",
  "foundry-v12": "Foundry VTT 12",
  roll20: "Roll20",
  markdown: "Markdown",
  obsidian: "Obsidian",
  csv: "CSV",
};

export const downloadProject = () => settled().then(saveZip).catch(complain);

/** `save` may give warnings, about what a format had to change. */
function saver(label, save, sign = "download") {
  const tell = (title, faults) => dialog(title, faultList(faults));
  const element = button(label, run, { sign });
  async function run() {
    try {
      const warnings = await busy(element, settled().then(save));
      if (Array.isArray(warnings) && warnings.length) tell(say("Downloaded, with these warnings"), warnings);
    } catch (error) {
      tell(say("What needs mending"), problemsOf(error));
    }
  }
  return element;
}

function chooseFormat() {
  const savers = Object.entries(FORMATS).map(([format, name]) => saver(name, () => saveExport(format)));
  dialog(
    say("Tables for other tools"),
    h("p", {}, say("These files hold every table, secret ones too.")),
    h("div.buttons", {}, savers),
  );
}

export function downloads() {
  return h(
    "section.downloads",
    {},
    h("h2", {}, say("Downloads")),
    Object.assign(saver(say("The players’ website"), saveSite), { id: "site" }),
    button(say("Tables for other tools"), chooseFormat, { sign: "table" }),
    saver(say("The project, as a zip"), saveZip),
    canSaveFolder && saver(say("The project, as a folder"), saveFolder, "folder"),
    h("p.hint", {}, say("The website is ready to upload, and holds no PDF and no secret. The project holds every secret.")),
    h("p.hint", {}, say("Files for print services are made only by the command line, from your project.")),
  );
}
