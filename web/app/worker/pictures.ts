/** Camera frames as pixels, and pixels as the small JPEGs that the history keeps. */
import type { Pixels } from "bgvision-kit";

function shrunk(picture: ImageBitmap | OffscreenCanvas, longSide: number): OffscreenCanvasRenderingContext2D {
  const scale = Math.min(1, longSide / Math.max(picture.width, picture.height));
  const canvas = new OffscreenCanvas(Math.round(picture.width * scale), Math.round(picture.height * scale));
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("The photo does not fit in memory; close other tabs and try again.");
  context.imageSmoothingQuality = scale < 0.5 ? "medium" : "low";
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return context;
}

/** Closes the frame. */
export function framePixels(frame: ImageBitmap, longSide: number): Pixels {
  const context = shrunk(frame, longSide);
  frame.close();
  return context.getImageData(0, 0, context.canvas.width, context.canvas.height);
}

const jpeg = async (canvas: OffscreenCanvas) =>
  (await canvas.convertToBlob({ type: "image/jpeg", quality: 0.8 })).arrayBuffer();

export async function keepsakes({ data, width, height }: Pixels): Promise<Record<"photo" | "thumbnail", ArrayBuffer>> {
  const whole = await createImageBitmap(new ImageData(data as Uint8ClampedArray<ArrayBuffer>, width, height));
  const { canvas } = shrunk(whole, 1600);
  whole.close();
  const [photo, thumbnail] = await Promise.all([jpeg(canvas), jpeg(shrunk(canvas, 192).canvas)]);
  return { photo, thumbnail };
}
