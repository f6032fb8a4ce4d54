/** All the heavy work happens here, one job at a time, so that the page never freezes. */
import { advise, DEFAULT_DEPTH, judgePlay } from "bgvision-kit/advice";
import { decodePhoto, type Kit, loadKit, readPhoto, trackBoard } from "bgvision-kit/index";
import { serveFrom } from "./files";
import { framePixels, keepsakes } from "./pictures";
import type { Jobs, Reply, Request, Shot } from "./protocol";

const [READING_SIDE, TRACKING_SIDE] = [2048, 1024];
const OVERTAKEN = Symbol();

let kit: Kit;
let newestId = 0;
let queue = Promise.resolve();

async function load(files: Record<string, Blob>): Promise<null> {
  serveFrom(files);
  kit = await loadKit(`${origin}/kit/`, `${origin}/litert_wasm_compat_internal.js`);
  return null;
}

async function read(source: Blob | ImageBitmap): Promise<Shot> {
  const pixels = source instanceof Blob ? await decodePhoto(source) : framePixels(source, READING_SIDE);
  const { chances: _, likelihoods: __, countChances: ___, ...reading } = await readPhoto(kit, pixels);
  return { seen: { ...reading, width: pixels.width, height: pixels.height }, ...(await keepsakes(pixels)) };
}

async function track({ frame, last }: Jobs["track"]["input"]): Promise<Jobs["track"]["output"]> {
  const pixels = framePixels(frame, TRACKING_SIDE);
  return { tracked: await trackBoard(kit, pixels, last), size: [pixels.width, pixels.height] };
}

/** A message to oneself lets others in, without the 4 ms that a timer would wait. */
const ticker = new MessageChannel();
const nextTask = () =>
  new Promise((resolve) => {
    ticker.port1.onmessage = resolve;
    ticker.port2.postMessage(null);
  });

/** A search gives way to any later request. */
async function search(id: number, { state, of }: Jobs["search"]["input"]): Promise<Jobs["search"]["output"]> {
  const pause = async () => {
    await nextTask();
    if (newestId !== id) throw OVERTAKEN;
  };
  try {
    if (typeof of === "string") return await advise(kit, state, of === "quick" ? 0 : DEFAULT_DEPTH, pause);
    return { plays: [await judgePlay(kit, state, of, DEFAULT_DEPTH, pause)], cube: null, why: null };
  } catch (error) {
    if (error === OVERTAKEN) return null;
    throw error;
  }
}

function perform({ id, job, input }: Request): Promise<unknown> {
  if (job === "load") return load(input);
  if (job === "read") return read(input);
  return job === "track" ? track(input) : search(id, input);
}

const reply = (message: Reply) => postMessage(message);

self.onmessage = ({ data }: MessageEvent<Request>) => {
  newestId = data.id;
  queue = queue.then(() =>
    perform(data).then(
      (output) => reply({ id: data.id, output }),
      (error) => reply({ id: data.id, error: error instanceof Error ? error.message : String(error) }),
    ),
  );
};
