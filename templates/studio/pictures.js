// Python here cannot decode pixels, so the browser checks a picture, and redraws one that is too large.
import * as project from "./project.js";
import { call } from "./python.js";
import { bytesOf, filePicker, h } from "./ui.js";

const PHOTO = /\.(jpe?g|hei[cf])$/i;
export const PICTURE = /\.(png|jpe?g|gif|webp|svg)$/i;
const addresses = new WeakMap();

async function redraw(bitmap, mostPixels, name) {
  const scale = Math.min(1, Math.sqrt(mostPixels / (bitmap.width * bitmap.height)));
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.max(1, Math.floor(side * scale)));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" }).drawImage(bitmap, 0, 0, width, height);
  const blob = await new Promise((resolve) =>
    canvas.toBlob(resolve, PHOTO.test(name) ? "image/jpeg" : "image/png", 0.92),
  );
  return new Uint8Array(await blob.arrayBuffer());
}

/** The same bytes, unless they must be redrawn and can be. */
export async function usable(data, name) {
  const mostPixels = await call("own_pictures.most_pixels", { data });
  const bitmap = mostPixels && (await createImageBitmap(new Blob([data])).catch(() => {}));
  return bitmap ? redraw(bitmap, mostPixels, name).finally(() => bitmap.close()) : data;
}

/** A dropped file as { bytes, suffix, name } for the project, with no metadata. Rejects with `.problems`. */
export async function picture(file) {
  const { name } = file;
  const given = await bytesOf(file);
  if (/\.svg$/i.test(name)) return call("own_pictures.bare", { data: given, name });
  const taken = await call("own_pictures.bare", { data: await usable(given, name), name });
  // With no bytes, Python words the refusal.
  return createImageBitmap(new Blob([taken.bytes])).then(
    (bitmap) => bitmap.close() ?? taken,
    () => call("own_pictures.bare", { data: new Uint8Array(), name }),
  );
}

/** An image of a project's picture, or nothing if it has no such file. */
export function pictureOf(path) {
  const bytes = project.files.get(path);
  if (!bytes) return;
  if (!addresses.has(bytes)) {
    // Opened in a tab, an SVG at a blob's address could run its script as the studio.
    const address = /\.svg$/i.test(path)
      ? `data:image/svg+xml,${encodeURIComponent(project.text(path))}`
      : URL.createObjectURL(new Blob([bytes], { type: "image/png" }));
    addresses.set(bytes, address);
  }
  return h("img", { src: addresses.get(bytes), alt: "", draggable: "false" });
}

/** Calls `take(file)` for a file that is dropped on the element, which has the class `dropping` meanwhile. */
export function onDrop(element, take) {
  const hover = (isOver) => (event) =>
    element.classList.toggle("dropping", isOver && event.dataTransfer.types.includes("Files"));
  element.addEventListener("dragover", hover(true));
  for (const name of ["dragleave", "drop"]) element.addEventListener(name, hover(false));
  element.addEventListener("drop", ({ dataTransfer: { files } }) => files.length && take(files[0]));
}

export const pictureButton = (label, take, attributes) =>
  filePicker(label, ([file]) => take(file), attributes, { accept: "image/*" });
