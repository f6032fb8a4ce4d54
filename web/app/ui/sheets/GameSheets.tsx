/** The roll, the turn, the direction and the cube. One tap sets each; tapping the present value confirms it. */
import { CENTRED, type Dice, HOMES, SIDES } from "bgvision-kit";
import type { ComponentChildren } from "preact";
import { choose } from "../actions";
import { setCube, setDice, setHome, setTurn } from "../model/edits";
import { same, type Topic } from "../model/entry";
import { capitalised, cubeText, homeText, rollText } from "../model/words";
import { Frame } from "../parts/Frame";
import { Named } from "../parts/Named";
import { Option } from "../parts/Option";
import type { View } from "../screens/position/view";
import { DoubtNote } from "./DoubtNote";

/** In this order the rolls fill three rows of seven, with each high die in one row. */
const ROLLS = [6, 1, 5, 2, 4, 3].flatMap((high) => Array.from({ length: high }, (_, k): Dice => [high, high - k]));
const CUBE_FACES = [2, 4, 8, 16, 32, 64];

function TopicSheet({
  view,
  topic,
  title,
  children,
}: {
  view: View;
  topic: Topic;
  title: string;
  children: ComponentChildren;
}) {
  return (
    <Frame title={title} kind="sheet">
      <DoubtNote view={view} doubt={view.doubts.find((doubt) => doubt.topic === topic)} />
      {children}
    </Frame>
  );
}

export function DiceSheet({ view }: { view: View }) {
  const { dice } = view.game;
  return (
    <TopicSheet view={view} topic="dice" title="The roll">
      <fieldset class="grid" aria-label="Rolls">
        {ROLLS.map((roll) => (
          <Option
            key={rollText(roll)}
            chosen={dice !== null && rollText(dice) === rollText(roll)}
            onChoose={() => choose(setDice(roll))}
          >
            {rollText(roll)}
          </Option>
        ))}
      </fieldset>
      <Option chosen={!dice && !view.refusal} onChoose={() => choose(setDice(null))}>
        No roll yet: the cube action
      </Option>
    </TopicSheet>
  );
}

export const TurnSheet = ({ view }: { view: View }) => (
  <TopicSheet view={view} topic="turn" title="Who is on roll?">
    <div class="pair">
      {SIDES.map((side) => (
        <Option key={side} chosen={side === view.game.onRoll} onChoose={() => choose(setTurn(side))}>
          <Named>{capitalised(side)}</Named>
        </Option>
      ))}
    </div>
  </TopicSheet>
);

export const DirectionSheet = ({ view }: { view: View }) => (
  <TopicSheet view={view} topic="direction" title="Where does light bear off?">
    <fieldset class="pair" aria-label="The corner of the diagram">
      {HOMES.map((home) => (
        <Option key={home} chosen={home === view.game.lightHome} onChoose={() => choose(setHome(home))}>
          {capitalised(homeText(home))}
        </Option>
      ))}
    </fieldset>
  </TopicSheet>
);

export function CubeSheet({ view }: { view: View }) {
  const option = (cube: typeof CENTRED, text: string | number) => (
    <Option
      key={text}
      chosen={same(cube, view.game.cube)}
      label={capitalised(cubeText(cube))}
      onChoose={() => choose(setCube(cube))}
    >
      {text}
    </Option>
  );
  return (
    <TopicSheet view={view} topic="cube" title="The cube and its owner">
      {option(CENTRED, "Centred")}
      {SIDES.map((owner) => (
        <div key={owner} class="labelled">
          <Named>{`${capitalised(owner)}'s`}</Named>
          <div class="grid">{CUBE_FACES.map((value) => option({ value, owner }, value))}</div>
        </div>
      ))}
    </TopicSheet>
  );
}
