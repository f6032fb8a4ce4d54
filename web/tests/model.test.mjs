// The app's rules, with no browser. `npm test` in web/ runs this.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gameOf, HOMES, legalMoves, notation, parseId, positionOf, range, START, toXgid } from "bgvision-kit";
import { answerKey, cubeLoss, rivalGames, weigh, whyNoAdvice } from "../app/ui/model/answers";
import { contrast, LEAST_CONTRAST, sideColours } from "../app/ui/model/colours";
import { confirmAll, confirmDoubts, doubtsOf } from "../app/ui/model/doubts";
import { afterTap, emptyDraft, prospects } from "../app/ui/model/draft";
import * as edits from "../app/ui/model/edits";
import { entryFor, OPENING, versionOf } from "../app/ui/model/entry";
import { hintFor } from "../app/ui/model/hints";
import { linkText, readLink } from "../app/ui/model/link";
import { tooCloseText } from "../app/ui/model/words";
import { EIGHT, edited, FIVE, gameIn, LAYOUT, SIX, SURE, shot, TURNED, topics } from "./readings.mjs";

test("a new direction guesses the turn and the cube's owner again, unless the player set them", () => {
  const { onRoll, cube } = gameIn(edited(shot({ cube: TURNED }), edits.setHome("top-right")));
  assert.deepEqual([onRoll, cube.owner], ["dark", "dark"]);
  const byHand = [edits.setTurn("light"), edits.setCube({ value: 2, owner: "light" }), edits.setHome("top-right")];
  const kept = gameIn(edited(shot({ cube: TURNED }), ...byHand));
  assert.deepEqual([kept.onRoll, kept.cube.owner], ["light", "light"]);
});

test("a new direction only redraws a position from an ID", () => {
  const entry = entryFor(gameOf(parseId("XGID=-a-B-CC-B---cC---c-cBbc---:1:1:1:00:3:2:0:7:10")));
  assert.equal(toXgid(gameIn(edited(entry, edits.setHome("bottom-left")))), toXgid(gameIn(entry)));
});

test("an unsure layout always has a doubt, and one tap settles every kind", () => {
  assert.deepEqual(topics(shot()), []);
  assert.deepEqual(topics(shot({ confidence: 0.5 })), ["photo"]);
  const entry = shot({
    ...{ layout: LAYOUT.with(SIX, 4), confidence: 0.1, rollSure: false, homeSure: false, flaws: ["glare"] },
    ...{
      alternatives: [1, 2, 3, 7, 8, 9].map((place) => ({ place, count: 1, chance: 0.2 })),
      hidden: [5, 6],
      cube: { ...TURNED, sure: false },
    },
  });
  assert.deepEqual(topics(entry), [
    "dice",
    "direction",
    "cube",
    ...[1, 2, 3, 7].map(edits.placeTopic),
    "hidden",
    "short:light:14",
    "photo",
  ]);
  const settled = edited(entry, confirmAll(doubtsOf(entry)));
  assert.deepEqual([topics(settled), gameIn(settled)], [[], gameIn(entry)]);
});

test("a choice that would make 16 checkers takes one from the likeliest other point", () => {
  const alternatives = [
    { place: FIVE, count: 1, chance: 0.3 },
    { place: EIGHT, count: 2, chance: 0.2 },
  ];
  const [doubt] = doubtsOf(shot({ confidence: 0.5, alternatives }));
  assert.deepEqual(
    doubt.choices.map(({ label }) => label),
    ["2 light on point 8 and 1 light on point 5"],
  );
});

test("the advice is called safe only when every choice was searched, and nothing is hidden", () => {
  const seen = { confidence: 0.5, alternatives: [{ place: SIX, count: 4, chance: 0.3 }] };
  const matters = (entry, rivalsPlay) => {
    const [doubt] = doubtsOf(entry);
    const answer = (game, notation) => notation && { [answerKey(game, "final")]: { plays: [{ notation }] } };
    const answers = { ...answer(gameIn(entry), "8/5 6/5"), ...answer(rivalGames(entry, doubt)[0].game, rivalsPlay) };
    return weigh(answers, entry, doubt).matters;
  };
  assert.deepEqual(
    [undefined, "8/5 6/5", "24/20"].map((play) => matters(shot(seen), play)),
    ["maybe", "no", "yes"],
  );
  assert.equal(matters(shot({ ...seen, hidden: [SIX] }), "8/5 6/5"), "maybe");
});

test("unclear dice get no cube action until the player says that there is no roll", () => {
  const entry = shot({ roll: null, rollSure: false });
  assert.match(whyNoAdvice(entry), /roll is unclear/);
  assert.equal(whyNoAdvice(edited(entry, edits.setDice(null))), null);
  assert.match(whyNoAdvice(edited(shot(), edits.setCounts({ [FIVE]: 1 }))), /16 light/);
});

test("confirming a short side confirms that count alone", () => {
  const short = shot({ layout: LAYOUT.with(SIX, 4) });
  const confirmed = edited(short, confirmDoubts(doubtsOf(short)));
  assert.deepEqual(topics(confirmed), []);
  assert.deepEqual(topics(edited(confirmed, edits.setCounts({ [SIX]: 0 }))), ["short:light:10"]);
});

test("a bear-off is doubted unless it was counted or is drawn", () => {
  const layout = range(26).map((place) => ({ [SIX]: 9, 6: -15 })[place] ?? 0);
  assert.deepEqual(topics(shot({ layout })), ["short:light:9"]);
  assert.deepEqual(topics(shot({ layout, drawn: true })), []);
  assert.deepEqual(topics(shot({ layout, borneOff: { light: 6, dark: 0 } })), []);
});

