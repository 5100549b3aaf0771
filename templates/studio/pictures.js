// Python here cannot decode pixels, so the browser checks a picture, and redraws one that is too large.
import { call } from "./python.js";

const PHOTO = /\.(jpe?g|hei[cf])$/i;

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

/** A dropped file as { bytes, suffix } for the project, with no metadata. Rejects with `.problems`. */
export async function picture(file) {
  const { name } = file;
  const given = new Uint8Array(await file.arrayBuffer());
  if (/\.svg$/i.test(name)) return call("own_pictures.bare", { data: given, name });
  const taken = await call("own_pictures.bare", { data: await usable(given, name), name });
  // With no bytes, Python words the refusal.
  return createImageBitmap(new Blob([taken.bytes])).then(
    (bitmap) => bitmap.close() ?? taken,
    () => call("own_pictures.bare", { data: new Uint8Array(), name }),
  );
}
