// Runs critpress under Pyodide, and answers python.js one call at a time.
import { download, mount, preload, readIndex, unreachable } from "./packs.js";
import createPyodideModule from "./vendor/pyodide.asm.js";
import { loadPyodide } from "./vendor/pyodide.js";

const EMPTY_ZIP = `data:application/zip;base64,${btoa("PK\x05\x06".padEnd(22, "\0"))}`;
const START = `
import sys
from pathlib import Path
from pyodide.ffi import to_js, unregister_js_module
from critpress.gc_tuning import collect_seldom

collect_seldom()
import critpress.build.stages
from critpress.authoring.studio.bridge import answer

# Nothing of ours needs the browser's objects, so nothing may import them.
for name in ("js", "pyodide_js"):
    unregister_js_module(name)
for name in [name for name in sys.modules if name.partition(".")[0] in ("js", "pyodide_js")]:
    del sys.modules[name]

lambda request, attached: to_js(answer(Path("/project"), request, [each.to_bytes() for each in attached]))
`;

// Pyodide asks for its .wasm by name, and needs a type for it that not every host gives.
function supplyRuntime(bytes) {
  const usual = self.fetch;
  self.fetch = async (url, ...rest) =>
    `${url}`.endsWith("pyodide.asm.wasm")
      ? new Response(await bytes, { headers: { "Content-Type": "application/wasm" } })
      : usual(url, ...rest);
}

async function start() {
  const { runtime, lock, standardLibrary, packs } = await readIndex();
  const chunks = packs.filter((pack) => pack.atStart).flatMap((pack) => pack.chunks);
  const progress = { stage: "download", done: 0, total: [runtime, ...chunks].reduce((sum, [, size]) => sum + size, 0) };
  const count = (bytes) => {
    progress.done += bytes;
    postMessage({ progress });
  };
  const wasm = download(runtime[0], count);
  supplyRuntime(wasm);
  await Promise.all([wasm, ...chunks.map(([name]) => preload(name, count))]);
  postMessage({ progress: { ...progress, stage: "start" } });
  const pyodide = await loadPyodide({
    createPyodideModule,
    indexURL: new URL("vendor/", import.meta.url).href,
    lockFileContents: lock,
    packageBaseUrl: new URL("vendor/", import.meta.url).href,
    stdLibURL: EMPTY_ZIP,
    jsglobals: Object.create(null),
    env: { PYTHONPATH: standardLibrary, CRITPRESS_CACHE: "/tmp/cache", PYTHONDONTWRITEBYTECODE: "1" },
    fsInit: async (FS) => {
      for (const pack of packs) mount(FS, pack);
    },
  });
  const answer = pyodide.runPython(START);
  postMessage({ progress: { ...progress, stage: "ready" } });
  return answer;
}

const starting = start();
starting.catch((error) => postMessage({ crash: error.message ?? `${error}` }));

self.onmessage = async ({ data: { request, attached } }) => {
  const answer = await starting;
  let message;
  unreachable.clear();
  try {
    const [reply, returned] = answer(request, attached);
    message = { reply, returned };
  } catch (error) {
    message = error.name === "PythonError" ? { error: error.message } : { crash: error.message ?? `${error}` };
  }
  postMessage(unreachable.size ? { unreachable: [...unreachable] } : message);
};