test("a link opens with the same sides at the same corners", () => {
  const game = gameOf(parseId("XGID=-a-B-CC-B---cC---c-cBbc---:1:1:-1:52:3:2:0:7:10"));
  for (const home of HOMES) {
    const entry = edited(entryFor(game), edits.setHome(home));
    assert.deepEqual(readLink(linkText(entry)).game, gameIn(entry));
  }
  assert.deepEqual(readLink(toXgid(game)).game, game);
});

function playedByTaps(dice, points, position = START) {
  const tap = (picking, point) => afterTap(position, dice, picking, point);
  return notation(points.reduce(tap, { draft: emptyDraft(position, dice) }).draft);
}

test("a tap on a checker and one on where it goes make that move and no other", () => {
  assert.equal(playedByTaps([3, 1], [13, 10]), "13/10");
  assert.equal(playedByTaps([3, 1], [13, 9]), "13/9");
  assert.equal(playedByTaps([3, 1], [13, 10, 24]), "24/23 13/10");
  assert.equal(playedByTaps([6, 5], [24, 13]), "24/13");
  assert.equal(playedByTaps([6, 5], [24, 18, 13]), "24/18 13/8");
});

test("a long move hits nothing on its way unless the player stops there", () => {
  const withBlot = START.with(10, -1).with(12, 0);
  assert.equal(playedByTaps([3, 1], [13, 9], withBlot), "13/9");
  assert.equal(playedByTaps([3, 1], [13, 10, 10], withBlot), "13/10*/9");
});

test("a rollout that is too close to call names no winner", () => {
  const plays = [false, true, false].map((tooClose, k) => ({ notation: `play ${k}`, rollout: { tooClose } }));
  assert.equal(tooCloseText({ plays }), "play 0 or play 1");
  const cube = {
    verdict: "double/take",
    doubleTake: 0.8,
    doublePass: 1,
    rollout: { tooClose: true, doubleTooClose: true },
  };
  assert.equal(tooCloseText({ plays: [], cube }), "Double or not, take");
});

test("a missed beaver costs as much again as the take gained", () => {
  const cube = { noDouble: 0, doubleTake: -0.5, doublePass: 1, beaver: true };
  assert.deepEqual(
    ["take", "beaver"].map((choice) => cubeLoss(cube, choice)),
    [0.25, 0],
  );
});

test("a recorded play outlives a change of the stakes, but not of the roll", () => {
  const entry = edited(shot(), edits.setPlayed([1]));
  const restaked = edited(entry, edits.setMatchLength(7, versionOf(entry)), edits.setCube({ value: 2, owner: "dark" }));
  assert.deepEqual([versionOf(restaked).played, versionOf(edited(entry, edits.setDice([6, 5]))).played], [[1], null]);
});

test("setting up by hand never gives a side a sixteenth checker", () => {
  const add = edits.placeChecker(FIVE, "light");
  assert.deepEqual(gameIn(edited(shot(), add)).layout, LAYOUT);
  assert.deepEqual(
    gameIn(edited(shot(), edits.placeChecker(SIX, null), add)).layout,
    LAYOUT.with(SIX, 4).with(FIVE, 1),
  );
});

test("making a play step by step reaches the legal plays and no others", () => {
  const boards = [
    "-b----E-C---eE---c-e----B-",
    "-BA--A----------------aa--",
    "------N-----b-----b----bA-",
    "-b----E-C---eD---c-cb---BA",
  ];
  for (const board of boards)
    for (const dice of [
      [6, 5],
      [6, 1],
      [2, 2],
      [4, 1],
    ]) {
      const position = positionOf(gameOf(parseId(`${board}:0:0:1:00:0:0:0:0:10`)), "light");
      const endings = (draft, { next } = prospects(position, dice, draft)) =>
        next.length ? next.flatMap((each) => endings(each)) : draft.steps.length ? [String(draft.result)] : [];
      const legal = legalMoves(position, dice).map(({ result }) => String(result));
      assert.deepEqual(new Set(endings(emptyDraft(position, dice))), new Set(legal));
    }
});

test("each cube choice costs what it gives up", () => {
  const cube = { noDouble: 0.75, doubleTake: 1.25, doublePass: 1 };
  assert.deepEqual(
    ["double", "no double", "take", "pass"].map((choice) => cubeLoss(cube, choice)),
    [0, 0.25, 0.25, 0],
  );
});

test("the sides are drawn apart however alike they were", () => {
  for (const grey of [0, 90, 255]) {
    const { light, dark } = sideColours({ light: [grey, grey, grey], dark: [grey, grey, grey] });
    assert.ok(contrast(light, dark) >= LEAST_CONTRAST);
  }
});

test("sides that are named by colour keep their hues, on the diagram and through a link", () => {
  const colours = { light: [95, 20, 20], dark: [10, 50, 20] };
  assert.deepEqual(sideColours(colours), { light: [190, 40, 40], dark: [20, 100, 40] });
  assert.deepEqual(readLink(linkText(entryFor(OPENING, colours))).colours, colours);
});

test("the viewfinder names what to change", () => {
  const hint = (seen) => hintFor({ ...SURE, layoutSure: false, ...seen });
  assert.match(hint({ hidden: [3] }), /hand/);
  assert.match(hint({ hidden: [3], flaws: ["cropped"] }), /back/);
  assert.match(hint({ flaws: ["glare", "steep"] }), /higher/);
  assert.match(hint({ flaws: ["small"] }), /closer/);
});
