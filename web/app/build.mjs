// Writes the app's code to dist/. `bgvision app` adds the kit and the icons, and names the version.
import { cp, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";
import { writePython } from "./matches/python/build.mjs";
import { notices } from "./notices.mjs";

const RUNTIME = "litert_wasm_compat_internal";
const common = {
  bundle: true,
  minify: true,
  target: ["safari16.4", "chrome112", "firefox115"],
  tsconfig: "../tsconfig.json",
  outdir: "dist",
  metafile: true,
  logLevel: "warning",
};

await rm("dist", { recursive: true, force: true });
const builds = await Promise.all([
  build({
    ...common,
    entryPoints: {
      main: "ui/main.tsx",
      engine: "worker/engine.ts",
      reader: "worker/reader.ts",
      style: "styles/style.css",
    },
  }),
  build({ ...common, entryPoints: { "bgvision-kit": "../core/src/index.ts" }, format: "esm" }),
  // Pyodide runs only in a module worker. What it imports under Node.js is never reached there.
  build({
    ...common,
    entryPoints: { python: "matches/python/worker.ts", film: "record/worker/film.ts" },
    format: "esm",
    external: ["node:*", "ws"],
  }),
]);
await cp("static", "dist", { recursive: true });
for (const file of [`${RUNTIME}.js`, `${RUNTIME}.wasm`])
  await cp(`../node_modules/@litertjs/core/wasm/${file}`, `dist/${file}`);
await writePython("dist");
await writeFile("dist/notices.txt", await notices(builds.flatMap(({ metafile }) => Object.keys(metafile.inputs))));
