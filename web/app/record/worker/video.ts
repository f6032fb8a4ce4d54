/** A video file's frames, by the browser's own decoder. */
import { BlobSource, Input, MATROSKA, MP4, MPEG_TS, QTFF, type VideoSample, VideoSampleSink, WEBM } from "mediabunny";
import type { Frame, Glancer } from "./glancing";
import type { Still } from "./protocol";

const SHORTEST_SIDE = 160;
/** A frame that lasts so many seconds is a rest by itself, as at a variable frame rate. */
const LONG_FRAME = 0.3;
/** For a longer step, time stamps have started again, as where two files were joined end to end. */
const LONGEST_STEP_BACK = 1;
const ELSEWHERE = "or give it to `bgvision transcribe` on a computer";
const CODECS: Record<string, string> = { avc: "H.264", hevc: "HEVC" };

/** Its message says why the file cannot be watched, and what to do. */
export class Unwatchable extends Error {}

export interface Video {
  readonly seconds: number;
  /** Gives something after every frame, and ends early at one that cannot be decoded. */
  readonly steps: AsyncGenerator<{ stills: Still[]; reached: number }>;
  close(): void;
}

const frameOf = (sample: VideoSample): Frame => ({
  width: sample.displayWidth,
  height: sample.displayHeight,
  draw: (context, width, height) => sample.draw(context, 0, 0, width, height),
  close: () => sample.close(),
});

/** The last frame is always a still. `offset` turns a time stamp into the film's time. */
async function* stepsOf(samples: AsyncGenerator<VideoSample>, offset: number, watched: number, glancer: Glancer) {
  let last: { time: number; frame: Frame } | undefined;
  let [chosen, reached, shift] = [watched, watched, offset];
  const next = async () => (await samples.next().catch(() => null))?.value;
  for (let sample = await next(); sample; sample = await next()) {
    if (last && shift + sample.timestamp < last.time - LONGEST_STEP_BACK) shift = reached - sample.timestamp;
    const [time, frame, stills] = [shift + sample.timestamp, frameOf(sample), [] as Still[]];
    reached = Math.max(reached, time + sample.duration);
    if (time <= watched || (last && time - last.time < glancer.every)) {
      frame.close();
      continue;
    }
    const lasting = last && time - last.time >= LONG_FRAME ? [last] : [];
    const again = lasting.map((each) => ({ ...each, time: each.time + glancer.rules.settled }));
    last = { time, frame };
    for (const each of [...again, last]) {
      const { still } = await glancer.glance(each.time, each.frame);
      if (still) stills.push(still);
    }
    chosen = stills.at(-1)?.time ?? chosen;
    yield { stills, reached };
  }
  if (last && last.time > chosen)
    yield { stills: [{ time: last.time, jpeg: await glancer.jpegOf(last.frame) }], reached };
}

async function trackOf(input: Input) {
  if (typeof VideoDecoder === "undefined") {
    const cure = isSecureContext ? "update it" : "open the app at an HTTPS address";
    throw new Unwatchable(`This browser cannot decode films here; ${cure}, ${ELSEWHERE}.`);
  }
  const track = await input.getPrimaryVideoTrack().catch(() => null);
  if (!track) {
    const cause = "The browser finds no video in this file, which may be cut short";
    throw new Unwatchable(`${cause}; open an MP4, MOV or WebM file, copied whole from the phone, ${ELSEWHERE}.`);
  }
  if (!(await track.canDecode())) {
    const codec = await track.getCodec();
    const kind = codec ? (CODECS[codec] ?? codec.toUpperCase()) : "kind of";
    throw new Unwatchable(
      `This browser cannot decode this ${kind} video; open it on the phone that filmed it, ${ELSEWHERE}.`,
    );
  }
  const size = await Promise.all([track.getDisplayWidth(), track.getDisplayHeight()]);
  if (Math.min(...size) < SHORTEST_SIDE)
    throw new Unwatchable(
      `The video is only ${size.join(" by ")} pixels, too small to count checkers; use the original.`,
    );
  return track;
}

export async function openVideo(file: File, begins: number, watched: number, glancer: Glancer): Promise<Video> {
  const input = new Input({ source: new BlobSource(file), formats: [MP4, QTFF, MATROSKA, WEBM, MPEG_TS] });
  const track = await trackOf(input);
  const first = Math.max(0, await track.getFirstTimestamp());
  const seconds = (await track.computeDuration()) - first;
  const samples = new VideoSampleSink(track).samples(watched > begins ? first + watched - begins : undefined);
  return { seconds, steps: stepsOf(samples, begins - first, watched, glancer), close: () => input.dispose() };
}
