if (location.protocol !== "file:" && "serviceWorker" in navigator) {
  addEventListener("load", () => {
    // Without one, as in some private windows, the site only needs its connection.
    navigator.serviceWorker.register(new URL("service-worker.js", top), { updateViaCache: "none" }).catch(() => {});
  });
}
