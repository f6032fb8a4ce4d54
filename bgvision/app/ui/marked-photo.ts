import type { Pixels, Reading } from "../../mobile_export/app/lib";

export function markedPhoto({ data, width, height }: Pixels, reading: Reading): ImageBitmap {
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.putImageData(new ImageData(data as Uint8ClampedArray<ArrayBuffer>, width, height), 0, 0);
  for (const { centre, radius, light } of reading.checkers) {
    context.fillStyle = light ? "black" : "white";
    context.fillRect(centre[0] - radius / 4, centre[1] - radius / 4, radius / 2, radius / 2);
  }
  return canvas.transferToImageBitmap();
}
