// How forms change the project and follow it. Typing never waits here, and never piles up.

import * as project from "./project.js";
import { idle } from "./python.js";
import { complain } from "./ui.js";

const waiting = [];
const followers = new Set();
let sending = null;
let version = 0;

/**
 * Has Python make a change. Of the changes that wait in a row with one `key`, such as the keystrokes in
 * one box, only the last is made, and all with that key undo together.
 */
export function send(name, given, key) {
  version++;
  if (key && waiting.at(-1)?.key === key) waiting.pop();
  waiting.push({ name, given, key });
  return (sending ??= drain());
}

async function drain() {
  while (waiting.length) {
    const { name, given, key } = waiting.shift();
    try {
      await project.edit(name, given, { group: key });
    } catch (error) {
      waiting.length = 0; // these counted on it
      complain(error);
    }
  }
  sending = null;
  for (const follower of followers) follower();
}

export const settled = () => sending ?? Promise.resolve();

/**
 * Calls `draw(await read())` now and after each change, until `signal` ends. With a `delay`, it first waits
 * for Python to be idle for that many ms. An answer that a later keystroke has outdated is dropped, so
 * `draw` may write into any box.
 */
export function follow(signal, read, draw, { delay = () => 0, failed = complain } = {}) {
  let turn = 0;
  async function refresh() {
    const [mine, seen] = [++turn, version];
    const isCurrent = () => mine === turn && seen === version && !sending && !signal.aborted;
    try {
      await (delay() ? idle(delay()) : new Promise((resolve) => setTimeout(resolve)));
      if (!isCurrent()) return;
      const answer = await read();
      if (isCurrent()) draw(answer);
    } catch (error) {
      if (isCurrent()) failed(error);
    }
  }
  followers.add(refresh);
  signal.addEventListener("abort", () => followers.delete(refresh));
  watch(signal, refresh);
  return refresh();
}

/** Calls `changed` at once after each change to a file, whoever made it. */
export function watch(signal, changed) {
  signal.addEventListener(
    "abort",
    project.subscribe(({ paths }) => paths.length && changed()),
  );
}
