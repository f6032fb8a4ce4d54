// The library's doubts and side names, held to Python's.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { layoutDoubts, withSideNames } from "bgvision-kit";

function casesOf(name) {
  const { cases } = JSON.parse(readFileSync(`../corpus/${name}.json`, "utf8"));
  assert.ok(cases.length > 20);
  return cases;
}

test("the doubts about the checkers are Python's, word for word", () => {
  for (const { reading, settled, doubts, ...game } of casesOf("doubts")) {
    const found = layoutDoubts(reading, game, settled).map(({ kind, message, places, choices }) => ({
      kind,
      place: kind === "point" ? places[0] : null,
      message: withSideNames(message, reading.colours),
      counts:
        kind === "hidden" ? Object.fromEntries(places.map((place) => [place, game.layout[place]])) : (choices[0] ?? {}),
    }));
    assert.deepEqual(
      found,
      doubts.map((doubt) => ({ ...doubt, counts: Object.fromEntries(doubt.counts) })),
    );
  }
});

test("the sides have Python's names", () => {
  for (const {
    colours: [light, dark],
    names,
  } of casesOf("names"))
    assert.equal(withSideNames("light dark", { light, dark }), names.join(" "));
});
