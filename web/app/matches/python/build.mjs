// Writes Pyodide's interpreter and its standard library into a site's folder.
import { cp, readFile, writeFile } from "node:fs/promises";
import { loadPyodide } from "pyodide";

export async function writePython(folder) {
  await cp("../node_modules/pyodide/pyodide.asm.wasm", `${folder}/pyodide.asm.wasm`);
  // With a fixed seed for its hashes, every build writes the same bytes, and an update need not download them.
  const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
  python.runPython(await readFile(new URL("stdlib.py", import.meta.url), "utf8"));
  await writeFile(`${folder}/python_stdlib.zip`, python.runPython("trimmed()").toJs());
}
