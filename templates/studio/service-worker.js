// Serves one whole release of the studio from a saved copy. The build puts STUDIO above this line.
// A new release is saved beside the old, and takes over once no tab has the old one open.
const { version, hashes, whenNeeded } = self.STUDIO;
const SCOPE = self.registration.scope;
const FAMILY = `critpress-studio ${SCOPE} `; // several studios can share one host
const STORE = FAMILY + version;
const LOADERS = 4;

// A file of any other release fails its hash. A page has none to pass, since some hosts add to pages.
async function fetchAndSave(name) {
  const url = SCOPE + name;
  const isNamedByContent = name.endsWith(".bin");
  const integrity = name.endsWith(".html") ? "" : `sha256-${hashes[name]}`;
  let response = isNamedByContent && (await caches.match(url));
  response ||= await fetch(url, { integrity, cache: isNamedByContent ? "default" : "no-cache" });
  if (!response.ok) throw new Error(`${url} could not be fetched (${response.status})`);
  // Some hosts redirect to drop ".html", and a browser refuses a redirected answer for a page.
  if (response.redirected) response = new Response(response.body, response);
  await (await caches.open(STORE)).put(url, response.clone());
  return response;
}

async function saveAhead() {
  const waiting = Object.keys(hashes).filter((name) => !whenNeeded.includes(name));
  const load = async () => {
    while (waiting.length) await fetchAndSave(waiting.pop());
  };
  await Promise.all(Array.from({ length: LOADERS }, load));
}

async function dropOldCopies() {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== STORE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(name) {
  return (await caches.match(SCOPE + name, { cacheName: STORE, ignoreVary: true })) ?? fetchAndSave(name);
}

self.addEventListener("install", (event) => event.waitUntil(saveAhead()));
self.addEventListener("activate", (event) => event.waitUntil(dropOldCopies()));
self.addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  const path = url.replace(/[?#].*/, "").slice(SCOPE.length);
  const name = [path, `${path}index.html`].find((each) => Object.hasOwn(hashes, each));
  if (name && method === "GET" && url.startsWith(SCOPE)) event.respondWith(answer(name));
});
