/** Match files, in and out. */
import { announce, complain } from "../../ui/store";
import { python } from "../python/client";
import { enter, matchRoute, show } from "../route";
import { addMatch } from "./actions";
import { getLibrary, type Kept, setLibrary } from "./state";
import { loadLibrary, saveSettings } from "./storage";

/** A byte more than Python takes of any kind of file: enough for it to refuse one, and no more in its memory. */
const MOST_BYTES = 128 * 2 ** 20 + 1;

function skip(source: string, message: string): void {
  setLibrary({ skipped: [...getLibrary().skipped, { source, message }] });
}

/** The id of each match in the file, and whether it is new. */
async function* matchesIn(file: File): AsyncGenerator<{ id: string; fresh: boolean }> {
  await python("open_file", { name: file.name }, file.slice(0, MOST_BYTES));
  for (let found = await python("next_match", {}); found; found = await python("next_match", {})) {
    setLibrary({ opening: found.source });
    const { record, ...origin } = found;
    const twin = record && getLibrary().matches.find(({ fingerprint }) => fingerprint === origin.fingerprint);
    if (record) yield { id: twin?.id ?? addMatch(record, origin), fresh: !twin };
    else skip(found.source, found.error?.message ?? "");
  }
}

async function openAll(files: readonly File[]): Promise<void> {
  const opened = [];
  setLibrary({ skipped: [], opening: files[0].name, failure: null });
  show({ screen: "library" });
  if (!getLibrary().loaded) await loadLibrary();
  for (const file of files) {
    try {
      for await (const match of matchesIn(file)) opened.push(match);
    } catch (error) {
      skip(file.name, (error as Error).message);
    }
  }
  const repeats = opened.filter(({ fresh }) => !fresh).length;
  const alone = new Set(opened.map(({ id }) => id)).size === 1 && !getLibrary().skipped.length;
  if (alone && matchRoute()?.screen === "library") enter({ screen: "result", id: opened[0].id });
  if (opened.length && getLibrary().settings.stopped) saveSettings({ stopped: false });
  setLibrary({ opening: null });
  if (repeats)
    announce(repeats > 1 ? `${repeats} matches were in the library already.` : "A match was in the library already.");
}

let lastOpening = Promise.resolve();

/** One bad file costs only itself. A match that comes alone is shown. */
export function openMatchFiles(files: readonly File[]): void {
  if (files.length) lastOpening = lastOpening.then(() => openAll(files)).catch(complain);
}

export const FORMATS = ["mat", "sgf"] as const;

export async function fileOf({ record }: Kept, format: (typeof FORMATS)[number]): Promise<File> {
  const name = record.players
    .join(" v ")
    .replace(/[^\p{L}\p{N} _-]+/gu, "")
    .slice(0, 80);
  return new File([await python("match_text", { record, form: format })], `${name}.${format}`, { type: "text/plain" });
}
