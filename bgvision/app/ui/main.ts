/** The page: take a photo, show what was read, take corrections, and show the moves. */
import type { Guess, RankedMove, Reading } from "../../mobile_export/app/lib";
import { otherSide, positionOf, toXgid } from "../../mobile_export/app/lib/position";
import { ask } from "./client";
import { drawDiagram } from "./diagram";
import { button, byId, copyText, text } from "./dom";
import { layoutDoubts, whyUnplayable } from "./doubts";
import { editDice, editHome, editPlace } from "./sheets";

const STAGES: Record<string, [string, number]> = {
  load: ["Loading the models…", 0.05],
  open: ["Opening the photo…", 0.15],
  outline: ["Finding the board…", 0.3],
  checkers: ["Counting checkers…", 0.55],
  dice: ["Reading the dice…", 0.9],
};

interface View extends Guess {
  reading: Reading;
  settled: Set<number>;
  moves: RankedMove[] | null;
  chosen: number;
}

let view: View | null = null;
let latestPhoto: File | null = null;

function showStage(stage: string | null): void {
  byId("busy").hidden = !stage;
  if (stage) [byId("stage").textContent, byId<HTMLProgressElement>("progress").value] = STAGES[stage];
}

function showError(error: unknown): void {
  byId("error").textContent = error instanceof Error ? error.message : "";
}

function headline({ game, moves }: View): string {
  const mover = game.onRoll === "light" ? "Light" : "Dark";
  if (!game.dice) return "Tap Dice to give the roll.";
  return `${mover} to play ${game.dice.join("")}: ${moves ? (moves[0]?.notation ?? "no legal move") : "…"}`;
}

function moveButton(shown: View, move: RankedMove, rank: number, best: RankedMove): HTMLElement {
  const choose = () => {
    shown.chosen = rank;
    draw(shown);
  };
  const element = button("", choose, rank === shown.chosen);
  const worth = rank
    ? `−${(best.equity - move.equity).toFixed(3)}`
    : `equity ${move.equity.toFixed(3).replace("-", "−")}`;
  element.append(text("b", move.notation), text("span", `${worth} · wins ${(100 * move.chances[0]).toFixed(0)}%`));
  return element;
}

function draw(shown: View): void {
  const { game, doubted, reading, settled } = shown;
  const moves = shown.moves ?? [];
  const doubts = layoutDoubts(reading, game, settled);
  const problem = whyUnplayable(game);
  drawDiagram(byId("board"), game, doubts.places, moves[shown.chosen]?.routes ?? [], (place) => {
    settled.add(place);
    draw(shown);
    editPlace(game, place, () => advise(shown));
  });
  byId("headline").textContent = problem ?? headline(shown);
  byId("doubts").replaceChildren(...doubts.messages.map((message) => text("li", message)));
  byId("moves").replaceChildren(...moves.slice(0, 4).map((move, rank) => moveButton(shown, move, rank, moves[0])));
  byId("xgid").textContent = toXgid(game);
  byId("export").hidden = Boolean(problem);
  const values = {
    dice: game.dice?.join(" and ") ?? "none",
    turn: game.onRoll,
    direction: game.lightHome.replace("-", " "),
  };
  for (const fact of ["dice", "turn", "direction"] as const) {
    byId(`${fact}-value`).textContent = values[fact] + (doubted[fact] ? " ?" : "");
    byId(fact).classList.toggle("doubted", doubted[fact]);
  }
}

async function advise(shown: View): Promise<void> {
  const { game } = shown;
  const asked = toXgid(game);
  Object.assign(shown, { moves: null, chosen: 0 });
  draw(shown);
  if (!game.dice || whyUnplayable(game)) return;
  const moves = await ask("rank", { position: positionOf(game, game.onRoll), dice: game.dice }).catch(showError);
  if (!moves || shown !== view || asked !== toXgid(game)) return;
  shown.moves = moves;
  draw(shown);
}

async function read(file: File): Promise<void> {
  [latestPhoto, view, byId("result").hidden] = [file, null, true];
  showError(null);
  showStage("open");
  try {
    const { reading, guess, picture } = await ask("read", file, showStage);
    if (file !== latestPhoto) return;
    byId<HTMLCanvasElement>("photo").getContext("bitmaprenderer")?.transferFromImageBitmap(picture);
    for (const side of ["light", "dark"] as const)
      byId("result").style.setProperty(`--${side}`, `rgb(${reading.colours[side]})`);
    view = { ...guess, reading, settled: new Set(), moves: null, chosen: 0 };
    [byId("welcome").hidden, byId("result").hidden] = [true, false];
    void advise(view);
    scrollTo(0, 0);
  } catch (error) {
    if (file === latestPhoto) showError(error);
  } finally {
    if (file === latestPhoto) showStage(null);
  }
}

function onCorrection(fact: keyof Guess["doubted"], edit: (game: Guess["game"], changed: () => void) => void): void {
  byId(fact).onclick = () => {
    const shown = view;
    if (!shown) return;
    edit(shown.game, () => {
      shown.doubted[fact] = false;
      void advise(shown);
    });
  };
}

onCorrection("dice", editDice);
onCorrection("direction", editHome);
onCorrection("turn", (game, changed) => {
  game.onRoll = otherSide(game.onRoll);
  changed();
});

for (const input of document.querySelectorAll<HTMLInputElement>("input[type=file]")) {
  input.onchange = () => {
    if (input.files?.[0]) void read(input.files[0]);
    input.value = "";
  };
}

byId("copy").onclick = async () => {
  byId("copy").textContent = (await copyText(byId("xgid"))) ? "Copied" : "Copy the selected text";
  setTimeout(() => Object.assign(byId("copy"), { textContent: "Copy XGID" }), 1500);
};
byId("share").hidden = !("share" in navigator);
// Closing the share sheet rejects the promise, and is no error.
byId("share").onclick = () => navigator.share({ text: byId("xgid").textContent ?? "" }).catch(() => {});

showStage("load");
ask("load", null)
  .then(
    () => navigator.serviceWorker?.register("service-worker.js", { updateViaCache: "none" }).catch(() => {}),
    showError,
  )
  .finally(() => latestPhoto || showStage(null));
