/** Making a play on the diagram: tap a checker, and then where it goes. */
import { layoutOf, type Move, placeOf, pointOf, positionOf } from "bgvision-kit";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Marks } from "../board/Diagram";
import { afterTap, type Draft, emptyDraft, lastStep, prospects, reachOf } from "../model/draft";
import type { FullGame } from "../model/entry";

export interface Making {
  /** With the steps so far made. */
  readonly game: FullGame;
  readonly draft: Draft;
  /** The whole plays that it can still become. */
  readonly plays: Move[];
  /** The single steps of the checker that was tapped. */
  readonly offered: Draft[];
  readonly marks: Marks;
  tap(place: number): void;
  advance(draft: Draft): void;
  restart(): void;
}

export function useMaking(game: FullGame, active: boolean, onMade: (move: Move) => void): Making | null {
  const [made, setMade] = useState<{ draft?: Draft; source?: number }>({});
  const [position, dice] = [positionOf(game, game.onRoll), active ? game.dice : null];
  const turn = `${position} ${dice}`;
  useEffect(() => setMade({}), [turn]);
  const draft = dice && (made.draft ?? emptyDraft(position, dice));
  const ahead = useMemo(() => dice && draft && prospects(position, dice, draft), [turn, made.draft]);
  if (!dice || !draft || !ahead) return null;

  const reach = made.source ? reachOf(position, dice, draft, made.source) : [];
  const advance = (next: Draft) =>
    prospects(position, dice, next).next.length ? setMade({ draft: next }) : onMade(next);
  const tap = (place: number) => {
    const after = afterTap(position, dice, { draft, source: made.source }, pointOf(game.lightHome, game.onRoll, place));
    if (after.draft === draft) setMade(after);
    else advance(after.draft);
  };
  const place = (point: number) => placeOf(game.lightHome, game.onRoll, point);
  const targets = reach.map((each) => lastStep(each).target).filter(Boolean);
  const marks = [
    ...(made.source ? [[place(made.source), "selected"]] : []),
    ...targets.map((target) => [place(target), "target"]),
  ];
  return {
    game: { ...game, layout: layoutOf(draft.result, game.lightHome, game.onRoll) },
    draft,
    plays: ahead.plays,
    offered: reach.filter(({ steps }) => steps.length === draft.steps.length + 1),
    marks: Object.fromEntries(marks),
    tap,
    advance,
    restart: () => setMade({}),
  };
}
