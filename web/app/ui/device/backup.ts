/** One file with everything in storage: a heading, then a line of JSON for each key and its value, then their count. */
import { entries, promisifyRequest } from "idb-keyval";
import { unsavedMatches } from "../../matches";
import { unsavedRecords } from "./history";
import { shareFile } from "./sharing";
import { keepSafe, store } from "./storage";

const [HEADING, FORMAT] = ["bgvision backup", 1];
const DAMAGED = "This backup is cut short or damaged, so nothing was restored; copy it again, or use another.";

type Stored = [key: string, value: { changed?: number; time?: number }];

const base64 = (bytes: ArrayBuffer) =>
  btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
const encoded = (_: string, value: unknown) => (value instanceof ArrayBuffer ? { base64: base64(value) } : value);
const decoded = (_: string, value: { base64?: string } | null) =>
  typeof value?.base64 === "string" ? Uint8Array.from(atob(value.base64), (mark) => mark.charCodeAt(0)).buffer : value;

export async function backUp(): Promise<void> {
  const records = [
    ...new Map([...(await entries<string>(store).catch(() => [])), ...unsavedRecords(), ...unsavedMatches()]),
  ];
  const lines = records.map((record) => new Blob([JSON.stringify(record, encoded), "\n"]));
  const file = new Blob([`${HEADING} ${FORMAT}\n`, ...lines, `${records.length}\n`], { type: "text/plain" });
  await shareFile(`bgvision-backup-${new Date().toISOString().slice(0, 10)}.txt`, file);
}

export const isBackup = async (file: Blob): Promise<boolean> => (await file.slice(0, 32).text()).startsWith(HEADING);

async function recordsIn(file: Blob): Promise<Stored[]> {
  const [heading, ...lines] = (await file.text()).trim().split(/\r?\n/);
  if (+heading.slice(HEADING.length) > FORMAT)
    throw new Error("This backup is from a newer bgvision; update the app, and restore it again.");
  try {
    const [count, records] = [Number(lines.pop()), lines.map((line): Stored => JSON.parse(line, decoded))];
    if (count === records.length && records.every(([key, value]) => typeof key === "string" && value != null))
      return records;
  } catch {}
  throw new Error(DAMAGED);
}

/** Adds to what is here, all of it or none. Where both have a thing, the one changed later stays. */
export async function restore(file: Blob): Promise<void> {
  const records = await recordsIn(file);
  const timeOf = (value: Stored[1]) => value.changed ?? value.time ?? 0;
  const merge = (here: IDBObjectStore) => {
    for (const [key, value] of records) {
      const present = here.get(key);
      present.onsuccess = () => {
        if (present.result === undefined || timeOf(value) > timeOf(present.result)) here.put(value, key);
      };
    }
    return promisifyRequest(here.transaction);
  };
  await store("readwrite", merge).catch(() => {
    throw new Error("There is no room for the backup, so nothing was restored; free some space, and try again.");
  });
  keepSafe();
}
