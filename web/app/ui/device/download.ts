/** Fetch one of the site's files, and accept it only if it is this version's. */
import { cacheName, site } from "./site";

const STALL_MS = 20_000;
const TYPES: Record<string, string> = { js: "text/javascript", wasm: "application/wasm" };

/** The host now has another version, so that only a reload helps. */
export class Outdated extends Error {}

async function receive(url: string, onBytes: (bytes: number) => void): Promise<Uint8Array<ArrayBuffer>[]> {
  const stall = new AbortController();
  const watch = () => setTimeout(() => stall.abort(), STALL_MS);
  let timer = watch();
  try {
    const response = await fetch(url, { signal: stall.signal, cache: "no-cache" });
    if (!response.ok || !response.body) throw new Error();
    const [reader, chunks] = [response.body.getReader(), []] as [
      ReadableStreamDefaultReader,
      Uint8Array<ArrayBuffer>[],
    ];
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      clearTimeout(timer);
      timer = watch();
      chunks.push(part.value);
      onBytes(part.value.length);
    }
    return chunks;
  } catch {
    throw new Error(`The download ${stall.signal.aborted ? "stalled" : "failed"}; check the connection and try again.`);
  } finally {
    clearTimeout(timer);
  }
}

/** Asking the host with `integrity` would hide the progress, and `crypto.subtle` is missing on plain HTTP. */
async function matches(file: Blob, integrity: string): Promise<boolean> {
  const url = URL.createObjectURL(file);
  const response = await fetch(url, { integrity }).catch(() => null);
  URL.revokeObjectURL(url);
  return response !== null;
}

/** Where the service worker will find it, so that nothing is downloaded twice. */
async function keep(url: string, file: Blob): Promise<void> {
  if (!(await caches.match(url, { cacheName }))) await (await caches.open(cacheName)).put(url, new Response(file));
}

export async function download(name: string, onBytes: (bytes: number) => void = () => {}): Promise<Blob> {
  const { url, integrity } = site.files[name];
  const file = new Blob(await receive(url, onBytes), { type: TYPES[name.split(".").at(-1) ?? ""] });
  if (!(await matches(file, integrity)))
    throw new Outdated("The app was updated or damaged during the download; reload it.");
  // If this fails, the service worker fetches the file itself, and reports its own failure.
  await keep(url, file).catch(() => {});
  return file;
}
