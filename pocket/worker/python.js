/** Starts Pyodide from the kept packs, and the app in it. */

import { DATABASE, Disk } from "./disk.js";
import { openPack } from "./files.js";
import { plan } from "./plan.js";
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";
import { site, worker } from "./site.js";

// Where WebAssembly fails to start, Pyodide only logs it and waits for ever.
const PATIENCE_MS = 60_000;
// Between these, the worker can answer with kept pages and files.
const SLOW_IMPORTS = ["sqlalchemy", "sqlalchemy.orm", "flask", "scorekeeper.pocket.host"];

// A worker's own requests go straight to the network, and Pyodide fetches these two itself.
const runtime = new Map([
  [`${site}pyodide.asm.wasm`, plan.packs.runtime],
  [`${site}python_stdlib.zip`, plan.packs.stdlib],
]);
const fromNetwork = worker.fetch.bind(worker);
worker.fetch = (request, options) => {
  const pack = runtime.get(String(request));
  return pack ? openPack(pack) : fromNetwork(request, options);
};

/** @typedef {{method: string, url: string, headers: Record<string, string>}} Asked */
/** @typedef {{status: number, headers: [string, string][], body: Uint8Array<ArrayBuffer>}} Reply */
/** @typedef {Awaited<ReturnType<typeof startApp>>} App */

export function startPython() {
  const loading = loadPyodide({
    indexURL: site,
    createPyodideModule,
    lockFileContents: plan.lock,
  });
  const late = new Promise((_, reject) => {
    setTimeout(reject, PATIENCE_MS, new Error("Python did not start"));
  });
  return Promise.race([loading, /** @type {Promise<never>} */ (late)]);
}

/**
 * A pack is the length of its index, the index as JSON, and then each file.
 * @param {any} files
 * @param {ArrayBuffer} pack
 */
function unpack(files, pack) {
  let place = 4 + new DataView(pack).getUint32(0);
  const index = JSON.parse(new TextDecoder().decode(new Uint8Array(pack, 4, place - 4)));
  for (const [folder, sizes] of index) {
    files.mkdirTree(`/app/${folder}`);
    for (const [name, size] of sizes) {
      files.writeFile(`/app/${folder}/${name}`, new Uint8Array(pack, place, size), {
        canOwn: true,
      });
      place += size;
    }
  }
}

/** @param {import("./storage.js").Storage} storage */
export async function startApp(storage) {
  const { libraries, app } = plan.packs;
  const reading = [libraries, app].map(async (pack) => (await openPack(pack)).arrayBuffer());
  const [python, saved, ...packs] = await Promise.all([startPython(), storage.load(), ...reading]);
  for (const pack of packs) unpack(python.FS, pack);
  const disk = new Disk(python.FS, storage, saved);
  // Nothing that is imported becomes garbage, so looking for any would only take time.
  python.runPython("import gc, sys; gc.disable(); sys.path.insert(0, '/app')");
  for (const module of SLOW_IMPORTS) {
    await new Promise((resolve) => setTimeout(resolve));
    python.runPython(`import ${module}`);
  }
  const pocket = python.pyimport("scorekeeper.pocket.host").Pocket(DATABASE, site, "/app/compiled");
  python.runPython("gc.freeze(); gc.enable()");

  /** @type {(pair: any) => Reply} */
  function reply(pair) {
    const [head, body] = pair.toJs();
    pair.destroy();
    return { ...JSON.parse(head), body };
  }
  return {
    disk,
    /** @type {(asked: Asked, body?: Uint8Array) => Reply} */
    answer(asked, body = new Uint8Array()) {
      const bytes = python.toPy(body);
      const answered = reply(pocket.answer(JSON.stringify(asked), bytes));
      bytes.destroy();
      return answered;
    },
    /** @type {(asked: Asked) => Reply} */
    refuse: (asked) => reply(pocket.refuse(JSON.stringify(asked))),
    /** @type {() => number} */
    step: () => pocket.step(),
    /** @type {() => string[]} */
    changedGames: () => JSON.parse(pocket.changed_games()),
    /** @type {() => {pages: string[], playing: boolean}} */
    outlook: () => JSON.parse(pocket.outlook()),
    /** @type {() => string[]} */
    staticFiles: () => JSON.parse(pocket.static_files()),
  };
}
