/** The page's side of the engine and the reader: keeping them running, and saying how far they have loaded. */
import type { Jobs, WorkerName } from "../../worker/protocol";
import { getState, type Loading, update } from "../store";
import { Outdated } from "./download";
import { Link } from "./link";

class Client {
  private started = (_: Link) => {};
  private ready = this.nextLink();

  constructor(private readonly name: WorkerName) {}

  /** Waits until the worker is ready, through any failed download and its retry. */
  async ask<Job extends keyof Jobs>(job: Job, input: Jobs[Job]["input"], moved?: Transferable[]) {
    return (await this.ready).ask(job, input, moved);
  }

  async start(): Promise<void> {
    if (!["queued", "failed"].includes(getState().loading[this.name].kind)) return;
    try {
      const link = await Link.start(this.name, {
        onProgress: (bytes, total) => this.report({ kind: "downloading", bytes, total }),
        onStop: (message) => {
          this.ready = this.nextLink();
          this.report({ kind: "failed", message, cure: "retry" });
        },
      });
      this.started(link);
      this.report({ kind: "ready" });
    } catch (error) {
      const cure = error instanceof Outdated ? "reload" : "retry";
      this.report({ kind: "failed", message: (error as Error).message, cure });
    }
  }

  private report(loading: Loading): void {
    update({ loading: { ...getState().loading, [this.name]: loading } });
  }

  private nextLink(): Promise<Link> {
    return new Promise((resolve) => {
      this.started = resolve;
    });
  }
}

export const engine = new Client("engine");
export const reader = new Client("reader");

/** Also the retry. The engine is the smaller, and all that a link needs. */
export async function startWorkers(): Promise<void> {
  await engine.start();
  if (getState().loading.engine.kind === "ready") await reader.start();
}
