// A project in and out as a zip or a folder, and what is published from it.
import { usable } from "./pictures.js";
import * as project from "./project.js";
import { call } from "./python.js";
import { bytesOf } from "./ui.js";
import { zipSync } from "./vendor/fflate.js";

const RASTER = /^content\/.*\.(png|jpe?g|gif|webp)$/i;
const COMPRESSED = /\.(png|jpe?g|gif|webp|woff2|zip|whl)$/i;
const DOWNLOAD_MS = 60_000;

export const canSaveFolder = "showDirectoryPicker" in window;

const fileName = () => (project.name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["project"]).join("-").slice(0, 60);

function zipped(files) {
  const levelled = [...files].map(([path, data]) => [path, [data, { level: COMPRESSED.test(path) ? 0 : 6 }]]);
  return zipSync(Object.fromEntries(levelled));
}

function download(name, data) {
  const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/** It needs no Python, so the work can be rescued whatever else has failed. */
export async function saveZip() {
  const { files, copied } = await project.forCopy();
  download(`${fileName()}.zip`, zipped(files));
  copied();
}

/** Writes a new folder inside the one that is picked, so nothing is overwritten. Gives its name, or nothing. */
export async function saveFolder() {
  const parent = await window.showDirectoryPicker({ mode: "readwrite" }).catch((error) => {
    if (error.name !== "AbortError") throw error;
  });
  if (!parent) return undefined;
  const { files, copied } = await project.forCopy();
  const taken = (await Array.fromAsync(parent.keys())).map((each) => each.toLowerCase());
  let name = fileName();
  for (let count = 2; taken.includes(name); count++) name = `${fileName()}-${count}`;
  for (const [path, data] of files) {
    const steps = [name, ...path.split("/")];
    let folder = parent;
    for (const step of steps.slice(0, -1)) folder = await folder.getDirectoryHandle(step, { create: true });
    const file = await (await folder.getFileHandle(steps.at(-1), { create: true })).createWritable();
    await file.write(data);
    await file.close();
  }
  copied();
  return name;
}

export const isProject = async (file) => call("archive.is_project", { data: await bytesOf(file) });

async function fromFolder(files) {
  const entries = files.map((file) => [file.webkitRelativePath || file.name, file.size]);
  const kept = await call("archive.chosen", { entries });
  return Promise.all(kept.map(async ([at, path]) => [path, await bytesOf(files[at])]));
}

/** Opens one zip, or the files of a directory input, as a new project. Gives its id. */
export async function openFiles(given) {
  const [first, ...others] = given;
  const isZip = !others.length && !first.webkitRelativePath;
  const files = new Map(
    await (isZip ? call("archive.unzipped", { data: await bytesOf(first) }) : fromFolder([first, ...others])),
  );
  for (const [path, data] of files) if (RASTER.test(path)) files.set(path, await usable(data, path));
  const name = isZip ? first.name.replace(/\.zip$/i, "") : first.webkitRelativePath.split("/")[0];
  return project.create(name, files, { copied: true });
}

/** The players' site. Gives the warnings, and rejects with `.problems`. */
export async function saveSite() {
  await project.forCopy();
  const { files, warnings } = await call("publishing.site");
  download(`${fileName()}-site.zip`, zipped(files));
  return warnings;
}

/** One table's file, or a zip of several. Gives the warnings, and rejects with `.problems`. */
export async function saveExport(format, { table = "" } = {}) {
  await project.forCopy();
  const { files, warnings } = await call("publishing.exported", { format_name: format, table });
  if (files.length === 1) download(...files[0]);
  else download(`${fileName()}-${format}.zip`, zipped(files));
  return warnings;
}
