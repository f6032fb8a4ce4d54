/** The worker that reads photos and follows the viewfinder. */
import { decodePhoto, type Kit, loadKit, readPhoto, trackBoard } from "bgvision-kit";
import { readStill } from "../record/worker/reading";
import { serveFrom } from "./files";
import { serveJobs } from "./jobs";
import { framePixels, keepsakes } from "./pictures";

const [READING_SIDE, TRACKING_SIDE] = [2048, 1024];

let kit: Kit;

serveJobs({
  async load(files) {
    serveFrom(files);
    kit = await loadKit(`${origin}/kit/`, `${origin}/litert_wasm_compat_internal.js`);
  },

  async read(source) {
    const pixels = source instanceof Blob ? await decodePhoto(source) : framePixels(source, READING_SIDE);
    const { chances: _, likelihoods: __, ...reading } = await readPhoto(kit, pixels);
    return { seen: { ...reading, width: pixels.width, height: pixels.height }, ...(await keepsakes(pixels)) };
  },

  readStill: (input) => readStill(kit, input),

  async track({ frame, last }) {
    const pixels = framePixels(frame, TRACKING_SIDE);
    return { tracked: await trackBoard(kit, pixels, last), size: [pixels.width, pixels.height] };
  },
});
