import { useEffect, useMemo, useState } from "preact/hooks";
import type { Kept } from "../../matches/library/state";
import { shareFile } from "../../ui/device/sharing";
import { Icon } from "../../ui/parts/Icon";
import { complain } from "../../ui/store";
import { Corrector } from "../films/corrections";

/** A browser shares only straight after a tap, so the file is made first. */
export function SaveFilm({ match }: { match: Kept }) {
  const [file, setFile] = useState<Blob | "making" | null>(null);
  const left = useMemo(() => new AbortController(), []);
  useEffect(() => () => left.abort(), []);
  const make = async () => {
    const done = new AbortController();
    left.signal.addEventListener("abort", () => done.abort());
    setFile("making");
    try {
      const corrector = await Corrector.open(match, done.signal);
      if (!corrector) throw new Error("This match's film is not on this device.");
      setFile(await corrector.saved(match));
    } catch (error) {
      if (!left.signal.aborted) complain(error);
      setFile(null);
    }
    done.abort();
  };
  const name = `match-${new Date(match.added).toISOString().slice(0, 10)}.bgfilm`;
  return file instanceof Blob ? (
    <button type="button" class="primary" onClick={() => shareFile(name, file)}>
      <Icon name="share" /> As .bgfilm
    </button>
  ) : (
    <button type="button" disabled={file === "making"} onClick={make}>
      {file ? <span class="spinner" /> : <Icon name="photo" />} Export with the pictures
    </button>
  );
}
