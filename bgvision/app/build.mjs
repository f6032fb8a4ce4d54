// Writes the app's code to dist/. `bgvision app` adds the kit and the icons.
import { cp } from "node:fs/promises";
import { build } from "esbuild";

const RUNTIME = "litert_wasm_compat_internal";
const common = { bundle: true, minify: true, target: "es2022", logLevel: "warning", nodePaths: ["node_modules"] };

await build({ ...common, entryPoints: ["ui/main.ts", "ui/worker.ts"], outdir: "dist", format: "iife" });
await build({
  ...common,
  entryPoints: ["../mobile_export/app/lib/index.ts"],
  outfile: "dist/bgvision-kit.js",
  format: "esm",
});
await cp("static", "dist", { recursive: true });
for (const file of [`${RUNTIME}.js`, `${RUNTIME}.wasm`])
  await cp(`node_modules/@litertjs/core/wasm/${file}`, `dist/${file}`);
