// The app's rules, with no browser. `npm test` in web/ runs this.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gameOf, HOMES, layoutOf, legalMoves, parseId, positionOf, range, START, toXgid } from "bgvision-kit";
import { answerKey, cubeLoss, rivalGames, weigh, whyNoAdvice } from "../app/ui/model/answers";
import { contrast, LEAST_CONTRAST, sideColours } from "../app/ui/model/colours";
import { confirmDoubts, doubtsOf } from "../app/ui/model/doubts";
import { emptyDraft, prospects } from "../app/ui/model/draft";
import * as edits from "../app/ui/model/edits";
import { entryFor, entryForShot, NEW_TABLE, tableAfter, versionOf, withVersion } from "../app/ui/model/entry";
import { hintFor } from "../app/ui/model/flaws";

const LAYOUT = layoutOf(START, "bottom-right", "light");
const [SIX, FIVE, EIGHT] = [18, 19, 16];
const SURE = {
  layout: LAYOUT,
  layoutSure: true,
  ...{ doubted: [], alternatives: [], hidden: [], short: [], flaws: [], dice: [] },
  ...{ roll: [3, 1], rollSure: true, homeSure: true },
  cube: { value: 1, owner: null, sure: true, seen: null },
  homes: { "top-left": 0, "top-right": 0.3, "bottom-left": 0, "bottom-right": 0.7 },
  turns: Object.fromEntries(
    HOMES.map((home) => [home, { onRoll: home.startsWith("top") ? "dark" : "light", sure: true }]),
  ),
  areas: range(26).map((place) => [[place, 0]]),
};
const TURNED = { value: 2, owner: "light", sure: true, seen: { face: 2, centre: [0, 0], size: 1 } };

const shot = (seen = {}, table = NEW_TABLE) => entryForShot({ seen: { ...SURE, ...seen }, thumbnail: null }, table);
const edited = (entry, ...changes) => changes.reduce((e, edit) => withVersion(e, edit(versionOf(e), e.seen)), entry);
const gameIn = (entry) => versionOf(entry).game;
const topics = (entry) => doubtsOf(entry).map(({ topic }) => topic);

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
  assert.deepEqual(topics(shot({ layoutSure: false })), ["photo"]);
  const entry = shot({
    ...{ layout: LAYOUT.with(SIX, 4), layoutSure: false, rollSure: false, homeSure: false, flaws: ["glare"] },
    ...{ doubted: [1, 2, 3, 4], hidden: [5, 6], short: ["light"], cube: { ...TURNED, sure: false } },
  });
  assert.deepEqual(topics(entry), ["dice", "direction", "cube", "unclear", "hidden", "short:light", "photo"]);
  const settled = edited(entry, confirmDoubts(doubtsOf(entry)));
  assert.deepEqual([topics(settled), gameIn(settled)], [[], gameIn(entry)]);
});

test("a choice that would make 16 checkers takes one from the likeliest other point", () => {
  const alternatives = [
    { place: FIVE, count: 1 },
    { place: EIGHT, count: 2 },
  ];
  const [doubt] = doubtsOf(shot({ layoutSure: false, doubted: [FIVE], alternatives }));
  assert.deepEqual(
    doubt.choices.map(({ label }) => label),
    ["2 light on point 8 and 1 light on point 5"],
  );
});

test("the advice is called safe only when every choice was searched, and nothing is hidden", () => {
  const seen = { layoutSure: false, doubted: [SIX], alternatives: [{ place: SIX, count: 4 }] };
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

test("a cube turned by hand stays, and is doubted when the next photo disagrees", () => {
  const [before, cube] = [shot(), { value: 4, owner: "dark" }];
  const after = edited(before, edits.setCube(cube));
  const table = tableAfter(NEW_TABLE, versionOf(before), versionOf(after));
  const layout = LAYOUT.with(SIX, 4).with(FIVE, 1);
  assert.deepEqual([gameIn(shot({ layout }, table)).cube, topics(shot({ layout }, table))], [cube, []]);
  assert.deepEqual([topics(shot({ layout, cube: TURNED }, table)), topics(shot({}, table))], [["cube"], ["cube"]]);
  assert.deepEqual(tableAfter(table, versionOf(after), versionOf(before)), NEW_TABLE);
});

test("reaching match point starts the Crawford game, and the next score ends it", () => {
  const crawford = edited(shot(), edits.setMatchLength(5), edits.setScore("dark", 2), edits.setScore("light", 4));
  assert.equal(gameIn(crawford).stakes.crawford, true);
  assert.equal(gameIn(edited(crawford, edits.setScore("dark", 3))).stakes.crawford, false);
  assert.deepEqual(gameIn(edited(crawford, edits.setMatchLength(3))).stakes.score, { light: 0, dark: 0 });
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

test("the viewfinder names what to change", () => {
  const hint = (seen) => hintFor({ ...SURE, layoutSure: false, ...seen });
  assert.match(hint({ hidden: [3] }), /hand/);
  assert.match(hint({ hidden: [3], flaws: ["cropped"] }), /back/);
  assert.match(hint({ flaws: ["glare", "steep"] }), /higher/);
  assert.match(hint({ flaws: ["small"] }), /closer/);
});
