/** From a file to pixels, by the browser's own decoder and canvas. */
import { KitError } from "../errors";
import { ORIENTATIONS, takeWebpOrientation } from "./orientation";
import type { Pixels } from "./types";

const [SHORTEST_SIDE, LONGEST_SIDE] = [160, 2048];
const [MARKER, START_OF_SCAN, END_OF_IMAGE] = [0xff, 0xda, 0xd9];

/** Some browsers decode such a file, and leave the rest grey. A thumbnail before the scan has an end of its own. */
function isCutOffJpeg(bytes: Uint8Array): boolean {
  if (bytes[0] !== MARKER || bytes[1] !== 0xd8) return false;
  let scan = 2;
  while (bytes[scan] === MARKER && bytes[scan + 1] !== START_OF_SCAN)
    scan += bytes[scan + 1] === MARKER ? 1 : 2 + ((bytes[scan + 2] << 8) | bytes[scan + 3]);
  for (let at = bytes.length - 1; at > scan; at--)
    if (bytes[at] === END_OF_IMAGE && bytes[at - 1] === MARKER) return false;
  return true;
}

function whyUndecodable(bytes: Uint8Array): KitError {
  const header = String.fromCharCode(...bytes.subarray(0, 32));
  if (/^(\xff\xd8|\x89PNG|RIFF.{4}WEBP)/s.test(header)) return new KitError("cut_off");
  const heic = /^.{4}ftyp(hei[cxms]|hev[cx]|mif1|msf1)/s.test(header) && !header.includes("avif");
  return new KitError(heic ? "heic" : "not_a_photo");
}

function canvasOf(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new KitError("too_large");
  return context;
}

function drawnWithin(source: ImageBitmap | OffscreenCanvas, side: number, orientation = 1): Pixels {
  const least = Math.max(1, Math.max(source.width, source.height) / side);
  // A whole factor is twice as fast, and is worth a few pixels.
  const factor = Math.ceil(least) < 1.08 * least ? Math.ceil(least) : least;
  const [width, height] = [source.width, source.height].map((length) => Math.max(1, Math.round(length / factor)));
  const [a, b, c, d] = ORIENTATIONS[orientation];
  const [across, down] = a ? [width, height] : [height, width];
  const context = canvasOf(across, down);
  context.fillStyle = "white";
  context.fillRect(0, 0, across, down);
  context.setTransform(a, b, c, d, a + c < 0 ? across : 0, b + d < 0 ? down : 0);
  // Plain bilinear sampling is the fastest, and skips no pixel down to half size.
  context.imageSmoothingQuality = factor > 2 ? "high" : "low";
  context.drawImage(source, 0, 0, width, height);
  return context.getImageData(0, 0, across, down);
}

/** The pixels, shrunk if need be to fit a square. */
export function within(pixels: Pixels, side: number): Pixels {
  const { data, width, height } = pixels;
  if (Math.max(width, height) <= side) return pixels;
  const context = canvasOf(width, height);
  context.putImageData(new ImageData(data as Uint8ClampedArray<ArrayBuffer>, width, height), 0, 0);
  return drawnWithin(context.canvas, side);
}

/** Upright pixels, at most 2,048 on the long side. */
export async function decodePhoto(file: Blob): Promise<Pixels> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (!bytes.length) throw new KitError("empty_file");
  if (isCutOffJpeg(bytes)) throw new KitError("cut_off");
  const options = { imageOrientation: "from-image", colorSpaceConversion: "none" } as const;
  const orientation = takeWebpOrientation(bytes);
  const bitmap = await createImageBitmap(orientation > 1 ? new Blob([bytes]) : file, options).catch(() =>
    Promise.reject(whyUndecodable(bytes)),
  );
  try {
    if (Math.min(bitmap.width, bitmap.height) < SHORTEST_SIDE) throw new KitError("too_small");
    return drawnWithin(bitmap, LONGEST_SIDE, orientation);
  } finally {
    bitmap.close();
  }
}
