/** Runs one function of bytecode.py in Pyodide, with folders of this machine mounted in it. */

import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [job, mounts] = process.argv.slice(2);
const python = await loadPyodide({
  // Tracebacks keep their lines, but lose the columns, which a phone has no source to point into.
  env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" },
});
for (const [inside, here] of Object.entries(JSON.parse(mounts))) python.mountNodeFS(inside, here);
try {
  python.runPython(`${readFileSync(new URL("bytecode.py", import.meta.url))}\n${job}()`);
} catch (fault) {
  // Left to itself, Node would print the whole of Pyodide's source.
  console.error(fault.message);
  process.exit(1);
}
