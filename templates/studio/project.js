// The open project. Each change is saved in the browser at once, with the steps that undo it.
import { call, mirror } from "./python.js";
import * as storage from "./storage.js";

const MOST_STEPS = 200;
const RETRY_MS = 5000;
const [FILE, STEP] = ["file ", "step "];

/** Path -> Uint8Array. A file's array is replaced when it changes, and never altered. */
export const files = new Map();
export let id, name;
export let [canUndo, canRedo, trusted] = [false, false, false];
/** Whether the project differs from its last copy in a zip or a folder. */
export let onlyInBrowser = false;
/** While the last change could not be saved: "full" for want of space, or else "failed". */
export let saveError = "";
/** Its own templates and scripts, which Python does not see until `trust` is called. */
export let setAside = [];

const listeners = new Set();
const otherTabs = new BroadcastChannel("critpress-studio");
// A step holds the other version of each file that it changed, so undoing and redoing are both a swap.
const steps = new Map();
let record, stored, lastGroup, retry;
let [saving, queue] = [Promise.resolve(), Promise.resolve()];
let [isDirty, busy] = [false, 0];

const unique = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
// A view would take the whole of its buffer into storage.
const asBytes = (data) => (typeof data === "string" ? new TextEncoder().encode(data) : data?.slice());
const same = (a, b) => a === b || (a && b && a.length === b.length && a.every((byte, at) => byte === b[at]));
const entries = (some) => (some instanceof Map ? [...some] : Object.entries(some));

export const text = (path) => (files.has(path) ? new TextDecoder().decode(files.get(path)) : undefined);

/** Tells of { paths, cause }: open, change, undo, redo, tab (another tab's change), copy or status. */
export function subscribe(listener, signal) {
  listeners.add(listener);
  signal?.addEventListener("abort", () => listeners.delete(listener));
}

/** Takes { path: text, bytes or null }. Changes of one `group` in a row are undone together. */
export function change(changes, { group } = {}) {
  const news = entries(changes).map(([path, data]) => [path, asBytes(data)]);
  const changed = new Map(news.filter(([path, data]) => !same(files.get(path), data)));
  if (!changed.size) return saving;
  const step = swap({ files: changed, stamp: unique() });
  const joined = group !== undefined && group === lastGroup && steps.get(record.undo.at(-1));
  const key = joined ? record.undo.at(-1) : unique();
  steps.set(key, joined ? { files: new Map([...step.files, ...joined.files]), stamp: joined.stamp } : step);
  lastGroup = group;
  const undo = joined ? record.undo : [...record.undo, key].slice(-MOST_STEPS);
  return update({ undo, redo: [] }, "change", [...changed.keys()]);
}

/** Calls a Python function that returns { files: changes, … }, applies the files, and gives its answer. */
export function edit(pythonFunction, parameters, options) {
  return inTurn(async () => {
    for (;;) {
      const seen = new Map(files);
      const answer = await call(pythonFunction, parameters);
      // If a file changed meanwhile, this answer would wipe that change out.
      if (Object.keys(answer.files ?? {}).every((path) => seen.get(path) === files.get(path))) {
        change(answer.files ?? {}, options);
        return answer;
      }
    }
  });
}

export const undo = () => inTurn(() => travel("undo", "redo"));
export const redo = () => inTurn(() => travel("redo", "undo"));
export const rename = (newName) => update({ name: newName });

export function trust() {
  update({ trusted: true });
  mirrorFiles();
  announce("change", [...files.keys()]);
}

/** Waits for the edits under way, and gives the files with the means to note that they were copied out. */
export const forCopy = () =>
  inTurn(() => {
    const { stamp, id: copiedId } = record;
    return { files: new Map(files), copied: () => copiedId === id && update({ copiedStamp: stamp }) };
  });

/** Makes a project and opens it. `copied` says that these files also exist outside the browser. */
export function create(newName, newFiles, { copied = false } = {}) {
  return inTurn(async () => {
    await leave();
    const stamp = unique();
    const parts = new Map(entries(newFiles).map(([path, data]) => [FILE + path, asBytes(data)]));
    const first = { id: unique(), name: newName, stamp, copiedStamp: copied ? stamp : "", undo: [], redo: [] };
    load({ record: { ...first, made: Date.now() }, parts }, "open");
    stored = undefined;
    navigator.storage?.persist?.();
    await update({});
    return id;
  });
}

/** Resolves to false if there is no such project. */
export function open(projectId) {
  return inTurn(async () => {
    await leave();
    const found = await storage.read(projectId);
    if (found) load(found, "open");
    return Boolean(found);
  });
}

/** Each { id, name, changed, onlyInBrowser }, with the latest change first. Namesakes are numbered by age. */
export async function list() {
  await saving;
  const found = (await storage.records().catch(() => [])).sort((a, b) => a.made - b.made);
  const numberOf = (one) => found.filter((each) => each.name === one.name).indexOf(one) + 1;
  return found
    .map((each) => ({
      id: each.id,
      name: numberOf(each) > 1 ? `${each.name} (${numberOf(each)})` : each.name,
      changed: each.changed,
      onlyInBrowser: each.stamp !== each.copiedStamp,
    }))
    .sort((a, b) => b.changed - a.changed);
}

