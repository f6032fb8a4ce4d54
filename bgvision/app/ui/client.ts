/** The page's side of the worker. */
import type { Jobs, Reply } from "./protocol";

const worker = new Worker("worker.js");
const waiting = new Map<number, (reply: Reply) => void>();
let lastId = 0;
let crash: string | undefined;

worker.onmessage = ({ data }: MessageEvent<Reply>) => waiting.get(data.id)?.(data);
worker.onerror = () => {
  crash = "The reader could not start; reload the page, or update the browser.";
  for (const [id, listen] of waiting) listen({ id, error: crash });
};

export function ask<Job extends keyof Jobs>(
  job: Job,
  input: Jobs[Job]["input"],
  onStage?: (stage: string) => void,
): Promise<Jobs[Job]["output"]> {
  const id = ++lastId;
  return new Promise((resolve, reject) => {
    if (crash) return reject(new Error(crash));
    waiting.set(id, ({ stage, error, output }) => {
      if (stage) return onStage?.(stage);
      waiting.delete(id);
      if (error) reject(new Error(error));
      else resolve(output as Jobs[Job]["output"]);
    });
    worker.postMessage({ id, job, input });
  });
}
