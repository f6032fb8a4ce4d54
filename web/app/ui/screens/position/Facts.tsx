import type { ComponentChildren } from "preact";
import { open } from "../../actions";
import type { Topic } from "../../model/entry";
import { capitalised, cubeText, rollText, stakesText } from "../../model/words";
import { Named, useNaming } from "../../parts/Named";
import type { View } from "./view";

/** The turn, the roll, the cube and the score. Each opens its sheet. */
export function Facts({ view: { game, doubts } }: { view: View }) {
  const [{ cube, stakes }, named] = [game, useNaming()];
  const fact = (topic: Topic, name: string, spoken: string, value: ComponentChildren, caption = name) => (
    <button
      type="button"
      id={topic}
      class={doubts.some((doubt) => doubt.topic === topic) ? "doubted" : undefined}
      aria-label={named(`${name}: ${spoken}`)}
      onClick={() => open(topic)}
    >
      <small>{caption}</small>
      <b>{value}</b>
    </button>
  );
  const roll = game.dice ? rollText(game.dice) : "None";
  const owned = (
    <>
      <span class={`swatch ${cube.owner}`} />
      {cube.value}
    </>
  );
  const score = (
    <>
      <span class="swatch light" />
      {stakes.score.light} <span class="swatch dark" />
      {stakes.score.dark}
    </>
  );
  return (
    <div class="facts">
      {fact("turn", "On roll", game.onRoll, <Named>{capitalised(game.onRoll)}</Named>)}
      {fact("dice", "Roll", roll, roll)}
      {fact("cube", "Cube", cubeText(cube), cube.owner ? owned : cube.value)}
      {stakes.matchLength
        ? fact(
            "stakes",
            "Stakes",
            stakesText(stakes),
            score,
            `${stakes.crawford ? "Crawford, to" : "Match to"} ${stakes.matchLength}`,
          )
        : fact("stakes", "Stakes", stakesText(stakes), "Money", stakes.jacoby ? "Jacoby" : "Stakes")}
    </div>
  );
}
