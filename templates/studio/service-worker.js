// Serves one whole release of the studio from a saved copy. The build puts STUDIO above this line.
// A new release is saved beside the old, and takes over once no tab has the old one open.
const { version, hashes, later, whenNeeded } = self.STUDIO;
const SCOPE = self.registration.scope;
const FAMILY = `critpress-studio ${SCOPE} `; // several studios can share one host
const STORE = FAMILY + version;
const CHUNKS = `${FAMILY}chunks`; // named after their content, so releases share them
const BATCH = 6;

const storeOf = (name) => (name.endsWith(".bin") ? CHUNKS : STORE);
const savedIn = async (store) => (await (await caches.open(store)).keys()).map(({ url }) => url.slice(SCOPE.length));

// A file of any other release fails its hash. A page has none to pass, since some hosts add to pages.
async function fetchAndSave(name) {
  const integrity = name.endsWith(".html") ? "" : `sha256-${hashes[name]}`;
  let response = await fetch(SCOPE + name, { integrity, cache: storeOf(name) === CHUNKS ? "default" : "no-cache" });
  if (!response.ok) throw new Error(`${name} could not be fetched (${response.status})`);
  // Some hosts redirect to drop ".html", and a browser refuses a redirected answer for a page.
  if (response.redirected) response = new Response(response.body, response);
  const copy = response.clone();
  return { response, saved: caches.open(storeOf(name)).then((store) => store.put(SCOPE + name, copy)) };
}

// Gives the number still to be saved.
async function saveBatch(leftOut) {
  const skipped = new Set([...leftOut, ...(await savedIn(STORE)), ...(await savedIn(CHUNKS))]);
  const missing = Object.keys(hashes).filter((name) => !skipped.has(name));
  await Promise.all(missing.splice(0, BATCH).map(async (name) => (await fetchAndSave(name)).saved));
  return missing.length;
}

async function install() {
  while (await saveBatch([...later, ...whenNeeded]));
}

async function dropOldCopies() {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== STORE && name !== CHUNKS);
  await Promise.all(old.map((name) => caches.delete(name)));
  const chunks = await caches.open(CHUNKS);
  for (const name of await savedIn(CHUNKS)) if (!Object.hasOwn(hashes, name)) await chunks.delete(SCOPE + name);
  await self.clients.claim();
}

async function answer(event, name) {
  const copy = await caches.match(SCOPE + name, { cacheName: storeOf(name), ignoreVary: true });
  if (copy) return copy;
  const { response, saved } = await fetchAndSave(name);
  event.waitUntil(saved.catch(() => {})); // a full disk must not stop the studio
  return response;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(dropOldCopies()));
// Browsers stop a worker that is long over one event, so the page asks for the rest a batch at a time.
// It is told how many files are left, or -1 if one could not be saved.
self.addEventListener("message", (event) => {
  const reply = (more) => event.ports[0].postMessage(more);
  event.waitUntil(saveBatch(whenNeeded).then(reply, () => reply(-1)));
});
self.addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  const path = url.replace(/[?#].*/, "").slice(SCOPE.length);
  const name = [path, `${path}index.html`].find((each) => Object.hasOwn(hashes, each));
  if (name && method === "GET" && url.startsWith(SCOPE)) event.respondWith(answer(event, name));
});
