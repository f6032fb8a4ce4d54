/** What can be changed in a match, and undoing it. No edit removes a turn other than the one that it names. */
import type { Cursor, GameRecord, MatchRecord, MatchRules, Turn } from "./record";

export type Edit = (record: MatchRecord) => MatchRecord;

const changeGame =
  (index: number, change: (game: GameRecord) => GameRecord): Edit =>
  (record) => ({ ...record, games: record.games.with(index, change(record.games[index])) });

/** A result that the file stated gives way once the game's end is edited. */
const spliceTurns = ({ game, turn }: Cursor, removed: number, added: (old: readonly Turn[]) => Turn[]): Edit =>
  changeGame(game, ({ entries, result, ...rest }) => ({
    ...rest,
    ...(result && turn + removed < entries.length && { result }),
    entries: entries.toSpliced(turn, removed, ...added(entries.slice(turn))),
  }));

const setupOf = (turn: Turn | undefined) => turn?.setup && { setup: turn.setup };

export const insertTurn = (at: Cursor, turn: Turn): Edit => spliceTurns(at, 0, () => [turn]);

/** The comment and a set-up board stay. A doubt goes, since the player has now said what happened. */
export const replaceTurn = (at: Cursor, turn: Turn): Edit =>
  spliceTurns(at, 1, ([old]) => [{ ...setupOf(old), ...(old.comment && { comment: old.comment }), ...turn }]);

/** A set-up board passes to the next turn, or the game would lose its start. */
export const deleteTurn =
  (at: Cursor): Edit =>
  (record) => {
    const [old, next] = record.games[at.game].entries.slice(at.turn);
    return (
      old.setup && next ? spliceTurns(at, 2, () => [{ ...setupOf(old), ...next }]) : spliceTurns(at, 1, () => [])
    )(record);
  };

/** A field that is undefined is removed. */
export const annotateTurn = ({ game, turn }: Cursor, fields: Pick<Turn, "comment" | "doubt" | "illegal">): Edit =>
  changeGame(game, (old) => ({ ...old, entries: old.entries.with(turn, { ...old.entries[turn], ...fields }) }));

export const insertGame =
  (index: number): Edit =>
  (record) => ({ ...record, games: record.games.toSpliced(index, 0, { entries: [] }) });

export const deleteGame =
  (index: number): Edit =>
  (record) => ({ ...record, games: record.games.toSpliced(index, 1) });

export interface Details {
  readonly players: MatchRecord["players"];
  readonly rules: MatchRules;
  /** As the first game starts. */
  readonly score: readonly [number, number];
  /** The first game starts at match point, and is the Crawford game. */
  readonly crawfordGame: boolean;
  readonly tags: Readonly<Record<string, string>>;
}

/** Such a game may be the Crawford game, or one after it. */
export const atMatchPoint = ({ length, crawford }: MatchRules, score: Details["score"]): boolean =>
  Boolean(crawford) && score.filter((points) => points === length - 1).length === 1;

/** With a new length or score, the later games' scores follow from the results again. */
export const setDetails =
  ({ players, rules, score, crawfordGame, tags }: Details): Edit =>
  (record) => {
    const rescored = rules.length !== record.rules.length || String(score) !== String(record.games[0].score ?? [0, 0]);
    const games = record.games.map((game, index) => {
      const { score: _, crawford: __, ...bare } = game;
      if (index) return rescored || !rules.crawford ? { ...bare, ...(!rescored && { score: game.score }) } : game;
      return { ...bare, score, ...(atMatchPoint(rules, score) && { crawford: crawfordGame }) };
    });
    const kept = (record.tags ?? []).filter(([name]) => !(name in tags));
    const stated = Object.entries(tags).filter(([, value]) => value);
    const names = players.map((name) => name.trim()) as [string, string];
    const inForce = rules.length ? { ...rules, jacoby: false, beavers: false } : rules;
    return { ...record, players: names, rules: inForce, assumed: [], tags: [...stated, ...kept], games };
  };

/** A neighbouring version. Each game that the two share is stored as its index, which keeps a long history small. */
export interface Revision {
  readonly record: Omit<MatchRecord, "games"> & { readonly games: readonly (GameRecord | number)[] };
  /** Where the edit between them was made. */
  readonly at: Cursor | null;
}

export interface Versions {
  readonly record: MatchRecord;
  /** The nearest comes last in each. */
  readonly undo: readonly Revision[];
  readonly redo: readonly Revision[];
}

function revision(record: MatchRecord, beside: MatchRecord, at: Cursor | null): Revision {
  const games = record.games.map((game) => (beside.games.includes(game) ? beside.games.indexOf(game) : game));
  return { record: { ...record, games }, at };
}

export function edited({ record, undo }: Versions, edit: Edit, at: Cursor | null): Versions {
  const next = edit(record);
  return { record: next, undo: [...undo, revision(record, next, at)], redo: [] };
}

/** There must be a step to take. */
export function travelled(versions: Versions, way: "undo" | "redo"): Versions {
  const [{ record, at }, other] = [versions[way].at(-1) as Revision, way === "undo" ? "redo" : ("undo" as const)];
  const games = record.games.map((game) => (typeof game === "number" ? versions.record.games[game] : game));
  const next = { ...record, games };
  return {
    ...versions,
    record: next,
    [way]: versions[way].slice(0, -1),
    [other]: [...versions[other as "undo" | "redo"], revision(versions.record, next, at)],
  };
}
