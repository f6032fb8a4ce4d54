/** Making a play on the diagram: tap a checker, and then where it goes, if it has a choice. */
import { layoutOf, type Move, placeOf, pointOf, positionOf, type Step } from "bgvision-kit";
import { useEffect, useMemo, useState } from "preact/hooks";
import { choose } from "../actions";
import type { Marks } from "../board/Diagram";
import { type Draft, emptyDraft, prospects } from "../model/draft";
import { setPlayed } from "../model/edits";
import type { FullGame } from "../model/entry";

export interface Making {
  /** With the steps so far made. */
  readonly game: FullGame;
  readonly draft: Draft;
  /** The whole plays that it can still become. */
  readonly plays: Move[];
  /** The steps of the checker that was tapped. */
  readonly offered: Draft[];
  readonly marks: Marks;
  tap(place: number): void;
  advance(draft: Draft): void;
  restart(): void;
}

export const lastStep = ({ steps }: Draft): Step => steps[steps.length - 1];

export function useMaking(game: FullGame, active: boolean): Making | null {
  const [made, setMade] = useState<{ draft?: Draft; source?: number }>({});
  useEffect(() => setMade({}), [game, active]);
  const [position, dice] = [positionOf(game, game.onRoll), active ? game.dice : null];
  const draft = dice && (made.draft ?? emptyDraft(position, dice));
  const ahead = useMemo(() => dice && draft && prospects(position, dice, draft), [game, active, made.draft]);
  if (!dice || !draft || !ahead) return null;

  const stepsFrom = (source: number | undefined) =>
    ahead.next
      .filter((each) => lastStep(each).source === source)
      .filter((each, k, all) => all.findIndex((other) => lastStep(other).target === lastStep(each).target) === k);
  const offered = stepsFrom(made.source);
  const advance = (next: Draft) =>
    prospects(position, dice, next).next.length ? setMade({ draft: next }) : choose(setPlayed(next.result));
  const tap = (place: number) => {
    const point = pointOf(game.lightHome, game.onRoll, place);
    const [arrival, steps] = [offered.find((each) => point > 0 && lastStep(each).target === point), stepsFrom(point)];
    if (arrival || steps.length === 1) advance(arrival ?? steps[0]);
    else setMade({ draft, source: steps.length ? point : undefined });
  };
  const place = (point: number) => placeOf(game.lightHome, game.onRoll, point);
  const marks = offered
    .map(lastStep)
    .flatMap(({ source, target }) => [[place(source), "selected"], ...(target ? [[place(target), "target"]] : [])]);
  return {
    game: { ...game, layout: layoutOf(draft.result, game.lightHome, game.onRoll) },
    draft,
    plays: ahead.plays,
    offered,
    marks: Object.fromEntries(marks),
    tap,
    advance,
    restart: () => setMade({}),
  };
}
