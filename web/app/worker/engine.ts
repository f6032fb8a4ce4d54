/** The worker that searches. It is small, so that a link's advice waits for neither the reader nor its download. */
import { advise, DEFAULT_DEPTH, type EngineKit, judgePlay, loadEngine } from "bgvision-kit";
import { answer } from "../matches/grading/answers";
import { serveFrom } from "./files";
import { serveJobs } from "./jobs";

let kit: EngineKit;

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

  async search({ state, of }, overtaken) {
    const pause = async () => {
      await nextTask();
      if (overtaken()) throw new Error("A later search has taken this one's place.");
    };
    try {
      if (typeof of === "string") return await advise(kit, state, of === "quick" ? 0 : DEFAULT_DEPTH, pause);
      const played = await judgePlay(kit, state, of, DEFAULT_DEPTH, pause);
      return { plays: [played], cube: null, why: played.why };
    } catch (error) {
      if (overtaken()) return null;
      throw error;
    }
  },
});
