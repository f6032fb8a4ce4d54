// The library's advice under Node. Usage: node advise.mjs LIBRARY KIT, with a JSON list of questions on stdin.
import { createHash } from "node:crypto";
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

function figures({ chances, depth, exact, rollout }, ...equities) {
  return [...equities, ...chances, depth, exact, ...(rollout ? [rollout.standardError, rollout.tooClose] : [])];
}

/** As the corpus's `about` describes it. */
function digest(state, { plays, cube, why }) {
  const numbers = plays.flatMap((play) => figures(play, play.equity, play.loss));
  if (cube) numbers.push(...figures(cube, cube.noDouble, cube.doubleTake), ...Object.values(cube.atScore ?? {}));
  for (const opening of [false, true].slice(0, new Set(state.dice).size))
    numbers.push(lib.luck(kit.evaluator, state, opening));
  const words = [why ?? "", ...plays.map(({ notation }) => notation)].map((line) => `${line}\n`).join("");
  const hash = createHash("sha256").update(words);
  return hash.update(Float64Array.from(numbers, (number) => number + 0)).digest("hex");
}

async function answer({ xgid, played, depth, rollout, stopAfter, interruptedBy, everyPlay, quick, whole }) {
  const state = lib.parseId(xgid);
  if (quick) return lib.quickCubeAction(kit.evaluator, state, depth);
  if (everyPlay)
    return Object.values(lib.everyPlay(kit.evaluator, Int8Array.from(state.board))).map((each) => [...each]);
  const pause = interruptedBy && interrupting(interruptedBy);
  const legal = played && (await lib.advise(kit, state, 0)).plays;
  const result = played && (legal.find(({ notation }) => notation === played)?.result ?? state.board);
  let advice = await lib.advise(kit, state, depth, pause, result);
  if (rollout)
    for await (advice of lib.rollOut(kit, state, advice, rollout, pause))
      if ((advice.cube ?? advice.plays[0])?.rollout.games >= stopAfter) break;
  if (whole) return { ...advice, settings: rollout && lib.rolloutSettings((advice.cube ?? advice.plays[0]).rollout) };
  const [best, equity] = [
    advice.cube?.verdict ?? advice.plays[0]?.notation,
    advice.cube?.noDouble ?? advice.plays[0]?.equity,
  ];
  return { best: best ?? null, equity: equity ?? null, digest: digest(state, advice).slice(0, 12) };
}

const answers = [];
for (const question of JSON.parse(readFileSync(0, "utf8")))
  answers.push(await answer(question).catch(({ message }) => ({ error: message })));
console.log(JSON.stringify(answers));
