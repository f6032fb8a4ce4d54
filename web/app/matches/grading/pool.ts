/** Copies of the engine's worker, which answer a review's questions side by side. */
import { Link } from "../../ui/device/link";
import type { Answer, Question } from "./answers";

/** Each holds its own nets and tables, and a phone has few fast cores. */
const MOST_WORKERS = 4;
/** A turn's questions come together and search the same positions, which a worker remembers. */
const runOf = ({ xgid }: Question): string => xgid.split(":")[0];

let pool: Promise<Link>[] = [];

/** The first downloads the files for all. */
export function startPool(): void {
  if (pool.length) return;
  const first = Link.start("engine");
  const others = Math.min(MOST_WORKERS, navigator.hardwareConcurrency || 2) - 1;
  pool = [first, ...Array.from({ length: others }, () => first.then(() => Link.start("engine")))];
  for (const worker of pool) worker.catch(() => {});
}

/** Frees their memory, and cuts short what they are doing. */
export function endPool(): void {
  for (const worker of pool) worker.then((link) => link.end()).catch(() => {});
  pool = [];
}

/** In about their order. After `signal`, no more are begun. */
export async function answerAll(
  questions: readonly Question[],
  onAnswer: (key: string, answer: Answer) => void,
  signal: AbortSignal,
): Promise<void> {
  startPool();
  let next = 0;
  const work = async (worker: Promise<Link>) => {
    const link = await worker;
    while (next < questions.length && !signal.aborted) {
      const run = [questions[next++]];
      while (next < questions.length && runOf(questions[next]) === runOf(run[0])) run.push(questions[next++]);
      for (const [k, answer] of (await link.ask("answer", run)).entries()) onAnswer(run[k].key, answer);
    }
  };
  await Promise.all(pool.map(work));
}
