/**
 * A film as it comes, from a camera or from files. Each still is stored at once and read in its turn, so a slow phone
 * falls behind on its disk, not in its memory, and a reload goes on where it was.
 */
import { range } from "bgvision-kit";
import { addMatch } from "../../matches/library/actions";
import { getLibrary } from "../../matches/library/state";
import { loadLibrary, saveHeld } from "../../matches/library/storage";
import type { MatchRecord, Turn } from "../../matches/model/record";
import { reader, startWorkers } from "../../ui/device/client";
import { keepSafe } from "../../ui/device/storage";
import type { Decoded, Followed, Progress, Still } from "../worker/protocol";
import type { Decoder } from "./decoder";
import type { Outline } from "./state";
import { type Entry, type Film, numbersOf, read, saveFilm, write } from "./storage";

const CHECKPOINT_EVERY = 40;

/** The stills after a doubted turn that are kept, since a correction may part the turns there differently. */
const NEAR_A_DOUBT = 12;

function stillsAt({ film }: Turn): number[] {
  const near = film?.doubted ? range(NEAR_A_DOUBT).map((k) => film.stills.after + k + 1) : [];
  return [...Object.values(film?.stills ?? {}), ...near];
}

export const stillsOf = ({ games }: MatchRecord): Set<number> =>
  new Set(games.flatMap(({ entries }) => entries.flatMap(stillsAt)));

/** Puts a film's match in the library, and gives its id. */
export async function keepMatch(film: Film, decoded: Decoded, source: string, notes: string[] = []): Promise<string> {
  if (!getLibrary().loaded) await loadLibrary();
  const { players, rules, games }: MatchRecord = JSON.parse(decoded.match);
  const record = { ...film.match, players, rules, games, film: { id: film.id, games: games.length, notes } };
  const id = addMatch(record, { source, notes: decoded.remarks });
  const wanted = stillsOf(record);
  const spare = (await numbersOf("still", film.id)).filter((number) => !wanted.has(number));
  await write(...spare.map((number): Entry => [["still", film.id, number], undefined]));
  // The film stays unfinished until its match is safe.
  await saveHeld();
  await saveFilm(getLibrary().unsaved ? film : { ...film, live: undefined, files: undefined });
  return id;
}

export interface News {
  progress?: Progress;
  /** Null when the last still showed no board. */
  outline?: Outline | null;
  /** The time of the last still that was read. */
  time?: number;
}

export class Filming {
  private followed: Followed;
  /** Settles when every still so far is decoded. A failure passes down it, to whoever adds a still or finishes. */
  private decoded: Promise<void>;
  private reading: Promise<unknown> = Promise.resolve();

  private constructor(
    public film: Film,
    readonly decoder: Decoder,
    private readonly tell: (news: News) => void,
    /** How many stills there are, how many of them are decoded, and the time of the last. */
    public count: number,
    public done: number,
    public time: number,
    halves: Followed["halves"],
  ) {
    this.followed = { halves };
    this.decoded = decoder.catchUp().then(() => this.report({}));
    this.decoded.catch(() => {});
  }

  /** Goes on from what is stored of the film, if anything is. */
  static async open(film: Film, decoder: Decoder, tell: (news: News) => void): Promise<Filming> {
    void startWorkers();
    const { count, time = -1, halves = null } = await decoder.begin(film);
    const waiting = await numbersOf("waiting", film.id);
    const last = await read<Still>("waiting", film.id, waiting.at(-1) ?? -1);
    const filming = new Filming(film, decoder, tell, count, count, last?.time ?? time, halves);
    for (const _ of waiting) filming.queue();
    return filming;
  }

  save(change: Partial<Film> = {}): Promise<void> {
    this.film = { ...this.film, ...change };
    keepSafe();
    return saveFilm(this.film);
  }

  /** Settles when that still is decoded. */
  add(still: Still): Promise<void> {
    this.time = still.time;
    void write([["waiting", this.film.id, this.count], still]);
    return this.queue();
  }

  /** The reader starts on a still while the decoder has the one before. */
  private queue(): Promise<void> {
    const [number, earlier] = [this.count++, this.decoded];
    const seen = this.reading.then(() => this.see(number));
    this.reading = seen.then(() => earlier);
    this.decoded = Promise.all([seen, earlier]).then(([sight]) => this.decode(number, sight));
    for (const step of [this.reading, this.decoded]) step.catch(() => {});
    return this.decoded;
  }

  private async see(number: number) {
    const { jpeg, ...still } = (await read<Still>("waiting", this.film.id, number)) as Still;
    if (!jpeg) return { still };
    const { followed, ...sight } = await reader.ask("readStill", { jpeg, followed: this.followed });
    this.followed = followed;
    return { still, ...sight };
  }

  private async decode(number: number, sight: Awaited<ReturnType<Filming["see"]>>): Promise<void> {
    const [{ id }, { still, read, kept }] = [this.film, { read: undefined, kept: undefined, ...sight }];
    // Asked together, the two wait only once behind a slow phone's frames.
    const [moment] = await Promise.all([
      this.decoder.call("add", { ...still, read }),
      this.report({ time: still.time, outline: read ? { halves: read.halves, size: read.size } : null }),
    ]);
    await write([["moment", id, number], moment], [["still", id, number], kept], [["waiting", id, number], undefined]);
    this.done = number + 1;
    if (this.done % CHECKPOINT_EVERY === 0) await this.decoder.checkpoint(id);
  }

  async report(news: News): Promise<void> {
    const progress = await this.decoder.call("progress", { match: JSON.stringify(this.film.match) });
    this.tell(progress ? { ...news, progress: JSON.parse(progress) } : news);
  }

  /** Gives the id of the match, or throws a `Refusal` when there is none. */
  async finish(source: string, remarks: readonly string[] = []): Promise<string> {
    await this.decoded;
    const decoded = await this.decoder.call("finish", { match: JSON.stringify(this.film.match) });
    await this.decoder.checkpoint(this.film.id);
    return keepMatch(this.film, { ...decoded, remarks: [...remarks, ...decoded.remarks] }, source);
  }
}
