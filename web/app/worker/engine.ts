/** The worker that searches. It is small, so that a link's advice waits for neither the reader nor its download. */
import { type Advice, advise, DEFAULT_DEPTH, type EngineKit, loadEngine, rollOut } from "bgvision-kit";
import { answer } from "../matches/grading/answers";
import { serveFrom } from "./files";
import { serveJobs } from "./jobs";

const REPORT_MS = 250;

let kit: EngineKit;
let rollout: AsyncGenerator<Advice>;

/** A message to oneself lets others in, without the 4 ms that a timer would wait. */
const ticker = new MessageChannel();
const nextTask = () =>
  new Promise((resolve) => {
    ticker.port1.onmessage = resolve;
    ticker.port2.postMessage(null);
  });

serveJobs({
  async load(files) {
    serveFrom(files);
    kit = await loadEngine(`${origin}/kit/`);
  },

  async answer(questions) {
    const answers = [];
    for (const question of questions) answers.push(await answer(kit, question));
    return answers;
  },

  async startRollout({ state, advice, games }) {
    rollout = rollOut(kit, state, advice, { games });
  },

  async rollOn() {
    let latest = null;
    for (const began = performance.now(); performance.now() - began < REPORT_MS; ) {
      const { done, value } = await rollout.next();
      if (done) break;
      latest = value;
    }
    return latest;
  },

  async search({ state, of }, overtaken) {
    const pause = async () => {
      await nextTask();
      if (overtaken()) throw new Error("A later search has taken this one's place.");
    };
    try {
      return await advise(
        kit,
        state,
        of === "quick" ? 0 : DEFAULT_DEPTH,
        pause,
        typeof of === "string" ? undefined : of,
      );
    } catch (error) {
      if (overtaken()) return null;
      throw error;
    }
  },
});
