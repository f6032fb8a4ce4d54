// Assembles the engine's kernels. The result is committed, so that the library's folder can be bundled as it is.
// With --check, this only fails if the result is out of date.
import { readFile, writeFile } from "node:fs/promises";
import wabt from "wabt";

const [source, target] = ["kernels.wat", "kernels-assembled.ts"].map((name) => `src/engine/${name}`);
const { buffer } = (await wabt()).parseWat(source, await readFile(source, "utf8")).toBinary({});
const text = `// Made from kernels.wat by \`npm run kernels\`.\nexport default "${Buffer.from(buffer).toString("base64")}";\n`;

if (!process.argv.includes("--check")) await writeFile(target, text);
else if ((await readFile(target, "utf8")) !== text)
  throw new Error(`${target} is out of date; run \`npm run kernels\`.`);
