/** The page's side of the Python worker, which is downloaded and started by the first call. */
import { Outdated } from "../../ui/device/download";
import { Link } from "../../ui/device/link";
import { setLibrary } from "../library/state";
import type { Calls } from "./calls";

/** Python refused its input, so that asking again would not help. */
export class Refusal extends Error {}

let started: Promise<Link> | undefined;

async function start(): Promise<Link> {
  try {
    return await Link.start("python", {
      title: "match reader",
      type: "module",
      onProgress: (bytes, total) => setLibrary({ python: { bytes, total } }),
      onStop: endPython,
    });
  } catch (error) {
    started = undefined;
    throw error;
  } finally {
    setLibrary({ python: null });
  }
}

function endPython(): void {
  void started?.then((link) => link.end());
  started = undefined;
}

/** Choosing a file takes about as long as starting does. A failure is left for the first call to meet. */
export function startPython(): void {
  started ??= start();
  started.catch(() => {});
}

export async function python<Name extends keyof Calls>(
  name: Name,
  input: Calls[Name]["input"],
  file?: Blob,
): Promise<Calls[Name]["output"]> {
  started ??= start();
  const { output, error } = await (await started).ask("call", { name, input, file }).catch((cause) => {
    // Python's own errors come back as answers, so this one has left the interpreter unusable.
    console.error(cause);
    endPython();
    throw new Error("The match reader stopped, perhaps for lack of memory; close other tabs and try again.");
  });
  if (error) throw new Refusal(error);
  return output as Calls[Name]["output"];
}

export const failureOf = (error: unknown) => ({
  message: (error as Error).message,
  cure: error instanceof Outdated ? ("reload" as const) : ("retry" as const),
});
