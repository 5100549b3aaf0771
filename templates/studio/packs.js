// Python's files come in packs: files laid end to end, and cut into gzipped chunks.
// Some chunks are fetched at the start. Any other is fetched when Python first reads from it.
import { gunzipSync } from "./vendor/fflate.js";

const IO_ERROR = 29;
const address = (name) => new URL(`python/${name}`, import.meta.url);
const chunks = new Map();
export const unreachable = new Set();

async function fetched(name) {
  const response = await fetch(address(name));
  if (!response.ok) throw new Error(`${response.url} could not be fetched (${response.status})`);
  return response;
}

export const readIndex = async () => (await fetched("index.json")).json();

export async function download(name, onBytes) {
  const counter = new TransformStream({
    transform(bytes, stream) {
      onBytes(bytes.length);
      stream.enqueue(bytes);
    },
  });
  const body = (await fetched(name)).body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(body).arrayBuffer());
}

export async function preload(name, onBytes) {
  chunks.set(name, await download(name, onBytes));
}

// Python cannot wait for a promise in every browser, but a worker may block.
function chunk(name) {
  if (!chunks.has(name)) {
    const request = new XMLHttpRequest();
    request.open("GET", address(name), false);
    request.responseType = "arraybuffer";
    request.send();
    if (request.status !== 200) throw new Error(request.statusText);
    chunks.set(name, gunzipSync(new Uint8Array(request.response)));
  }
  return chunks.get(name);
}

function copy(pack, from, target) {
  for (let done = 0; done < target.length; ) {
    const [name] = pack.chunks[Math.floor((from + done) / pack.chunkSize)];
    const start = (from + done) % pack.chunkSize;
    const part = chunk(name).subarray(start, start + target.length - done);
    target.set(part, done);
    done += part.length;
  }
}

export function mount(FS, pack) {
  const read = ({ node, path }, buffer, offset, length, position) => {
    const count = Math.max(0, Math.min(length, node.usedBytes - position));
    try {
      copy(pack, node.packedAt + position, buffer.subarray(offset, offset + count));
    } catch {
      unreachable.add(path);
      throw new FS.ErrnoError(IO_ERROR);
    }
    return count;
  };
  const folders = new Map();
  let packedAt = 0;
  for (const [path, usedBytes] of pack.files) {
    const cut = path.lastIndexOf("/");
    const folder = `/${path.slice(0, cut)}`;
    if (!folders.has(folder)) {
      FS.mkdirTree(folder);
      folders.set(folder, FS.lookupPath(folder).node);
    }
    const parent = folders.get(folder);
    const node = parent.node_ops.mknod(parent, path.slice(cut + 1), 0o100444, 0);
    Object.assign(node, { usedBytes, packedAt, stream_ops: { llseek: node.stream_ops.llseek, read } });
    packedAt += usedBytes;
  }
}
