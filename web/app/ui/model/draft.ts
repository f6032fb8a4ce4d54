/** A play being made on the diagram, one die at a time. */
import { type Dice, extended, legalMoves, type Move, type Position, type Step } from "bgvision-kit";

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

export const lastStep = ({ steps }: Move): Step => steps[steps.length - 1];

/**
 * One draft for each point that the checker on `source` can go to, with one die or several. As in notation, a long
 * move takes the way that hits nothing; where each way hits another checker, the player makes it die by die.
 */
export function reachOf(position: Position, dice: Dice, draft: Draft, source: number): Draft[] {
  const onward = (from: Draft, point: number): Draft[] =>
    prospects(position, dice, from)
      .next.filter((each) => lastStep(each).source === point)
      .flatMap((each) => [each, ...onward(each, lastStep(each).target)]);
  const effort = ({ steps }: Draft) => 5 * steps.length + steps.filter(({ hit }) => hit).length;
  const all = onward(draft, source).sort((a, b) => effort(a) - effort(b));
  return [...new Set(all.map((each) => lastStep(each).target))].flatMap((target) => {
    const [first, ...others] = all.filter((each) => lastStep(each).target === target);
    return others.some((other) => effort(other) === effort(first) && `${other.result}` !== `${first.result}`)
      ? []
      : [first];
  });
}

export interface Picking {
  readonly draft: Draft;
  /** The point whose checker is in hand. */
  readonly source?: number;
}

/**
 * A first tap only picks a checker up, since the next may say where it goes. It moves by itself when its one step ends
 * the play, or when it is tapped again and has one step.
 */
export function afterTap(position: Position, dice: Dice, { draft, source }: Picking, point: number): Picking {
  const held = source ? reachOf(position, dice, draft, source) : [];
  const arrival = held.find((each) => point > 0 && lastStep(each).target === point);
  if (arrival) return { draft: arrival };
  const reach = reachOf(position, dice, draft, point);
  const [step, ...others] = reach.filter(({ steps }) => steps.length === draft.steps.length + 1);
  if (step && !others.length && (point === source || !prospects(position, dice, step).next.length))
    return { draft: step };
  return { draft, source: step && point !== source ? point : undefined };
}
