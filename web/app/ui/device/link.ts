/** Downloading a worker's files, starting it, and asking it. */
import { sum } from "bgvision-kit";
import type { Jobs, Reply } from "../../worker/protocol";
import { download } from "./download";
import { site } from "./site";

/** What has arrived whole is shared by the workers, and kept across a retry. */
const downloaded = new Map<string, Blob>();

/** One at a time, so that the first failure leaves nothing running. */
async function filesOf(worker: string, onProgress: Options["onProgress"]): Promise<Record<string, Blob>> {
  const names = site.workers[worker];
  const missing = names.filter((name) => !downloaded.has(name));
  const total = sum(missing.map((name) => site.files[name].bytes));
  let bytes = 0;
  const count = (more: number) => {
    bytes += more;
    onProgress?.(bytes, total);
  };
  count(0);
  for (const name of missing) downloaded.set(name, await download(name, count));
  return Object.fromEntries([...downloaded].filter(([name]) => names.includes(name)));
}

interface Options {
  /** What messages call the worker, if not by its name. */
  title?: string;
  type?: WorkerType;
  onProgress?: (bytes: number, total: number) => void;
  /** The worker died after it had started. Whatever was asked of it then fails with the same message. */
  onStop?: (message: string) => void;
}

/** One running worker. */
export class Link {
  private readonly waiting = new Map<number, (reply: Reply) => void>();
  private lastId = 0;
  private ended: string | null = null;

  private constructor(private readonly worker: Worker) {
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.waiting.get(data.id)?.(data);
  }

  /** `name` is one of the site's workers. */
  static async start(name: string, { title = name, type, onProgress, onStop }: Options = {}): Promise<Link> {
    const files = await filesOf(name, onProgress);
    const link = new Link(new Worker(URL.createObjectURL(files[`${name}.js`]), { type }));
    const stopped = `The ${title} stopped, perhaps for lack of memory; close other tabs and try again.`;
    link.worker.onerror = () => link.end(stopped);
    await link.ask("load", files).catch((cause) => {
      console.error(cause);
      link.end();
      throw new Error(`The ${title} could not start; close other tabs, or update the browser.`);
    });
    link.worker.onerror = () => {
      onStop?.(stopped);
      link.end(stopped);
    };
    return link;
  }

  ask<Job extends keyof Jobs>(job: Job, input: Jobs[Job]["input"], moved: Transferable[] = []) {
    const id = ++this.lastId;
    return new Promise<Jobs[Job]["output"]>((resolve, reject) => {
      if (this.ended) throw new Error(this.ended);
      this.waiting.set(id, ({ error, output }) => {
        this.waiting.delete(id);
        if (error === undefined) resolve(output as Jobs[Job]["output"]);
        else reject(new Error(error));
      });
      this.worker.postMessage({ id, job, input }, moved);
    });
  }

  /** What is still unanswered fails with `message`. */
  end(message = "It was stopped."): void {
    this.ended = message;
    this.worker.terminate();
    for (const [id, listen] of this.waiting) listen({ id, error: message });
  }
}
