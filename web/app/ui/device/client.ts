/** The page's side of the two workers: downloading their files, starting them, and asking them. */
import { sum } from "bgvision-kit";
import type { Jobs, Reply, WorkerName } from "../../worker/protocol";
import { getState, type Loading, update } from "../store";
import { download, Outdated } from "./download";
import { site } from "./site";

/** What has arrived whole is shared by the workers, and kept across a retry. */
const downloaded = new Map<string, Blob>();

class Client {
  private readonly waiting = new Map<number, (reply: Reply) => void>();
  private lastId = 0;
  private started = (_: Worker) => {};
  private ready = this.nextWorker();

  constructor(private readonly name: WorkerName) {}

  /** Waits until the worker is ready, through any failed download and its retry. */
  async ask<Job extends keyof Jobs>(job: Job, input: Jobs[Job]["input"], moved?: Transferable[]) {
    return this.post(await this.ready, job, input, moved);
  }

  async start(): Promise<void> {
    if (!["queued", "failed"].includes(getState().loading[this.name].kind)) return;
    try {
      const files = await this.files();
      const worker = this.spawn(files[`${this.name}.js`]);
      await this.post(worker, "load", files).catch((cause) => {
        console.error(cause);
        worker.terminate();
        throw new Error(`The ${this.name} could not start; close other tabs, or update the browser.`);
      });
      this.started(worker);
      this.report({ kind: "ready" });
    } catch (error) {
      const cure = error instanceof Outdated ? "reload" : "retry";
      this.report({ kind: "failed", message: (error as Error).message, cure });
    }
  }

  private report(loading: Loading): void {
    update({ loading: { ...getState().loading, [this.name]: loading } });
  }

  private nextWorker(): Promise<Worker> {
    return new Promise((resolve) => {
      this.started = resolve;
    });
  }

  /** One at a time, so that the first failure leaves nothing running. */
  private async files(): Promise<Record<string, Blob>> {
    const names = site.workers[this.name];
    const missing = names.filter((name) => !downloaded.has(name));
    const total = sum(missing.map((name) => site.files[name].bytes));
    let bytes = 0;
    const count = (more: number) => {
      bytes += more;
      this.report({ kind: "downloading", bytes, total });
    };
    count(0);
    for (const name of missing) downloaded.set(name, await download(name, count));
    return Object.fromEntries([...downloaded].filter(([name]) => names.includes(name)));
  }

  private spawn(script: Blob): Worker {
    const worker = new Worker(URL.createObjectURL(script));
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.waiting.get(data.id)?.(data);
    worker.onerror = () => {
      const message = `The ${this.name} stopped, perhaps for lack of memory; close other tabs and try again.`;
      worker.terminate();
      if (getState().loading[this.name].kind === "ready") this.ready = this.nextWorker();
      this.report({ kind: "failed", message, cure: "retry" });
      for (const [id, listen] of this.waiting) listen({ id, error: message });
    };
    return worker;
  }

  private post<Job extends keyof Jobs>(
    worker: Worker,
    job: Job,
    input: Jobs[Job]["input"],
    moved: Transferable[] = [],
  ) {
    const id = ++this.lastId;
    return new Promise<Jobs[Job]["output"]>((resolve, reject) => {
      this.waiting.set(id, ({ error, output }) => {
        this.waiting.delete(id);
        if (error === undefined) resolve(output as Jobs[Job]["output"]);
        else reject(new Error(error));
      });
      worker.postMessage({ id, job, input }, moved);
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
