/** Runs tour.py in Pyodide, with nothing but the site's own packs to import from. */

import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [folder] = process.argv.slice(2);
const python = await loadPyodide({ stdLibURL: `${folder}/stdlib.zip` });
python.mountNodeFS("/test", folder);
try {
  python.runPython(readFileSync(new URL("tour.py", import.meta.url), "utf8"));
} catch (fault) {
  console.error(fault.message);
  process.exit(1);
}
