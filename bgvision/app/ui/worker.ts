/** All the heavy work happens here, so that the page never freezes. */
import { decodePhoto, guessGame, loadKit, rankMoves, readPhoto } from "../../mobile_export/app/lib";
import { markedPhoto } from "./marked-photo";
import type { Reply, Request } from "./protocol";

const loading = loadKit(new URL("kit/", location.href), "litert_wasm_compat_internal.js");
const reply = (message: Reply) => postMessage(message);

async function perform(request: Request): Promise<unknown> {
  const kit = await loading;
  if (request.job === "load") return null;
  if (request.job === "rank") return rankMoves(kit, request.input.position, request.input.dice);
  const pixels = await decodePhoto(request.input);
  const reading = await readPhoto(kit, pixels, (stage) => reply({ id: request.id, stage }));
  return { reading, guess: await guessGame(kit, reading), picture: markedPhoto(pixels, reading) };
}

let queue = Promise.resolve();
self.onmessage = ({ data }: MessageEvent<Request>) => {
  queue = queue.then(() =>
    perform(data).then(
      (output) => reply({ id: data.id, output }),
      (error) => reply({ id: data.id, error: error instanceof Error ? error.message : String(error) }),
    ),
  );
};
