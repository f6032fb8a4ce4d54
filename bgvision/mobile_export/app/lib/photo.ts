import type { Pixels } from "./views";

const WORKING_SIDE = 1900;
const SHORTEST_SIDE = 160;

/** Upright pixels, reduced by a whole factor to no less than 1,900 on the long side. */
export async function decodePhoto(file: Blob): Promise<Pixels> {
  const bitmap = await createImageBitmap(file, { imageOrientation: "from-image", colorSpaceConversion: "none" }).catch(
    () => {
      throw new Error("This browser cannot open that file as a photo; choose a JPEG or a PNG.");
    },
  );
  try {
    if (Math.min(bitmap.width, bitmap.height) < SHORTEST_SIDE)
      throw new Error("The photo is too small to count checkers; use the original.");
    const factor = Math.max(1, Math.floor(Math.max(bitmap.width, bitmap.height) / WORKING_SIDE));
    const [width, height] = [Math.ceil(bitmap.width / factor), Math.ceil(bitmap.height / factor)];
    const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    if (!context) throw new Error("The photo does not fit in memory; close other tabs and try again.");
    context.fillStyle = "white";
    context.fillRect(0, 0, width, height);
    context.imageSmoothingQuality = factor > 2 ? "high" : "low";
    context.drawImage(bitmap, 0, 0, width, height);
    return context.getImageData(0, 0, width, height);
  } finally {
    bitmap.close();
  }
}
