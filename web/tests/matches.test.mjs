import assert from "node:assert/strict";
import { test } from "node:test";
import { START } from "bgvision-kit";
import { afterHops } from "../app/matches/model/boards";
import {
  deleteTurn,
  edited,
  insertGame,
  insertTurn,
  replaceTurn,
  setDetails,
  travelled,
} from "../app/matches/model/edits";
import { NEW_MATCH } from "../app/matches/model/record";

const play = (player, more) => ({ player, action: "play", dice: [3, 1], steps: [], ...more });
const matchOf = (...games) => ({ ...NEW_MATCH, games });
const stored = (value) => JSON.parse(JSON.stringify(value));
const [FIRST, SECOND] = [0, 1].map((turn) => ({ game: 0, turn }));

test("every edit is undone and made again, also after it was stored", () => {
  const edits = [
    insertTurn(FIRST, play(0)),
    insertGame(0),
    insertTurn(FIRST, play(1)),
    deleteTurn({ game: 1, turn: 0 }),
  ];
  let versions = { record: NEW_MATCH, undo: [], redo: [] };
  const records = [NEW_MATCH];
  for (const edit of edits) {
    versions = stored(edited(versions, edit, null));
    records.push(versions.record);
  }
  for (const record of records.slice(0, -1).reverse()) {
    versions = stored(travelled(versions, "undo"));
    assert.deepEqual(versions.record, record);
  }
  for (const record of records.slice(1)) {
    versions = stored(travelled(versions, "redo"));
    assert.deepEqual(versions.record, record);
  }
});

test("an edit's history holds only the game that it changed", () => {
  const record = matchOf({ entries: [] }, { entries: [play(0)] });
  const { undo } = edited({ record, undo: [], redo: [] }, insertTurn(FIRST, play(1)), FIRST);
  assert.deepEqual(undo[0].record.games, [{ entries: [] }, 1]);
});

test("a corrected turn keeps its comment and its board, and loses its doubt", () => {
  const record = matchOf({ entries: [play(0, { comment: "Hm", setup: "XGID=", doubt: "The dice were unclear." })] });
  const [turn] = replaceTurn(FIRST, play(1))(record).games[0].entries;
  assert.deepEqual(turn, play(1, { comment: "Hm", setup: "XGID=" }));
});

test("a set-up board outlives the turn that had it", () => {
  const record = matchOf({ entries: [play(0, { setup: "XGID=" }), play(1)] });
  assert.deepEqual(deleteTurn(FIRST)(record).games[0].entries, [play(1, { setup: "XGID=" })]);
});

test("a file's result stands until the game's end is edited", () => {
  const record = matchOf({ entries: [play(0), play(1)], result: [0, 2] });
  assert.deepEqual(replaceTurn(FIRST, play(0))(record).games[0].result, [0, 2]);
  assert.equal(replaceTurn(SECOND, play(1))(record).games[0].result, undefined);
});

test("a later game's stated score stands under new names, but not under a new starting score", () => {
  const record = matchOf({ entries: [] }, { entries: [], score: [4, 0] });
  const details = { players: ["Ann", "Bob"], rules: record.rules, score: [0, 0], crawfordGame: true, tags: {} };
  assert.deepEqual(setDetails(details)(record).games[1].score, [4, 0]);
  assert.equal(setDetails({ ...details, score: [1, 1] })(record).games[1].score, undefined);
});

test("a checker that lands on a blot puts it on the bar", () => {
  const after = afterHops(START.with(1, -1), [[6, 1]]);
  assert.deepEqual([after[6], after[1], after[0]], [4, 1, -1]);
});
