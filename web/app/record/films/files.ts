/** Films that are opened: videos, and what `bgvision transcribe --save-film` wrote. */
import { type MatchRecord, NEW_MATCH } from "../../matches/model/record";
import { counted } from "../../matches/model/words";
import { Refusal } from "../../matches/python/client";
import { Decoder, outputOf } from "./decoder";
import { Filming, keepMatch } from "./filming";
import { setRecorder } from "./state";
import { type Entry, eraseFilm, newFilm, unfinishedFilms, write } from "./storage";
import { runTask } from "./tasks";

export const MONEY: MatchRecord = { ...NEW_MATCH, rules: { length: 0 } };
/** Stills that may wait to be read. */
const AHEAD = 3;
/** A video that ends so many seconds early is damaged. */
const MISSING_SECONDS = 2;

export const clock = (seconds: number): string =>
  new Date(1000 * Math.max(0, seconds))
    .toISOString()
    .slice(11, 19)
    .replace(/^0(0:0?)?/, "");

export const isVideo = ({ type, name }: File): boolean =>
  type.startsWith("video/") || /\.(mp4|mov|m4v|mkv|webm|avi|m2?ts|ts|mpe?g|3gp)$/i.test(name);

/** It is a zip, whose first entry has this name. */
export const isSavedFilm = async (file: File): Promise<boolean> =>
  /^PK.*film\.json/s.test(await file.slice(0, 64).text());

async function withDecoder<Result>(use: (decoder: Decoder) => Promise<Result>): Promise<Result> {
  const decoder = await Decoder.start();
  return use(decoder).finally(() => decoder.end());
}

/** The same files, opened again after a reload, go on where they were. */
async function filmOf(files: readonly File[]) {
  const signature = JSON.stringify(files.map(({ name, size }) => [name, size]));
  const begun = (await unfinishedFilms()).filter((film) => film.files);
  const same = begun.find((film) => film.files?.signature === signature);
  for (const film of begun) if (film !== same) await eraseFilm(film.id);
  return same ?? newFilm(MONEY, { files: { signature, ends: [] } });
}

async function watchAll(files: readonly File[], source: string, decoder: Decoder): Promise<string> {
  const open = async (file: File, begins = 0, watched = -1) => {
    const { error, output } = await decoder.link.ask("openVideo", { file, begins, watched });
    return outputOf({ output, error: error && (files.length > 1 ? `${file.name}: ${error}` : error) });
  };
  const lengths: number[] = [];
  for (const file of files) lengths.push(await open(file));
  const total = lengths.reduce((sum, length) => sum + length);

  let [stopped, turns, begins] = [false, 0, 0];
  const filming = await Filming.open(await filmOf(files), decoder, (news) => {
    turns = news.progress?.turns ?? turns;
  });
  await filming.save();
  const [remarks, reads] = [[] as string[], [] as Promise<void>[]];
  const onStop = () => {
    stopped = true;
  };
  for (const [k, file] of files.entries()) {
    const known = filming.film.files ?? { signature: "", ends: [] };
    let [reached, ended] = [known.ends[k] ?? begins, k in known.ends];
    if (!ended) await open(file, begins, filming.time);
    while (!ended && !stopped) {
      const step = await decoder.link.ask("watch", null);
      ({ reached, ended } = step);
      reads.push(...step.stills.map((still) => filming.add(still)));
      await Promise.all(reads.splice(0, reads.length - AHEAD));
      const text = `Watching: ${clock(reached)} of ${clock(total)}, ${counted(turns, "turn")}`;
      setRecorder({ task: { text, share: reached / total, onStop } });
    }
    if (!ended) {
      remarks.push(`You stopped the film at ${clock(reached)}, so its later turns are missing.`);
      break;
    }
    if (reached - begins < lengths[k] - MISSING_SECONDS)
      remarks.push(`${file.name} cannot be decoded after ${clock(reached - begins)}; copy it from the phone again.`);
    await filming.save({ files: { ...known, ends: known.ends.toSpliced(k, 1, reached) } });
    begins = reached;
  }
  setRecorder({ task: { text: "Writing the match…" } });
  return filming.finish(source, remarks).catch(async (error) => {
    if (error instanceof Refusal) await eraseFilm(filming.film.id);
    throw stopped && error instanceof Refusal ? new Error("It was stopped before its first turn.") : error;
  });
}

/** Several are the parts of one match, in the order of their names. */
export function openVideos(given: readonly File[]): void {
  if (!given.length) return;
  const files = given.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  const source = files.length > 1 ? `${files[0].name} and ${files.length - 1} more` : files[0].name;
  void runTask(source, () => withDecoder((decoder) => watchAll(files, source, decoder)));
}

export function openSavedFilm(file: File): void {
  const open = async (decoder: Decoder) => {
    const saved = await decoder.call("open_saved", { data: new Uint8Array(await file.arrayBuffer()) });
    const film = newFilm(MONEY, { home: saved.home, photos: saved.photos });
    await write(
      ...saved.moments.map((moment, number): Entry => [["moment", film.id, number], moment]),
      ...Object.entries(saved.stills).map(([number, jpeg]): Entry => [["still", film.id, +number], jpeg.buffer]),
    );
    return keepMatch(film, saved, file.name, saved.notes);
  };
  void runTask(file.name, () => withDecoder(open));
}
