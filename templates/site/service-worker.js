// The network comes first, so that new rules show at once. The saved copy stands in when it fails or stalls.
// Each file is saved under the hash of its content. So an update loads only what has changed, and until it is
// complete, the worker before it still has the whole of its own edition.
"use strict";
const SITE = {{ site }};
const SCOPE = self.registration.scope;
const FAMILY = `critpress ${SCOPE} `; // several sites can share one host
const STORE = `${FAMILY}files`;
const PATIENCE_MS = 2500;
const RETRY_MS = 15000;
const LOADERS = 4;

const byUrl = (files) => Object.entries(files).map(([address, hash]) => [new URL(address, SCOPE).href, hash]);
const atOnce = new Map(byUrl(SITE.atOnce));
const hashes = new Map([...atOnce, ...byUrl(SITE.onceOpened)]);
const withoutQuery = (url) => url.replace(/[?#].*/, "");
const fileAt = (url) => ["", "index.html", ".html"].map((end) => withoutQuery(url) + end).find((each) => hashes.has(each));
const asPage = (html) => new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } });
let stalledAt = -Infinity;

const recall = (url, mark) => caches.match(`${url}?${mark}`, { cacheName: STORE, ignoreVary: true });
const keep = async (url, mark, response) => (await caches.open(STORE)).put(`${url}?${mark}`, response);
// Some hosts alter what they send. Such a file is saved under the edition's version instead.
const savedCopy = async (url) => (await recall(url, hashes.get(url))) ?? recall(url, SITE.version);

async function hashOf(response) {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", await response.arrayBuffer()), 0, 6);
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function fetched(url) {
  const response = await fetch(url, { cache: "no-cache" });
  if (response.status >= 500) throw new Error(`${url} gave ${response.status}`);
  // Some hosts redirect to drop ".html", and a browser refuses a redirected answer for a page.
  return response.redirected ? new Response(response.body, response) : response;
}

async function saveAhead() {
  const keys = new Set((await (await caches.open(STORE)).keys()).map((request) => request.url));
  const opened = new Set([...keys].map(withoutQuery));
  const waiting = [...hashes].filter(([url, hash]) => (atOnce.has(url) || opened.has(url)) && !keys.has(`${url}?${hash}`)).reverse();
  const load = async () => {
    while (waiting.length) {
      const [url, wanted] = waiting.pop();
      const response = await fetched(`${url}?${wanted}`);
      if (response.status !== 200) continue;
      const hash = await hashOf(response.clone());
      if (hash !== wanted && keys.has(`${url}?${hash}`)) throw new Error(`the host still has the old ${url}`);
      await keep(url, hash === wanted ? hash : SITE.version, response);
    }
  };
  await Promise.all(Array.from({ length: LOADERS }, load));
  if (!(await (await fetched(location.href)).text()).includes(SITE.version)) throw new Error("the site has changed again");
  await self.skipWaiting();
}

async function dropOldCopies() {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== STORE);
  const store = await caches.open(STORE);
  const stale = (await store.keys()).filter(({ url }) => {
    const [file, mark] = url.split("?");
    return !hashes.has(file) || ![hashes.get(file), SITE.version, "shown"].includes(mark);
  });
  await Promise.all([...old.map((name) => caches.delete(name)), ...stale.map((request) => store.delete(request))]);
  await self.clients.claim();
}

/** Gives the network's answer, or else `copy`. */
function freshOr(copy, event, url) {
  const fresh = fetched(url).then((response) => {
    if (response.status === 200 && !atOnce.has(url)) {
      const [read, kept] = [response.clone(), response.clone()];
      // A download that is newer than this worker is kept for the next one.
      event.waitUntil(hashOf(read).then((hash) => (hash === hashes.get(url) || !url.endsWith(".html")) && keep(url, hash, kept)));
    }
    return response;
  });
  if (!copy) return fresh;
  // A late answer shows that the network is back.
  event.waitUntil(fresh.then(() => (stalledAt = -Infinity), () => {}));
  // After one stall, the reader does not wait all over again.
  if (Date.now() - stalledAt < RETRY_MS) return copy;
  return new Promise((resolve) => {
    const timer = setTimeout(() => {
      stalledAt = Date.now();
      resolve(copy);
    }, PATIENCE_MS);
    fresh.then(resolve, () => resolve(copy)).finally(() => clearTimeout(timer));
  });
}

/** What was shown is noted in the store, since a browser stops an idle worker long before its page closes. */
async function answerPage(event, url) {
  const copy = await savedCopy(url);
  const response = await freshOr(copy, event, url);
  if (!url.endsWith(".html") || response.status !== 200) return response;
  const isSaved = response === copy;
  await keep(url, "shown", Response.json({ isSaved, hash: await hashOf(response.clone()) })).catch(() => {});
  return isSaved ? asPage((await copy.text()).replace("<html", "<html data-saved")) : response;
}

/** A saved page gets saved files, and a page that is newer than the saved edition gets none of them. */
async function answerPart(event, url) {
  const page = fileAt((await self.clients.get(event.clientId))?.url ?? "");
  const [copy, savedPage, shown] = await Promise.all([savedCopy(url), page && savedCopy(page), page && recall(page, "shown")]);
  const { isSaved, hash } = (await shown?.json()) ?? {};
  const belongs = !hash || hash === (savedPage ? await hashOf(savedPage) : hashes.get(page));
  return belongs && isSaved && copy ? copy : freshOr(belongs && copy, event, url);
}

self.addEventListener("install", (event) => event.waitUntil(saveAhead()));
self.addEventListener("activate", (event) => event.waitUntil(dropOldCopies()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = fileAt(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate") {
    const answer = url ? answerPage(event, url) : fetch(request);
    event.respondWith(answer.catch(() => asPage(SITE.unsaved.replaceAll(SITE.top, SCOPE))));
  } else if (url) {
    event.respondWith(answerPart(event, url));
  }
});
