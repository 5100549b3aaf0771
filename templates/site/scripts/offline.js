function addNotice(text, action) {
  const notice = Object.assign(document.createElement("p"), { className: "saved-copy", role: "status", textContent: `${text} ` });
  notice.append(Object.assign(document.createElement("button"), { textContent: action, onclick: () => location.reload() }));
  document.querySelector(".saved-copy")?.remove();
  document.querySelector("main")?.before(notice);
}

if (location.protocol === "file:") {
  // A browser refuses to read it from a disk, and logs an error.
  document.querySelector('link[rel="manifest"]')?.remove();
} else if ("serviceWorker" in navigator) {
  addEventListener("load", () => {
    // Without one, as in some private windows, the site only needs its connection.
    navigator.serviceWorker.register(new URL("service-worker.js", top), { updateViaCache: "none" }).catch(() => {});
  });
  document.addEventListener("DOMContentLoaded", () => {
    // The service worker puts this mark on a page that it could not get afresh.
    if ("saved" in root.dataset) {
      addNotice(say("This is a saved copy."), say("button|Reload"));
      navigator.serviceWorker.addEventListener("controllerchange", () => addNotice(say("The site has changed."), say("button|Reload")));
    }
    // Only Safari on a phone or tablet has this, and it is true on the Home Screen.
    if (navigator.standalone === false) {
      const advice = say("Add this site to your Home Screen, or Safari deletes its saved copy after seven days without a visit.");
      document.querySelector(".colophon")?.prepend(Object.assign(document.createElement("span"), { textContent: advice }));
    }
  });
}
