// Has the service worker save the whole studio. What one visit leaves unsaved, the next one finishes.
// The visit that finishes it hears "studio-saved".
let keeping;

const saveBatch = (worker) =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    worker.postMessage("save", [port2]);
  });

async function saveAll() {
  const registration = await navigator.serviceWorker.register(new URL("service-worker.js", import.meta.url));
  const worker = registration.active ?? registration.installing ?? registration.waiting;
  while (!["activated", "redundant"].includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  let [left, batches] = [1, 0];
  for (; worker.state === "activated" && left > 0; batches++) left = await saveBatch(worker);
  if (left === 0 && batches > 1) dispatchEvent(new Event("studio-saved"));
}

/** Where a browser allows no service worker, the studio still works online. */
export const keepOffline = () => (keeping ??= saveAll().catch(() => {}));
