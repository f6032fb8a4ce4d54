/** What lasts as long as the recorder is on screen: the camera, the film worker, and the recording once it starts. */
import type { RefObject } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { cameraProblem, keepFilming } from "../../ui/device/camera";
import { Decoder } from "../films/decoder";
import { Recording, unfinishedRecording, wasCutOff } from "../films/recording";
import { setRecorder } from "../films/state";
import type { Film } from "../films/storage";

const [CAMERA_RETRY_MS, OTHER_TAB_MS] = [3000, 1500];
/** A recording whose worker fails starts again by itself, unless it failed as soon as this. */
const SHORTEST_RUN_MS = 60_000;

/** While `insistent`, as nobody is near the phone, a camera that fails is asked for again. */
export function useCamera(video: RefObject<HTMLVideoElement | null>, insistent: boolean) {
  const [problem, setProblem] = useState<string>();
  const retry = () => setProblem(undefined);
  useEffect(() => {
    if (problem || !video.current) return;
    const stop = new AbortController();
    keepFilming(video.current, stop.signal).catch(
      (error) => stop.signal.aborted || setProblem(cameraProblem(error, "open a film")),
    );
    return () => stop.abort();
  }, [problem]);
  useEffect(() => {
    const timer = problem && insistent ? setTimeout(retry, CAMERA_RETRY_MS) : undefined;
    return () => clearTimeout(timer);
  }, [problem, insistent]);
  return { problem, retry };
}

/** Settles when no other tab has the recorder, which this one then has until `stop` is aborted. */
const alone = (stop: AbortSignal) =>
  new Promise<void>((resolve, reject) => {
    const hold = () => {
      resolve();
      return new Promise((release) => stop.addEventListener("abort", release));
    };
    if (navigator.locks) navigator.locks.request("bgvision recorder", { signal: stop }, hold).catch(reject);
    else resolve();
  });

export interface Session {
  readonly elsewhere?: boolean;
  /** A recording that was left, and is neither carried on nor finished yet. */
  readonly unfinished?: Film;
  /** Without a video, it is only opened. */
  readonly start?: (film: Film, video?: HTMLVideoElement | null) => Promise<Recording>;
  readonly recording?: Recording;
  readonly failure?: unknown;
}

export function useSession(video: RefObject<HTMLVideoElement | null>): [Session, retry: () => void] {
  const [session, setSession] = useState<Session>({});
  const [attempt, setAttempt] = useState(0);
  const wasRunning = useRef(false);
  const retry = () => setAttempt(attempt + 1);
  useEffect(() => {
    const stop = new AbortController();
    const set = (next: Session) => stop.signal.aborted || setSession(next);
    let end = () => {};

    async function start(decoder: Decoder, film: Film, from?: HTMLVideoElement | null): Promise<Recording> {
      set({ unfinished: film.live?.turns ? film : undefined }); // A second tap starts nothing.
      const [recording, began] = [await Recording.open(film, decoder), performance.now()];
      end = () => recording.leave();
      if (!from || stop.signal.aborted) return recording;
      wasRunning.current = true;
      set({ recording });
      recording.run(from).catch((failure) => {
        console.error(failure);
        if (performance.now() - began > SHORTEST_RUN_MS) retry();
        else set({ failure: new Error("The recording has stopped, and its turns are kept. Close other tabs.") });
      });
      return recording;
    }

    async function prepare(): Promise<void> {
      const waiting = setTimeout(() => set({ elsewhere: true }), OTHER_TAB_MS);
      await alone(stop.signal).finally(() => clearTimeout(waiting));
      const unfinished = await unfinishedRecording();
      set({ unfinished });
      const decoder = await Decoder.start();
      end = () => decoder.end();
      if (stop.signal.aborted) end();
      else if (unfinished && (wasRunning.current || wasCutOff(unfinished)))
        await start(decoder, unfinished, video.current);
      else set({ unfinished, start: (film, from) => start(decoder, film, from) });
    }

    setSession({});
    setRecorder({ outline: null });
    prepare().catch((failure) => set({ failure }));
    return () => {
      stop.abort();
      end();
    };
  }, [attempt]);
  return [session, retry];
}
