// The library's advice under Node. Usage: node advise.mjs LIBRARY KIT, with a JSON list of questions on stdin.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [library, folder] = process.argv.slice(2);
const lib = await import(`data:text/javascript;base64,${readFileSync(library, "base64")}`);
globalThis.fetch = async (url) => new Response(readFileSync(url));
const kit = await lib.loadEngine(pathToFileURL(`${folder}/`));

/** A pause in which another search runs, and is abandoned at its own second pause. */
function interrupting(xgid) {
  return () => {
    let pauses = 0;
    const abandon = async () => {
      if (++pauses === 2) throw "abandoned";
    };
    return lib.advise(kit, lib.parseId(xgid), 1, abandon).then(
      () => Promise.reject(new Error("The other search was not abandoned.")),
      () => {},
    );
  };
}

async function answer({ xgid, played, depth, interruptedBy }) {
  const state = lib.parseId(xgid);
  const advice = await lib.advise(kit, state, depth, interruptedBy && interrupting(interruptedBy));
  const result = advice.plays.find(({ notation }) => notation === played)?.result ?? state.board;
  return { ...advice, played: played ? await lib.judgePlay(kit, state, result, depth) : null };
}

const answers = [];
for (const question of JSON.parse(readFileSync(0, "utf8")))
  answers.push(await answer(question).catch(({ message }) => ({ error: message })));
console.log(JSON.stringify(answers));
