/** A worker does one job at a time, in the order asked. */
import type { Jobs, Reply, Request } from "./protocol";

/** `overtaken` tells whether a later request has come. */
type Handlers = {
  [Job in keyof Jobs]?: (input: Jobs[Job]["input"], overtaken: () => boolean) => Promise<Jobs[Job]["output"]>;
};

export function serveJobs(handlers: Handlers): void {
  const reply = (message: Reply) => postMessage(message);
  let [queue, newestId] = [Promise.resolve(), 0];
  self.onmessage = ({ data: { id, job, input } }: MessageEvent<Request>) => {
    newestId = id;
    queue = queue.then(async () => {
      try {
        reply({ id, output: await handlers[job]?.(input as never, () => newestId !== id) });
      } catch (error) {
        reply({ id, error: error instanceof Error ? error.message : String(error) });
      }
    });
  };
}
