/** In the library: the film that is being made into a match, or a recording that was left. */
import { useEffect, useState } from "preact/hooks";
import { counted } from "../../matches/model/words";
import { Working } from "../../matches/parts/Activity";
import { go } from "../../ui/actions";
import { RECORDER } from "../../ui/store";
import { unfinishedRecording } from "../films/recording";
import { useRecorder } from "../films/state";
import type { Film } from "../films/storage";

export function FilmReaderLoading() {
  const { loading } = useRecorder();
  if (!loading) return null;
  if (loading.bytes === loading.total) return <Working text="Starting the film reader…" />;
  return <Working text="Loading the film reader…" share={loading.bytes / loading.total} />;
}

export function FilmWork() {
  const { task, loading } = useRecorder();
  const [left, setLeft] = useState<Film>();
  useEffect(() => void unfinishedRecording().then(setLeft), [!task]);
  if (task) return loading ? <FilmReaderLoading /> : <Working {...task} />;
  return left ? (
    <button type="button" class="remark" onClick={() => go(RECORDER)}>
      A recording of {counted(left.live?.turns ?? 0, "turn")} is unfinished
    </button>
  ) : null;
}
