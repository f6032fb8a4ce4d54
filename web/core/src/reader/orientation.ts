/** Browsers turn a JPEG upright by its EXIF orientation, but only some do so for a WebP. */

const ORIENTATION_TAG = 0x0112;

/** By EXIF orientation, the linear part of the canvas transform that draws the picture upright. */
export const ORIENTATIONS: Record<number, number[]> = {
  1: [1, 0, 0, 1],
  2: [-1, 0, 0, 1],
  3: [-1, 0, 0, -1],
  4: [1, 0, 0, -1],
  5: [0, 1, 1, 0],
  6: [0, 1, -1, 0],
  7: [0, -1, -1, 0],
  8: [0, -1, 1, 0],
};

/** Gives a WebP's orientation, and sets it to 1 in `bytes`, so that no browser applies it again. */
export function takeWebpOrientation(bytes: Uint8Array): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const word = (at: number) => String.fromCharCode(...bytes.subarray(at, at + 4));
  if (word(0) !== "RIFF" || word(8) !== "WEBP") return 1;
  try {
    let chunk = 12;
    while (word(chunk) !== "EXIF") chunk += 8 + 2 * Math.ceil(view.getUint32(chunk + 4, true) / 2);
    const tiff = chunk + (word(chunk + 8) === "Exif" ? 14 : 8);
    const little = word(tiff).startsWith("II");
    const tags = tiff + view.getUint32(tiff + 4, little);
    for (let k = 0; k < view.getUint16(tags, little); k++) {
      const [tag, value] = [tags + 2 + 12 * k, tags + 10 + 12 * k];
      const orientation = view.getUint16(value, little);
      if (view.getUint16(tag, little) !== ORIENTATION_TAG || !(orientation in ORIENTATIONS)) continue;
      view.setUint16(value, 1, little);
      return orientation;
    }
  } catch {
    // Reading ran off the end: there is no EXIF chunk, or a damaged one.
  }
  return 1;
}
