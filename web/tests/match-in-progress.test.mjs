// What goes from one photo to the next.
import assert from "node:assert/strict";
import { test } from "node:test";
import { CENTRED } from "bgvision-kit";
import { assumptionsOf } from "../app/ui/model/doubts";
import * as edits from "../app/ui/model/edits";
import { versionOf } from "../app/ui/model/entry";
import { matchAt } from "../app/ui/model/match-in-progress";
import { edited, FIVE, gameIn, LAYOUT, SIX, SURE, shot, TURNED, topics } from "./readings.mjs";

const DARKS = { value: 2, owner: "dark" };
const layout = LAYOUT.with(SIX, 4).with(FIVE, 1);
const OTHER_BOARD = { ...SURE.colours, surface: [200, 60, 50] };

/** One visit to the sheet: a number is the match's length, and a pair a side's points. */
function scored(entry, ...taps) {
  const before = versionOf(entry);
  return edited(
    entry,
    ...taps.map((tap) => (tap.length ? edits.setScore(...tap, before) : edits.setMatchLength(tap, before))),
  );
}
const next = (entry, seen = {}) => shot({ layout, ...seen }, matchAt(entry));
const isCrawford = (entry) => gameIn(entry).stakes.crawford;
const midMatch = () => edited(scored(shot({ layout }), 7, ["light", 2], ["dark", 4]), edits.setCube(DARKS));

test("a win that reaches match point starts the Crawford game, whether it is entered on this photo or the next", () => {
  for (const entry of [midMatch(), next(midMatch())]) {
    const won = scored(entry, ["dark", 6]);
    for (const each of [won, edited(won, edits.setCube(CENTRED)), next(won)])
      assert.deepEqual([isCrawford(each), gameIn(each).cube], [true, CENTRED]);
  }
});

test("the order in which a score is tapped does not decide Crawford", () => {
  assert.equal(isCrawford(scored(shot(), 5, ["light", 2], ["dark", 4])), true);
  assert.equal(isCrawford(scored(shot(), 5, ["dark", 4], ["light", 2])), true);
});

test("the trailer's next points end the Crawford game, and a correction downwards does not", () => {
  const crawford = scored(shot(), 5, ["dark", 4], ["light", 2]);
  assert.deepEqual(
    [3, 1].map((points) => isCrawford(scored(crawford, ["light", points]))),
    [false, true],
  );
});

test("a match first entered at match point with a turned cube is past Crawford until the cube is centred", () => {
  const entry = scored(edited(shot({ layout }), edits.setCube(DARKS)), 5, ["dark", 4], ["light", 2]);
  assert.deepEqual([isCrawford(entry), gameIn(entry).cube], [false, DARKS]);
  assert.equal(isCrawford(edited(entry, edits.setCube(CENTRED))), true);
});

test("a score that does not fit a new length starts again", () => {
  assert.deepEqual(gameIn(scored(midMatch(), 3)).stakes.score, { light: 0, dark: 0 });
});

test("a cube that the next photo does not show stays, in doubt", () => {
  assert.deepEqual([gameIn(next(midMatch())).cube, topics(next(midMatch()))], [DARKS, ["cube"]]);
});

test("a new score ends the last game's cube", () => {
  const onNextPhoto = scored(next(midMatch()), ["light", 4]);
  assert.deepEqual([gameIn(onNextPhoto).cube, topics(onNextPhoto)], [CENTRED, []]);
  assert.deepEqual(gameIn(next(scored(midMatch(), ["light", 4]))).cube, CENTRED);
});

test("the cube that a photo shows beats the one that was set", () => {
  const entry = next(midMatch(), { cube: TURNED });
  assert.deepEqual([gameIn(entry).cube, topics(entry)], [{ value: 2, owner: "light" }, []]);
});

test("on another board, or hours later, the cube is centred and both it and the score are doubted", () => {
  const late = shot({ layout }, { ...matchAt(midMatch()), changed: Date.now() - 3 * 3600_000 });
  for (const entry of [next(midMatch(), { colours: OTHER_BOARD }), late])
    assert.deepEqual([gameIn(entry).cube, topics(entry)], [CENTRED, ["cube", "stakes"]]);
});

test("an opening position centres the cube, and doubts a score that was not changed", () => {
  const opening = (entry) => next(entry, { layout: LAYOUT });
  assert.deepEqual([gameIn(opening(midMatch())).cube, topics(opening(midMatch()))], [CENTRED, ["stakes"]]);
  assert.deepEqual(topics(opening(scored(midMatch(), ["light", 4]))), []);
});

test("a doubted score stays in doubt from photo to photo until it is confirmed", () => {
  const doubted = next(scored(shot(), 7), { colours: OTHER_BOARD });
  const after = (entry) => topics(next(entry, { colours: OTHER_BOARD }));
  assert.deepEqual([after(doubted), after(edited(doubted, edits.confirm(["stakes"])))], [["stakes"], []]);
});

test("undo brings back the cube that was kept", () => {
  const centred = edited(next(midMatch()), edits.setCube(CENTRED));
  assert.deepEqual([matchAt(centred).cube, matchAt({ ...centred, at: 0 }).cube], [CENTRED, DARKS]);
});

test("money play and an unseen cube are said to be assumed, until the player states them", () => {
  const assumed = (entry) => assumptionsOf(entry).map(({ topic }) => topic);
  assert.deepEqual(assumed(shot({ layout })), ["stakes", "cube"]);
  assert.deepEqual(assumed(next(scored(shot(), 0))), ["cube"]);
});
