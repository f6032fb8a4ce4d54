/** The worker that chooses a film's stills, and decodes what the reader saw in them. */
import { serveJobs } from "../../worker/jobs";
import { Glancer } from "./glancing";
import type { Still } from "./protocol";
import { type Decode, startDecoder } from "./python";
import { openVideo, Unwatchable, type Video } from "./video";

const WATCH_MS = 400;

let decode: Decode;
let glancer: Glancer;
let video: Video;
let reached = 0;

serveJobs({
  async load(files) {
    decode = await startDecoder(files);
    glancer = new Glancer(decode);
  },

  decode: async ({ name, input }) => decode(name, input),

  glance({ time, frame, anew }) {
    const { width, height } = frame;
    const draw = (context: OffscreenCanvasRenderingContext2D, across: number, down: number) =>
      context.drawImage(frame, 0, 0, across, down);
    return glancer.glance(time, { width, height, draw, close: () => frame.close() }, anew);
  },

  async openVideo({ file, begins, watched }) {
    video?.close();
    try {
      video = await openVideo(file, begins, watched, glancer);
      reached = Math.max(begins, watched);
      return { output: video.seconds };
    } catch (error) {
      if (error instanceof Unwatchable) return { error: error.message };
      return { error: "The video is damaged; copy it from the phone again." };
    }
  },

  async watch() {
    const [until, stills] = [performance.now() + WATCH_MS, [] as Still[]];
    while (!stills.length && performance.now() < until) {
      const { done, value } = await video.steps.next();
      if (done) return { stills, reached, ended: true };
      stills.push(...value.stills);
      reached = value.reached;
    }
    return { stills, reached, ended: false };
  },
});
