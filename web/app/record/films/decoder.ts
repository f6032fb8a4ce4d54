/** The page's side of one film worker. It is large, so it runs only while a film is in hand. */
import { Refusal } from "../../matches/python/client";
import { Link } from "../../ui/device/link";
import { site } from "../../ui/device/site";
import type { Answered, FilmCalls } from "../worker/protocol";
import { setRecorder } from "./state";
import { type Film, momentsOf, read, write } from "./storage";

/** Only the code that made a state can read it. After an update, the moments are decoded again. */
interface Checkpoint {
  readonly code: string;
  readonly state: Uint8Array;
}

const decoderCode = () => site.files["portable.zip"].integrity;

export function outputOf<Output>({ output, error }: Answered<Output>): Output {
  if (error) throw new Refusal(error);
  return output as Output;
}

export class Decoder {
  private constructor(readonly link: Link) {}

  static async start(): Promise<Decoder> {
    const onProgress = (bytes: number, total: number) =>
      setRecorder({ loading: total ? Math.floor((100 * bytes) / total) : 100 });
    try {
      return new Decoder(await Link.start("film", { title: "film reader", type: "module", onProgress }));
    } finally {
      setRecorder({ loading: null });
    }
  }

  async call<Name extends keyof FilmCalls>(name: Name, input: FilmCalls[Name]["input"]) {
    return outputOf(await this.link.ask("decode", { name, input })) as FilmCalls[Name]["output"];
  }

  /** Takes up what is stored of a film. Nothing may be added to it before `catchUp` has ended. */
  async begin({ id, home, photos }: Film) {
    const [moments, stored] = await Promise.all([momentsOf(id), read<Checkpoint>("checkpoint", id)]);
    const checkpoint = stored?.code === decoderCode() ? stored.state : undefined;
    const last = await this.call("begin", { moments, checkpoint, home, photos });
    return { ...last, count: moments.length };
  }

  /** `onLeft` hears how many moments are left. */
  async catchUp(onLeft?: (left: number) => void): Promise<void> {
    for (let left = await this.call("catch_up", {}); left; left = await this.call("catch_up", {})) onLeft?.(left);
  }

  async checkpoint(id: string): Promise<void> {
    const checkpoint: Checkpoint = { code: decoderCode(), state: await this.call("checkpoint", {}) };
    await write([["checkpoint", id], checkpoint]);
  }

  end(): void {
    this.link.end();
  }
}
