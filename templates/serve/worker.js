// Stands in for the site's service worker, whose stored pages would hide an edit.
// It also frees any page that an earlier worker at this address still holds.
self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => {
  event.waitUntil(
    self.registration.unregister().then(async () => {
      for (const page of await self.clients.matchAll({ type: "window" })) page.navigate(page.url);
    }),
  );
});
