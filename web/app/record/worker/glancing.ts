/** Shows frames to Python's chooser as thumbnails, and makes a JPEG of each that it chooses. */
import type { Still } from "./protocol";
import type { Decode } from "./python";

const [READING_SIDE, QUALITY] = [1920, 0.92];

export interface Frame {
  readonly width: number;
  readonly height: number;
  draw(context: OffscreenCanvasRenderingContext2D, width: number, height: number): void;
  close(): void;
}

interface Verdict {
  chosen?: { time: number; frame: number; moving: boolean[] };
  held?: number;
  rested: number;
  every: number;
}

/** On a phone the frames are on the GPU, which should shrink them before any is read back. */
const newContext = () =>
  new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: false }) as OffscreenCanvasRenderingContext2D;

function paint(context: OffscreenCanvasRenderingContext2D, frame: Frame, longSide: number): OffscreenCanvas {
  const scale = Math.min(1, longSide / Math.max(frame.width, frame.height));
  const [{ canvas }, width, height] = [context, Math.round(frame.width * scale), Math.round(frame.height * scale)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.imageSmoothingQuality = scale < 0.5 ? "medium" : "low";
  frame.draw(context, width, height);
  return canvas;
}

/** It closes each frame once that is neither the latest nor one that may yet be chosen. */
export class Glancer {
  /** The long side of a thumbnail, and the seconds at rest after which a frame is chosen. */
  readonly rules: { side: number; settled: number };
  /** The seconds that a film's frames may be apart. Each counts until it has proved to be no time-lapse. */
  every = 0;
  private readonly frames = new Map<number, Frame>();
  private readonly small = newContext();
  private readonly large = newContext();
  private count = 0;

  constructor(private readonly decode: Decode) {
    this.rules = decode("glancing", {}).output as Glancer["rules"];
  }

  async jpegOf(frame: Frame): Promise<ArrayBuffer> {
    const canvas = paint(this.large, frame, READING_SIDE);
    return (await canvas.convertToBlob({ type: "image/jpeg", quality: QUALITY })).arrayBuffer();
  }

  /** The latest frame may be given again, at a later time. */
  async glance(time: number, frame: Frame, anew = false): Promise<{ still?: Still; rested: number }> {
    if (this.frames.get(this.count) !== frame) this.frames.set(++this.count, frame);
    const { width, height } = paint(this.small, frame, this.rules.side);
    const pixels = new Uint8Array(this.small.getImageData(0, 0, width, height).data.buffer);
    const input = { time, pixels, width, frame: this.count, anew };
    const { chosen, held, rested, every } = this.decode("glance", input).output as Verdict;
    this.every = every;
    const picture = chosen && this.frames.get(chosen.frame);
    const still = picture && { time: chosen.time, moving: chosen.moving, jpeg: await this.jpegOf(picture) };
    for (const [number, each] of this.frames) {
      if (number === held || number === this.count) continue;
      each.close();
      this.frames.delete(number);
    }
    return { still, rested };
  }
}
