// How forms change the project and follow it. Typing never waits here, and never piles up.

import * as project from "./project.js";
import { idle } from "./python.js";
import { button, complain, toast } from "./ui.js";
import { say } from "./words.js";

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

/** Gives what changes the setting at that path. */
export const setting = (...path) => (value) => send("settings.change", { path, value }, path.join());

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
export const watch = (signal, changed) => project.subscribe(({ paths }) => paths.length && changed(), signal);

export const offerUndo = (words) => toast(words, button(say("Undo"), () => project.undo()));
