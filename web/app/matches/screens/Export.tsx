import { useState } from "preact/hooks";
import { shareFile } from "../../ui/device/sharing";
import { Icon } from "../../ui/parts/Icon";
import { complain } from "../../ui/store";
import { FORMATS, fileOf } from "../library/files";
import type { Kept } from "../library/state";
import { counted } from "../model/words";

/** A browser shares only straight after a tap, and Python may take seconds to start, so the files are made first. */
export function Export({ match, misfits }: { match: Kept; misfits: number }) {
  const [files, setFiles] = useState<File[] | "making" | null>(null);
  const make = async () => {
    setFiles("making");
    setFiles(
      await Promise.all(FORMATS.map((format) => fileOf(match, format))).catch((error) => complain(error) ?? null),
    );
  };
  if (!Array.isArray(files))
    return (
      <button type="button" disabled={files === "making"} onClick={make}>
        {files ? <span class="spinner" /> : <Icon name="share" />} Export or share
      </button>
    );
  return (
    <>
      <div class="pair">
        {files.map((file, k) => (
          <button key={file.name} type="button" class="primary" onClick={() => shareFile(file.name, file)}>
            <Icon name="share" /> As .{FORMATS[k]}
          </button>
        ))}
      </div>
      {misfits > 0 && (
        <p class="status remark">
          The file will lack the {counted(misfits, "turn that does", "turns that do")} not fit.
        </p>
      )}
    </>
  );
}
