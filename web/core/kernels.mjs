// Compiles the engine's kernels. The result is committed, so that the library's folder can be bundled as it is.
// With --check, this only fails if the result is out of date.
import { readFile, writeFile } from "node:fs/promises";
import { main } from "assemblyscript/asc";

const target = "src/engine/kernels-assembled.ts";
const flags = "--outFile kernels.wasm -O3 --converge --noAssert --enable simd --runtime stub --use abort=";
let bytes;
const { error, stderr } = await main(["kernels/index.ts", ...flags.split(" ")], {
  writeFile: (_, contents) => {
    bytes = Buffer.from(contents);
  },
});
if (error) throw new Error(String(stderr));
const text = `// Made from kernels/ by \`npm run kernels\`.\nexport default "${bytes.toString("base64")}";\n`;

if (!process.argv.includes("--check")) await writeFile(target, text);
else if ((await readFile(target, "utf8")) !== text)
  throw new Error(`${target} is out of date; run \`npm run kernels\`.`);
