// Writes Pyodide's interpreter, its standard library and numpy into a site's folder.
import { cp, readFile, writeFile } from "node:fs/promises";
import { loadPyodide } from "pyodide";

export async function writePython(folder) {
  await cp("../node_modules/pyodide/pyodide.asm.wasm", `${folder}/pyodide.asm.wasm`);
  // With a fixed seed for its hashes, every build writes the same bytes, and an update need not download them.
  const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
  python.runPython(await readFile(new URL("stdlib.py", import.meta.url), "utf8"));
  await writeFile(`${folder}/python_stdlib.zip`, python.runPython("trimmed()").toJs());
  python.FS.writeFile("/numpy.zip", await readFile("record/numpy/numpy.zip"));
  await writeFile(`${folder}/numpy.zip`, python.runPython("compiled_numpy('/numpy.zip')").toJs());
}
