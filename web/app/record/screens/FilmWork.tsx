/** In the library: the film that is being made into a match, or a recording that was left. */
import { useEffect, useState } from "preact/hooks";
import { Working } from "../../matches/parts/Activity";
import { go } from "../../ui/actions";
import { LoadingStatus } from "../../ui/parts/Status";
import { awaitedWorker, getState, RECORDER } from "../../ui/store";
import { unfinishedRecording, unfinishedText } from "../films/recording";
import { useRecorder } from "../films/state";
import type { Film } from "../films/storage";

export function FilmReaderLoading() {
  const { loading } = useRecorder();
  if (loading === null) return null;
  if (loading === 100) return <Working text="Starting the film reader…" />;
  return <Working text="Loading the film reader…" share={loading / 100} />;
}

export function FilmWork() {
  const { task, loading } = useRecorder();
  const [left, setLeft] = useState<Film>();
  useEffect(() => void unfinishedRecording().then(setLeft), [!task]);
  if (task && loading !== null) return <FilmReaderLoading />;
  if (task) return awaitedWorker(getState()) ? <LoadingStatus state={getState()} /> : <Working {...task} />;
  return left ? (
    <button type="button" class="remark" onClick={() => go(RECORDER)}>
      {unfinishedText(left)}
    </button>
  ) : null;
}
