/** The page's side of the worker: downloading its files, starting it, and asking it. */
import { sum } from "bgvision-kit/numbers";
import type { Jobs, Reply } from "../../worker/protocol";
import { getState, update } from "../store";
import { download, Outdated } from "./download";
import { site } from "./site";

const CRASHED = "The reader stopped, perhaps for lack of memory; close other tabs and try again.";

/** Kept across a retry. */
const downloads = new Map<string, Promise<Blob>>();
const received = new Map<string, number>();
const waiting = new Map<number, (reply: Reply) => void>();
let lastId = 0;
let started: (worker: Worker) => void;
const nextWorker = () => new Promise<Worker>((resolve) => (started = resolve));
let ready = nextWorker();
let failed = false;

function post<Job extends keyof Jobs>(worker: Worker, job: Job, input: Jobs[Job]["input"], moved: Transferable[] = []) {
  const id = ++lastId;
  return new Promise<Jobs[Job]["output"]>((resolve, reject) => {
    waiting.set(id, ({ error, output }) => {
      waiting.delete(id);
      if (error === undefined) resolve(output as Jobs[Job]["output"]);
      else reject(new Error(error));
    });
    worker.postMessage({ id, job, input }, moved);
  });
}

/** Waits until the worker is ready, through any failed download and its retry. */
export const ask = async <Job extends keyof Jobs>(job: Job, input: Jobs[Job]["input"], moved?: Transferable[]) =>
  post(await ready, job, input, moved);

function showProgress(): void {
  const total = sum(site.forWorker.map((name) => site.files[name].bytes));
  if (!failed) update({ loading: { kind: "downloading", bytes: sum([...received.values()]), total } });
}

function fetchOnce(name: string): Promise<Blob> {
  const onBytes = (bytes: number) => {
    received.set(name, (received.get(name) ?? 0) + bytes);
    showProgress();
  };
  const file =
    downloads.get(name) ??
    download(name, onBytes).catch((error) => {
      downloads.delete(name);
      received.delete(name);
      throw error;
    });
  downloads.set(name, file);
  return file;
}

function fail(error: Error): void {
  failed = true;
  update({ loading: { kind: "failed", message: error.message, cure: error instanceof Outdated ? "reload" : "retry" } });
}

function spawn(script: Blob): Worker {
  const worker = new Worker(URL.createObjectURL(script));
  worker.onmessage = ({ data }: MessageEvent<Reply>) => waiting.get(data.id)?.(data);
  worker.onerror = () => {
    worker.terminate();
    if (getState().loading.kind === "ready") ready = nextWorker();
    fail(new Error(CRASHED));
    for (const [id, listen] of waiting) listen({ id, error: CRASHED });
  };
  return worker;
}

/** Also the retry. */
export async function startWorker(): Promise<void> {
  failed = false;
  showProgress();
  try {
    const pairs = await Promise.all(site.forWorker.map(async (name) => [name, await fetchOnce(name)] as const));
    const files = Object.fromEntries(pairs);
    const worker = spawn(files["worker.js"]);
    await post(worker, "load", files).catch((error: Error) => {
      worker.terminate();
      throw new Error(`The reader could not start (${error.message}); close other tabs, or update the browser.`);
    });
    started(worker);
    update({ loading: { kind: "ready" }, answers: {} });
  } catch (error) {
    fail(error as Error);
  }
}
