/** The host of reader.tflite: it fits the photo to each signature's square, and calls them in order. */
import { KitError } from "../errors";
import type { Kit } from "./kit";
import { flawsOf, halvesOf, readingOf } from "./outputs";
import { within } from "./photo";
import type { Outputs, Signature } from "./runtime";
import type { Pixels, Reading, Tracked } from "./types";

const floats = (...values: number[]) => Float32Array.from(values);

function photoInputs({ shapes }: Signature, photo: Pixels) {
  const [side] = shapes.pixels;
  const { data, width, height } = within(photo, side);
  const pixels = new Uint8Array(side * side * 4);
  for (let y = 0; y < height; y++) pixels.set(data.subarray(y * width * 4, (y + 1) * width * 4), y * side * 4);
  return { pixels, shown: floats(width, height), size: floats(photo.width, photo.height) };
}

const outlineInputs = (outline: Tracked | null) => ({
  halves: outline ? floats(...outline.halves.flat(2)) : new Float32Array(16),
  fit: floats(outline?.fit ?? 0),
});

const outlineOf = ({ halves, fit, found }: Outputs) => ({ halves: halvesOf(halves), fit: fit[0], found: !!found[0] });

async function attemptToFind(kit: Kit, photo: ReturnType<typeof photoInputs>, last: Tracked | null): Promise<Tracked> {
  const attempt = last?.attempt ?? 0;
  const inputs = { ...photo, ...outlineInputs(attempt ? last : null), attempt: floats(attempt) };
  const outputs = await kit.reader.find.run(inputs);
  const outline = { ...outlineOf(outputs), moved: Number.POSITIVE_INFINITY, flaws: [] };
  return outputs.done[0] ? { ...outline, attempt: 0 } : { ...outline, found: false, attempt: attempt + 1 };
}

/** One cheap step for each frame. Pass back what it gave for the last one, whether or not that was `found`. */
export async function trackBoard(kit: Kit, pixels: Pixels, last: Tracked | null): Promise<Tracked> {
  const { find, track } = kit.reader;
  if (!last?.found) return attemptToFind(kit, photoInputs(find, pixels), last);
  const outputs = await track.run({ ...photoInputs(track, pixels), ...outlineInputs(last) });
  return { ...outlineOf(outputs), moved: outputs.moved[0], flaws: flawsOf(outputs.flaws), attempt: 0 };
}

/** A whole search, with no help from an earlier frame. Throws a `KitError` when there is no board. */
export async function findBoard(kit: Kit, pixels: Pixels): Promise<Tracked> {
  const photo = photoInputs(kit.reader.find, pixels);
  let outline = await attemptToFind(kit, photo, null);
  while (outline.attempt) outline = await attemptToFind(kit, photo, outline);
  if (!outline.found) throw new KitError("no_board");
  return outline;
}

/** Throws a `KitError` when there is no board. `from`, an outline in a frame of the same size, spares the search. */
export async function readPhoto(kit: Kit, pixels: Pixels, from?: Tracked): Promise<Reading> {
  const tracked = from?.found ? await trackBoard(kit, pixels, from) : null;
  return readAt(kit, pixels, tracked?.found ? tracked : await findBoard(kit, pixels));
}

/** Reads the board where `outline` says that it is, as when an arm keeps it from being fitted anew. */
export async function readAt(kit: Kit, pixels: Pixels, outline: Tracked): Promise<Reading> {
  const outputs = await kit.reader.read.run({ ...photoInputs(kit.reader.read, pixels), ...outlineInputs(outline) });
  return readingOf(outline, outputs);
}
