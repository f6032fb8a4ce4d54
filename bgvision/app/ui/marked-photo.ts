import type { Pixels, Reading } from "../../mobile_export/app/lib";
import { apply, homography, outerCorners, rectangle } from "../../mobile_export/app/lib/geometry";
import { Pyramid } from "../../mobile_export/app/lib/views";

const [WIDTH, HEIGHT] = [640, 520];
const BOARD = rectangle(34, 24, WIDTH - 68, HEIGHT - 48);

/** The board straightened to match the diagram, with a dot on each checker that was read. */
export function markedPhoto(pixels: Pixels, reading: Reading): ImageBitmap {
  const corners = outerCorners(reading.halves);
  const rgb = new Pyramid(pixels).warp(homography(BOARD, corners), WIDTH, HEIGHT);
  const image = new ImageData(WIDTH, HEIGHT);
  for (let k = 0; k < image.data.length; k++) image.data[k] = k % 4 === 3 ? 255 : rgb[k - (k >> 2)];
  const canvas = new OffscreenCanvas(WIDTH, HEIGHT);
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.putImageData(image, 0, 0);
  context.lineWidth = 2;
  const toView = homography(corners, BOARD);
  for (const { centre, light } of reading.checkers) {
    const [x, y] = apply(toView, centre);
    [context.fillStyle, context.strokeStyle] = light ? ["white", "black"] : ["black", "white"];
    context.beginPath();
    context.arc(x, y, 6, 0, 7);
    context.fill();
    context.stroke();
  }
  return canvas.transferToImageBitmap();
}