/** Deletes a project from the browser, which cannot be undone. */
export function remove(projectId) {
  return inTurn(async () => {
    await saving;
    await storage.erase(projectId);
    if (projectId === id) load({ parts: new Map() }, "open");
    else await save(); // There may now be room.
  });
}

function inTurn(work) {
  busy += 1;
  const result = queue.then(work).finally(() => busy--);
  queue = result.catch(() => {});
  return result;
}

// Work that is neither saved nor copied out must not be dropped for another project.
async function leave() {
  await save();
  if (isDirty && onlyInBrowser) throw Object.assign(new Error("the open project is not saved"), { saveError });
}

function swap(step) {
  const other = { files: new Map([...step.files.keys()].map((path) => [path, files.get(path)])), stamp: record.stamp };
  for (const [path, data] of step.files) data ? files.set(path, data) : files.delete(path);
  record = { ...record, stamp: step.stamp };
  return other;
}

function travel(from, to) {
  const key = record?.[from].at(-1);
  if (!key) return;
  steps.set(key, swap(steps.get(key)));
  lastGroup = undefined;
  update({ [from]: record[from].slice(0, -1), [to]: [...record[to], key] }, from, [...steps.get(key).files.keys()]);
}

function update(changes, cause = "status", paths = []) {
  record = { ...record, ...changes, changed: Date.now() };
  const live = new Set([...record.undo, ...record.redo]);
  for (const key of steps.keys()) if (!live.has(key)) steps.delete(key);
  isDirty = true;
  const saved = save();
  announce(cause, paths);
  return saved;
}

function announce(cause, paths = []) {
  ({ id, name, trusted = false } = record ?? {});
  [canUndo, canRedo] = [Boolean(record?.undo.length), Boolean(record?.redo.length)];
  onlyInBrowser = record?.stamp !== record?.copiedStamp;
  for (const listener of [...listeners]) {
    try {
      listener({ paths, cause });
    } catch (error) {
      reportError(error);
    }
  }
}

function save() {
  saving = saving.then(async () => {
    clearTimeout(retry);
    if (!isDirty) return;
    const errorBefore = saveError;
    try {
      await writeAll();
      saveError = "";
    } catch (error) {
      saveError = error.name === "QuotaExceededError" ? "full" : "failed";
      retry = setTimeout(save, RETRY_MS);
    }
    if (saveError !== errorBefore) announce("status");
  });
  return saving;
}

async function writeAll() {
  const written = record;
  const parts = new Map([
    ...[...files].map(([path, data]) => [FILE + path, data]),
    ...[...steps].map(([key, step]) => [STEP + key, step]),
  ]);
  const now = { record: { ...record, revision: unique() }, parts };
  if (await storage.write(now, stored)) {
    [stored, isDirty] = [now, record !== written];
    otherTabs.postMessage(id);
    return;
  }
  // Another tab saved first, or deleted the project. Neither's work may be lost, so this tab's becomes a copy.
  [record, stored] = [{ ...record, id: unique(), made: Date.now(), name: `${name} (2)` }, undefined];
  announce("copy");
  await writeAll();
}

function load(found, cause) {
  const before = new Map(files);
  files.clear();
  steps.clear();
  for (const [key, part] of found.parts) {
    const path = key.slice(FILE.length);
    if (key.startsWith(STEP)) steps.set(key.slice(STEP.length), part);
    else {
      files.set(path, same(before.get(path), part) ? before.get(path) : part);
      found.parts.set(key, files.get(path));
    }
  }
  [record, stored, isDirty, lastGroup, saveError] = [found.record, found, false, undefined, ""];
  if (cause === "open" || Boolean(record.trusted) !== trusted) mirrorFiles();
  const paths = [...new Set([...before.keys(), ...files.keys()])];
  announce(cause, cause === "open" ? paths : paths.filter((path) => before.get(path) !== files.get(path)));
}

function mirrorFiles() {
  setAside = [];
  mirror({
    files,
    trusted: Boolean(record?.trusted),
    onSetAside(sent, refused) {
      const now = [...setAside.filter((path) => files.has(path) && !sent.includes(path)), ...refused].sort();
      if (`${now}` === `${setAside}`) return;
      setAside = now;
      announce("status");
    },
  });
}

function follow() {
  saving = saving.then(async () => {
    const known = record;
    const found = known && !isDirty && (await storage.read(id, stored.record.revision).catch(() => {}));
    if (found && record === known) load(found, "tab");
  });
}

otherTabs.onmessage = ({ data }) => data === id && follow();
// A tab that was put to sleep has missed its messages.
document.addEventListener("visibilitychange", follow);
addEventListener("beforeunload", (event) => {
  if ((isDirty && onlyInBrowser) || busy) event.preventDefault();
});
