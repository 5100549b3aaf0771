// The network comes first, so that new rules show at once. The saved copy stands in when it fails or stalls.
"use strict";
const SITE = {{ site }};
const SCOPE = self.registration.scope;
const FAMILY = `critpress ${SCOPE} `; // several sites can share one host
const STORE = FAMILY + SITE.version;
const PATIENCE_MS = 2500;
const RETRY_MS = 15000;
const LOADERS = 4;

const full = (address) => new URL(address, SCOPE).href;
const known = new Set([...SITE.atOnce, ...SITE.onceOpened].map(full));
let stalledAt = -Infinity;

async function fetchAndSave(url) {
  let response = await fetch(url, { cache: "no-cache" });
  // Some hosts redirect to drop ".html", and a browser refuses a redirected answer for a page.
  if (response.redirected) response = new Response(response.body, response);
  const copy = response.status === 200 && response.clone();
  const saved = copy ? caches.open(STORE).then((store) => store.put(url, copy)) : Promise.resolve();
  return { response, saved };
}

async function saveAhead() {
  const waiting = SITE.atOnce.map(full).reverse();
  const load = async () => {
    while (waiting.length) await (await fetchAndSave(waiting.pop())).saved;
  };
  await Promise.all(Array.from({ length: LOADERS }, load));
  await self.skipWaiting();
}

async function dropOldCopies() {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== STORE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(event, url) {
  const fresh = fetchAndSave(url);
  event.waitUntil(fresh.then(({ saved }) => saved).catch(() => {}));
  const copy = await caches.match(url, { cacheName: STORE, ignoreVary: true });
  if (!copy) return (await fresh).response;
  // After one stall, the rest of the page does not wait all over again.
  if (Date.now() - stalledAt < RETRY_MS) return copy;
  return new Promise((resolve) => {
    const timer = setTimeout(() => {
      stalledAt = Date.now();
      resolve(copy);
    }, PATIENCE_MS);
    fresh
      .then(({ response }) => resolve(response.status < 500 ? response : copy), () => resolve(copy))
      .finally(() => clearTimeout(timer));
  });
}

self.addEventListener("install", (event) => event.waitUntil(saveAhead()));
self.addEventListener("activate", (event) => event.waitUntil(dropOldCopies()));
self.addEventListener("fetch", (event) => {
  const path = event.request.url.replace(/[?#].*/, "");
  const url = [path, `${path}index.html`, `${path}.html`].find((each) => known.has(each));
  if (url && event.request.method === "GET") event.respondWith(answer(event, url));
});
