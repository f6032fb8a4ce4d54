/** In the reader's worker: follows the outline from still to still, as `film/watching/following.py` does, and reads. */
import {
  findBoard,
  type Halves,
  type Kit,
  type Pixels,
  type Reading,
  readAt,
  type Tracked,
  trackBoard,
} from "bgvision-kit";
import { framePixels } from "../../worker/pictures";
import type { FilmJobs, Followed, Read } from "./protocol";

const [GOOD_FIT, LOOSE_FIT, LEAST_FIT] = [0.8, 0.55, 0.36];
/** In point widths. A fit that has moved further may have slipped, so the whole frame is searched too. */
const DRIFT = 0.4;
const BOARD_WIDTH = 12.8;
/** A fit with less than this share of the usual agreement is spoilt, as by an arm. */
const AS_GOOD = 0.85;
/** The share that another fit needs if it is far off, or while the board still seems to be where it was. */
const TO_LEAVE = 0.95;
/** One half alone can fit as a board, and go on fitting. So every so many frames, a fit so much better is looked for. */
const [SEARCH_EVERY, FAR_BETTER] = [16, 1.08];
const [READING_SIDE, KEPT_SIDE, KEPT_QUALITY] = [2048, 880, 0.65];
/** Around the board in a kept picture, as a share of its size: room for a cube on the rim. */
const KEPT_MARGIN = 0.09;

type Outline = Pick<Tracked, "halves" | "fit">;

const asTracked = ({ halves, fit }: Outline): Tracked => ({
  halves,
  fit,
  found: true,
  moved: 0,
  flaws: [],
  attempt: 0,
});
const barOf = ([[, top, bottom]]: Halves) => [bottom[0] - top[0], bottom[1] - top[1]];
const distance = (a: number[], b: number[]) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** Seen from the side, the board is upright either way round. The film keeps to one. */
function like(halves: Halves, earlier: Halves): Halves {
  const [[x, y], [across, down]] = [barOf(halves), barOf(earlier)];
  return x * across + y * down >= 0 ? halves : halves.toReversed().map(([a, b, c, d]) => [c, d, a, b]);
}

function moved(halves: Halves, earlier: Halves): number {
  const before = earlier.flat();
  const furthest = Math.max(...halves.flat().map((corner, k) => distance(corner, before[k])));
  return (BOARD_WIDTH * furthest) / distance(earlier[0][0], earlier[1][1]);
}

const isFar = ({ halves }: Outline, earlier: Halves) => moved(halves, earlier) >= 3 * DRIFT;

const between = (halves: Halves, others: Halves): Halves =>
  halves.map((half, h) => half.map((corner, c) => corner.map((value, k) => (value + others[h][c][k]) / 2)));

async function outlineIn(kit: Kit, pixels: Pixels, followed: Required<Followed>): Promise<Outline | null> {
  const { halves: earlier, usual, frames } = followed;
  if (!earlier) return findBoard(kit, pixels).catch(() => null);
  const aligned = ({ halves, fit }: Outline) => ({ halves: like(halves, earlier), fit });
  const search = () => findBoard(kit, pixels).then(aligned, () => null);
  const tracked = await trackBoard(kit, pixels, asTracked({ halves: earlier, fit: usual }));
  const [near, stayed] = [aligned(tracked), tracked.found && tracked.moved < DRIFT];
  const rival = stayed && frames % SEARCH_EVERY === 0 && (await search());
  if (rival && rival.fit > FAR_BETTER * Math.max(usual, near.fit)) return rival;
  if (stayed && near.fit >= AS_GOOD * usual) return near;
  if (stayed && near.fit >= LOOSE_FIT) return { ...near, halves: between(near.halves, earlier) };
  const found = await search();
  const close = found && !isFar(found, earlier);
  if (found && found.fit >= (close && !stayed ? AS_GOOD : TO_LEAVE) * usual) return found;
  return stayed || close ? { halves: earlier, fit: LEAST_FIT } : found;
}

function outputsOf(reading: Reading, size: number[]): Read {
  const { halves, likelihoods, colours, hidden, homes, dice, diceCounted, cube } = reading;
  const { face = 0, centre = [0, 0], size: side = 0, confidence = 0 } = cube.seen ?? {};
  return {
    ...{ halves, likelihoods, size },
    colours: [colours.light, colours.dark],
    hidden: likelihoods.map((_, place) => hidden.includes(place)),
    homes: Object.values(homes),
    dice_seen: [
      ...dice.map((die) => [die.value, ...die.centre, die.size, die.confidence, die.half ? 1 : 0, ...die.colour]),
      [0, 0, 0, 0, diceCounted, 0, 0, 0, 0],
    ],
    cube_seen: [face, ...centre, side, confidence],
  };
}

async function keptOf(frame: ImageBitmap, halves: Halves | null): Promise<ArrayBuffer> {
  const [[x, width], [y, height]] = [frame.width, frame.height].map((whole, axis) => {
    const along = halves?.flat().map((corner) => corner[axis]) ?? [0, whole];
    const [least, most] = [Math.min(...along), Math.max(...along)];
    const start = Math.min(whole - 1, Math.max(0, least - KEPT_MARGIN * (most - least)));
    return [start, Math.max(1, Math.min(whole, most + KEPT_MARGIN * (most - least)) - start)];
  });
  const scale = Math.min(1, KEPT_SIDE / Math.max(width, height));
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  canvas.getContext("2d")?.drawImage(frame, x, y, width, height, 0, 0, canvas.width, canvas.height);
  return (await canvas.convertToBlob({ type: "image/jpeg", quality: KEPT_QUALITY })).arrayBuffer();
}

type Job = FilmJobs["readStill"];

export async function readStill(kit: Kit, { jpeg, followed }: Job["input"]): Promise<Job["output"]> {
  const frame = await createImageBitmap(new Blob([jpeg], { type: "image/jpeg" }));
  const pixels = framePixels(await createImageBitmap(frame), READING_SIDE);
  const { halves, usual = GOOD_FIT, frames = 1 }: Followed = followed;
  const outline = await outlineIn(kit, pixels, { halves, usual, frames });
  const kept = await keptOf(frame, outline?.halves ?? null).finally(() => frame.close());
  if (!outline) return { followed, kept };
  const read = outputsOf(await readAt(kit, pixels, asTracked(outline)), [pixels.width, pixels.height]);
  const lately = outline.fit > LEAST_FIT ? 0.9 * usual + 0.1 * outline.fit : usual;
  // A poorer fit far away serves for its own frame, but the next one starts from the old place again.
  const passing = halves && outline.fit < TO_LEAVE * usual && isFar(outline, halves);
  return { followed: { halves: passing ? halves : outline.halves, usual: lately, frames: frames + 1 }, read, kept };
}
