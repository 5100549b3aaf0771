// Projects in IndexedDB. Each is one small record, and a Map of parts that are written only as they change.
const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
const partsOf = (id) => IDBKeyRange.bound([id], [id, []]);
let opening;

async function openDatabase() {
  const request = indexedDB.open("critpress-studio", 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("records", { keyPath: "id" });
    request.result.createObjectStore("parts");
  };
  return done(request);
}

// All of the work is stored, or none of it.
async function transact(mode, work) {
  try {
    opening ??= openDatabase();
    const transaction = (await opening).transaction(["records", "parts"], mode, { durability: "strict" });
    const finished = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Error("the save was cut short"));
    });
    const working = work(transaction.objectStore("records"), transaction.objectStore("parts")).catch((error) => {
      if (!transaction.error) transaction.abort();
      throw error;
    });
    return (await Promise.all([working, finished]))[0];
  } catch (error) {
    opening = undefined; // a browser may close the connection, as Safari does in a tab left idle
    throw error;
  }
}

export const records = () => transact("readonly", (records) => done(records.getAll()));

/** Gives nothing if the project is gone, or is still at the revision that the caller has. */
export const read = (id, knownRevision) =>
  transact("readonly", async (records, parts) => {
    const record = await done(records.get(id));
    if (!record || record.revision === knownRevision) return undefined;
    const [keys, values] = await Promise.all([done(parts.getAllKeys(partsOf(id))), done(parts.getAll(partsOf(id)))]);
    return { record, parts: new Map(keys.map(([, key], at) => [key, values[at]])) };
  });

/** Writes what differs from `before`. False, with nothing written, if that is no longer what is stored. */
export const write = (now, before) =>
  transact("readwrite", async (records, parts) => {
    const { id } = now.record;
    if ((await done(records.get(id)))?.revision !== before?.record.revision) return false;
    for (const key of before?.parts.keys() ?? []) if (!now.parts.has(key)) parts.delete([id, key]);
    for (const [key, value] of now.parts) if (before?.parts.get(key) !== value) parts.put(value, [id, key]);
    records.put(now.record);
    return true;
  });

export const erase = (id) =>
  transact("readwrite", async (records, parts) => {
    records.delete(id);
    parts.delete(partsOf(id));
  });
