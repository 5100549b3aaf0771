// Has the service worker keep a copy of the studio, and moves to a new release only as a page opens.
const workers = navigator.serviceWorker;
let asked;

export function keepOffline() {
  asked ??= workers?.register(new URL("service-worker.js", import.meta.url)).catch(() => {});
  return asked;
}

if (workers?.controller) {
  workers.addEventListener("controllerchange", () => location.reload());
  workers.getRegistration().then((registration) => registration?.waiting?.postMessage("take over"));
}
