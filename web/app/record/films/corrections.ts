/** Saying what a filmed turn really was. The film is then decoded again from there. */
import { editMatch } from "../../matches/library/actions";
import { type Kept, matchOf } from "../../matches/library/state";
import { replaceTurn } from "../../matches/model/edits";
import type { Cursor, GameRecord, MatchRecord, Turn } from "../../matches/model/record";
import { Decoder } from "./decoder";
import { stillsOf } from "./filming";
import { type Film, read } from "./storage";

/** Whether a game's turns are still those that the decoder gave. Comments and settled doubts do not count. */
const asDecoded = ({ film, entries }: GameRecord): boolean =>
  entries.length === film?.turns && entries.every((turn) => turn.film);

/** A turn has one note for its roll, and one for its cube. */
const subjectOf = (line: string) => line.replace(/ (light|dark) (?:([1-6])[1-6]\b)?.*$/, (_, side, die) => side + !die);

/** What the player has said of turns that are decoded as before stays said. */
function carriedOver(game: GameRecord, old: MatchRecord): GameRecord {
  const before = new Map(old.games.flatMap(({ entries }) => entries.map((turn) => [turn.film?.line, turn])));
  const entries = game.entries.map((turn): Turn => {
    const same = before.get(turn.film?.line);
    const settled = same?.film?.doubted && !same.doubt;
    return { ...turn, ...(same?.comment && { comment: same.comment }), ...(settled && { doubt: undefined }) };
  });
  return { ...game, entries };
}

/** A game that was edited by hand stays as it is. Null when it could not, as the games are now parted differently. */
export function merged(old: MatchRecord, games: readonly GameRecord[], notes: readonly string[]): MatchRecord | null {
  if (!old.film) return null;
  const fresh = games.map((game) => carriedOver(game, old));
  const film = { ...old.film, notes, games: games.length };
  if (old.games.length === old.film.games && old.games.every(asDecoded)) return { ...old, games: fresh, film };
  if (games.length !== old.film.games) return null;
  return {
    ...old,
    games: old.games.map((game) => (game.film && asDecoded(game) ? fresh[game.film.number] : game)),
    film,
  };
}

const outline = (record: MatchRecord) => JSON.stringify({ ...record, games: [{ ...record.games[0], entries: [] }] });

/** A decoder that has taken up a match's film. */
export class Corrector {
  private constructor(private readonly decoder: Decoder) {}

  /** Null when the film is not on this device. `onShare` hears how far it is with one that was never decoded here. */
  static async open({ record }: Kept, stop: AbortSignal, onShare?: (share: number) => void): Promise<Corrector | null> {
    const film = record.film && (await read<Film>("film", record.film.id));
    if (!film) return null;
    const decoder = await Decoder.start();
    if (stop.aborted) decoder.end();
    stop.addEventListener("abort", () => decoder.end());
    const { count } = await decoder.begin(film);
    await decoder.catchUp((left) => onShare?.(1 - left / count));
    await decoder.checkpoint(film.id);
    return new Corrector(decoder);
  }

  /** Gives what else changed, in sentences, or null if the match cannot take it. Throws for a note that cannot hold. */
  async correct({ id, record, notes: said }: Kept, at: Cursor, line: string): Promise<string[] | null> {
    if (!record.film || !asDecoded(record.games[at.game])) return null;
    const notes = [...record.film.notes.filter((note) => subjectOf(note) !== subjectOf(line)), line];
    const { match, remarks } = await this.decoder.call("finish", { match: outline(record), notes });
    const next = merged(matchOf(id)?.record ?? record, JSON.parse(match).games, notes);
    if (next) editMatch(id, () => next, at);
    const when = line.replace(/^\w+ = | (light|dark) .*$/g, "");
    return next && remarks.filter((remark) => !said.includes(remark) && remark.includes(when));
  }

  async saved({ record }: Kept): Promise<Blob> {
    const stills: Record<string, Uint8Array> = {};
    for (const number of stillsOf(record)) {
      const jpeg = await read<ArrayBuffer>("still", record.film?.id ?? "", number);
      if (jpeg) stills[number] = new Uint8Array(jpeg);
    }
    const input = { match: outline(record), notes: record.film?.notes, stills };
    return new Blob([await this.decoder.call("saved", input)], { type: "application/zip" });
  }
}

/** Where the film cannot be decoded again, only this turn changes. */
export function correctByHand({ id }: Kept, at: Cursor, turn: Turn): string[] {
  editMatch(id, replaceTurn(at, turn), at);
  return ["Only this turn is changed, since the game was edited by hand or its film is not on this device."];
}
