// Calls the functions in critpress.authoring.studio, which run in a worker, one at a time and in order.
import { keepOffline } from "./offline.js";

const BYTES = "$bytes";
const QUIET_MS = 4000; // with no call, before the rest of the studio is fetched

const waiting = [];
const listeners = new Set();
let asked = 0;
let progress = { stage: "download", done: 0, total: 1 };
let project = { files: new Map(), trusted: false, onSetAside() {} };
let worker, running, mirrored, quiet, started;

export const ready = new Promise((resolve, reject) => {
  started = { resolve, reject };
});
ready.catch(() => {});

/** Tells of { stage, done, total } now and at each change. The stage is download, start, ready or failed. */
export function onProgress(listener) {
  listeners.add(listener);
  listener(progress);
}

/** Rejects with `.problems` for a fault in the content, or `.offline` if a file of ours cannot be fetched. */
export function call(name, parameters = {}) {
  return enqueue({ name, parameters });
}

/** As `call`, but takes the place of a waiting call with the same key. Both get the newer answer. */
export function latest(key, name, parameters = {}) {
  const older = waiting.findIndex((each) => each.key === key);
  const dropped = older < 0 ? undefined : waiting.splice(older, 1)[0];
  const answer = enqueue({ key, name, parameters });
  dropped?.resolve(answer);
  return answer;
}

/** Resolves once Python has had nothing to do for this long, for work that must not get in the way. */
export async function idle(ms) {
  await ready;
  for (let seen; seen !== asked || running || waiting.length; ) {
    seen = asked;
    await new Promise((resolve) => setTimeout(resolve, ms));
  }
}

/** For project.js: what Python's `root` must hold from now on. */
export function mirror(source) {
  project = source;
  mirrored = undefined;
}

function enqueue(job) {
  asked += 1;
  return new Promise((resolve, reject) => {
    waiting.push({ ...job, resolve, reject });
    sendNext();
  });
}

function sendNext() {
  clearTimeout(quiet);
  if (!worker) startWorker();
  if (running || progress.stage !== "ready") return;
  running = waiting.shift();
  if (!running) {
    quiet = setTimeout(keepOffline, QUIET_MS);
    return;
  }
  const { files, trusted } = project;
  const before = mirrored ?? new Map();
  const paths = [...new Set([...before.keys(), ...files.keys()])].filter(
    (path) => before.get(path) !== files.get(path),
  );
  const changes = paths.map((path) => [path, files.get(path) ?? null]);
  const attached = [];
  const request = JSON.stringify(
    { name: running.name, arguments: running.parameters, changes, trusted, afresh: !mirrored },
    (_, value) => (ArrayBuffer.isView(value) ? { [BYTES]: attached.push(value) - 1 } : value),
  );
  Object.assign(running, { paths, project });
  mirrored = new Map(files);
  worker.postMessage({ request, attached });
}

function settle({ reply, returned, error, unreachable }) {
  const job = running;
  running = undefined;
  if (reply) {
    const revive = (_, value) => (value?.[BYTES] === undefined ? value : returned[value[BYTES]]);
    const { value, problems, setAside } = JSON.parse(reply, returned.length ? revive : undefined);
    if (!setAside) mirrored = undefined;
    else if (job.project === project) project.onSetAside(job.paths, setAside);
    if (problems) job.reject(Object.assign(new Error(problems[0]?.message), { problems }));
    else job.resolve(value);
  } else {
    mirrored = undefined;
    job.reject(Object.assign(new Error(error ?? `could not fetch ${unreachable}`), { offline: !error }));
  }
  // What an answer changes must reach the project before the next call reads it.
  setTimeout(sendNext);
}

function report(now) {
  progress = now;
  for (const listener of listeners) listener(progress);
}

// The work is on this side, so a new worker loses nothing.
function crash(message) {
  const error = new Error(message);
  const hadStarted = progress.stage === "ready";
  worker.terminate();
  worker = mirrored = undefined;
  running?.reject(error);
  running = undefined;
  if (hadStarted) return startWorker();
  for (const job of waiting.splice(0)) job.reject(error);
  started.reject(error);
  report({ ...progress, stage: "failed", message });
}

function startWorker() {
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  report({ stage: "download", done: 0, total: 1 });
  worker.onerror = (event) => crash(event.message ?? "the worker could not start");
  worker.onmessage = ({ data }) => {
    if (data.crash) return crash(data.crash);
    if (!data.progress) return settle(data);
    report(data.progress);
    if (progress.stage === "ready") {
      started.resolve();
      sendNext();
    }
  };
}

startWorker();
