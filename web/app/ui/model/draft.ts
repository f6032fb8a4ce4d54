/** A play being made on the diagram, one die at a time. */
import { type Dice, extended, legalMoves, type Move, type Position } from "bgvision-kit";

export interface Draft extends Move {
  readonly diceLeft: number[];
}

export function emptyDraft(position: Position, [first, second]: Dice): Draft {
  return { steps: [], result: position, diceLeft: first === second ? [first, first, first, first] : [first, second] };
}

const anyStep = (draft: Draft): Draft[] =>
  [...new Set(draft.diceLeft)].flatMap((die) => {
    const diceLeft = draft.diceLeft.toSpliced(draft.diceLeft.indexOf(die), 1);
    return extended(draft, die).map((move) => ({ ...move, diceLeft }));
  });

/** The legal plays that a draft can still become, and the next steps that lead to one. */
export function prospects(position: Position, dice: Dice, draft: Draft): { plays: Move[]; next: Draft[] } {
  const legal = legalMoves(position, dice);
  const results = new Set(legal.map(({ result }) => String(result)));
  const known = new Map<string, string[]>();
  const endings = (from: Draft): string[] => {
    const key = `${from.result} ${from.diceLeft}`;
    const found = known.get(key) ?? endingsOf(from);
    known.set(key, found);
    return found;
  };
  const endingsOf = (from: Draft): string[] => {
    const further = anyStep(from);
    if (further.length) return [...new Set(further.flatMap(endings))];
    return results.has(String(from.result)) ? [String(from.result)] : [];
  };
  const reachable = new Set(endings(draft));
  return {
    plays: legal.filter(({ result }) => reachable.has(String(result))),
    next: anyStep(draft).filter((each) => endings(each).length),
  };
}
