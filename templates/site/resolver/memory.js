// What the browser keeps for the whole site, as text. Several sites can share one host.

const MEMORY = `critpress play ${new URL(ROOT || ".", location.href).pathname} `;
const unsaved = new Map(); // stands in where storage is switched off or full

/** Null if nothing is kept. */
function remembered(name) {
  try {
    return unsaved.get(name) ?? localStorage.getItem(MEMORY + name);
  } catch {
    return null;
  }
}

function remember(name, text) {
  try {
    localStorage.setItem(MEMORY + name, text);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, text);
  }
}
