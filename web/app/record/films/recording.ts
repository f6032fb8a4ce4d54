/** The camera's film: glancing at its frames, and ending it. */
import { counted } from "../../matches/model/words";
import { Refusal } from "../../matches/python/client";
import { isLive } from "../../ui/device/viewfinder";
import type { Decoder } from "./decoder";
import { Filming, type News } from "./filming";
import { setRecorder } from "./state";
import { eraseFilm, type Film, type Live, unfinishedFilms } from "./storage";
import { keepAwake, runTask } from "./tasks";

/** Between frames, and between those of a board that has rested for `RESTING` seconds. */
const [GLANCE_MS, RESTING_GLANCE_MS, RESTING] = [100, 350, 2];
/** Frames that may wait while the decoder works. Each takes about 8 MB. */
const MOST_WAITING = 16;
/** So many seconds with no frame are an interruption. */
const INTERRUPTED = 4;
const ALIVE_EVERY_MS = 30_000;
/** A recording that was cut off longer ago than this does not go on by itself. */
const CARRIES_ON_MS = 30 * 60_000;

/** The recordings that are being made into matches. */
const ending = new Set<string>();

export const unfinishedRecording = async (): Promise<Film | undefined> =>
  (await unfinishedFilms()).find(({ id, live }) => live && !ending.has(id));

export const unfinishedText = ({ live }: Film): string =>
  `A recording ${live?.turns ? `of ${counted(live.turns, "turn")} ` : ""}is unfinished`;

export const wasCutOff = (film: Film | undefined): boolean => Date.now() - (film?.live?.alive ?? 0) < CARRIES_ON_MS;

/** A camera that a call has taken still shows its last frame. */
const gives = (video: HTMLVideoElement) =>
  isLive(video) && !document.hidden && !(video.srcObject as MediaStream | null)?.getVideoTracks()[0]?.muted;

export class Recording {
  private readonly running = new AbortController();
  private glanced: Promise<unknown> = Promise.resolve();
  private onNews = (news: News) => this.show(news);

  private constructor(private readonly filming: Filming) {}

  static async open(film: Film, decoder: Decoder): Promise<Recording> {
    setRecorder({ progress: null, behind: 0 });
    const recording: Recording = new Recording(await Filming.open(film, decoder, (news) => recording.onNews(news)));
    return recording;
  }

  get film(): Film {
    return this.filming.film;
  }

  private note(change: Partial<Live>): Promise<void> {
    return this.filming.save({ live: { ...(this.film.live as Live), ...change } });
  }

  private show({ progress, outline, time }: News): void {
    if (time !== undefined) setRecorder({ outline, behind: Math.round(this.filming.time - time) });
    if (!progress) return;
    setRecorder({ progress });
    if (progress.turns !== this.film.live?.turns) void this.note({ turns: progress.turns });
  }

  async change(match: Film["match"]): Promise<void> {
    await this.filming.save({ match });
    await this.filming.report({});
  }

  /** Until it is left or stopped. It fails when a worker does. */
  async run(video: HTMLVideoElement): Promise<void> {
    const { filming, running } = this;
    keepAwake(running.signal);
    await this.note({ alive: Date.now() });
    // The film's clock is the wall's, unless that has been put back.
    let [clock, lastFrame] = [Date.now(), filming.time];
    let time = Math.max(lastFrame + 1, (clock - (this.film.live?.began ?? clock)) / 1000);
    let [waiting, rested, anew] = [0, 0, true];
    let failure: unknown;
    const fail = (error: unknown) => {
      failure ??= error;
    };
    const glance = async (frame: ImageBitmap, input: { time: number; anew: boolean }, gap?: number) => {
      const answer = await filming.decoder.link.ask("glance", { ...input, frame }, [frame]);
      if (gap !== undefined) filming.add({ time: gap }).catch(fail);
      if (answer.still) filming.add(answer.still).catch(fail);
      [waiting, rested] = [waiting - 1, answer.rested];
    };
    while (!running.signal.aborted && !failure) {
      const frame = waiting < MOST_WAITING && gives(video) && (await createImageBitmap(video).catch(() => null));
      const before = clock;
      clock = Date.now();
      time += Math.max(1, clock - before) / 1000;
      if (frame && running.signal.aborted) frame.close();
      else if (frame) {
        anew ||= time - lastFrame > INTERRUPTED;
        waiting++;
        this.glanced = glance(frame, { time, anew }, anew && lastFrame >= 0 ? lastFrame + 0.001 : undefined).catch(
          fail,
        );
        [lastFrame, anew] = [time, false];
      }
      const alive = this.film.live?.alive;
      if (alive && Math.abs(clock - alive) > ALIVE_EVERY_MS) void this.note({ alive: clock });
      const pause = (rested > RESTING ? RESTING_GLANCE_MS : GLANCE_MS) - (Date.now() - clock);
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
    if (failure && !running.signal.aborted) throw failure;
  }

  /** All that is stored stays, to be carried on or finished later. */
  leave(): void {
    if (this.running.signal.aborted) return;
    this.running.abort();
    this.onNews = () => {};
    void this.note({ alive: null });
    void this.glanced.then(() => this.filming.decoder.end());
  }

  stop(): void {
    const { filming, film } = this;
    this.running.abort();
    ending.add(film.id);
    const finish = async () => {
      await Promise.all([this.note({ alive: null }), this.glanced]);
      const first = filming.done;
      this.onNews = () => {
        const [left, all] = [filming.count - filming.done, filming.count - first];
        setRecorder({ task: { text: `Reading the last ${counted(left, "picture")}…`, share: 1 - left / (all || 1) } });
      };
      const remarks = film.live?.coach ? ["Coach mode was on, so the players could see each play's grade."] : [];
      try {
        return await filming.finish("Recorded live", remarks);
      } catch (error) {
        if (error instanceof Refusal) await eraseFilm(film.id);
        throw error;
      } finally {
        ending.delete(film.id);
        filming.decoder.end();
      }
    };
    void runTask("the recording", finish);
  }
}
