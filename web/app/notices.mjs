// The notices of what the site bundles. A bundled package without one stops the build.
import { readdir, readFile } from "node:fs/promises";

/** A package's own licence file; for one that ships none, ours under its scope's name. */
async function noticeOf(name) {
  const folder = `../node_modules/${name}`;
  const { version, license } = JSON.parse(await readFile(`${folder}/package.json`, "utf8"));
  const own = (await readdir(folder)).find((file) => /licen[cs]e/i.test(file));
  const text = await readFile(own ? `${folder}/${own}` : `notices/${name.match(/\w+/)}.txt`, "utf8");
  return { title: `${name} ${version} (${license})`, text };
}

/** `inputs` are the paths of the bundled source files. */
export async function notices(inputs) {
  const packages = new Set(inputs.flatMap((path) => path.match(/(?<=node_modules\/)(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const ours = async (title, file) => ({ title, text: await readFile(file, "utf8") });
  const all = await Promise.all([
    ours("bgvision and its models (MIT)", "../core/LICENSE"),
    ...[...packages].sort().map(noticeOf),
    ours("NumPy (BSD-3-Clause and others)", "notices/numpy.txt"),
    ours("The Apache License 2.0", "notices/Apache-2.0.txt"),
  ]);
  const texts = [...new Set(all.map(({ text }) => text))];
  const titles = (text) => all.filter((each) => each.text === text).map(({ title }) => `==== ${title}\n`);
  return texts.map((text) => `${titles(text).join("")}\n${text.trim()}\n\n\n`).join("");
}
