import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { openPhoto, openShot } from "../actions";
import { cameraProblem, keepFilming } from "../device/camera";
import { isLive, SEARCHING, watch } from "../device/viewfinder";
import { choosePhoto, shootWithCameraApp } from "../parts/FileInputs";
import { Frame } from "../parts/Frame";
import { Icon } from "../parts/Icon";
import { LoadingStatus } from "../parts/Status";
import { type AppState, getState } from "../store";

export function Camera({ state }: { state: AppState }) {
  const video = useRef<HTMLVideoElement>(null);
  const [{ outline, hint }, setView] = useState(SEARCHING);
  const [problem, setProblem] = useState<string>();
  const untilCleanedUp = (task: (video: HTMLVideoElement, stop: AbortSignal) => Promise<unknown>) => {
    if (problem || !video.current) return;
    const stop = new AbortController();
    task(video.current, stop.signal).catch(
      (error) => stop.signal.aborted || setProblem(cameraProblem(error, "choose a photo")),
    );
    return () => stop.abort();
  };
  useEffect(() => untilCleanedUp(keepFilming), [problem]);
  // Once the player has pressed the shutter, the automatic shot stands down.
  const reading = state.awaitedPhoto !== null;
  const shootWhenSure = (from: HTMLVideoElement, stop: AbortSignal) =>
    watch(from, stop, setView).then((shot) => shot && !getState().awaitedPhoto && openShot(shot));
  useLayoutEffect(() => (reading ? undefined : untilCleanedUp(shootWhenSure)), [problem, reading]);

  if (problem)
    return (
      <Frame title="Camera" kind="page">
        <p role="alert">{problem}</p>
        <button type="button" class="primary" onClick={choosePhoto}>
          Choose a photo
        </button>
        <button type="button" onClick={shootWithCameraApp}>
          Use the phone's camera app
        </button>
        <button type="button" onClick={() => setProblem(undefined)}>
          Try again
        </button>
      </Frame>
    );
  const shoot = () => video.current && isLive(video.current) && openPhoto(createImageBitmap(video.current));
  return (
    <Frame title="Camera" kind="page camera">
      <div class="finder">
        <video ref={video} muted playsInline />
        {outline && (
          <svg id="outline" viewBox={`0 0 ${outline.size.join(" ")}`} aria-hidden="true">
            {outline.halves.map((half, k) => (
              <polygon key={k} points={half.join(" ")} />
            ))}
          </svg>
        )}
        <div id="hint" role="status">
          {state.loading.reader.kind === "ready" ? (
            reading ? (
              "Reading the photo…"
            ) : (
              hint
            )
          ) : (
            <LoadingStatus state={state} />
          )}
        </div>
      </div>
      <div class="shutter-row">
        <button type="button" class="plain" aria-label="Choose a photo" onClick={choosePhoto}>
          <Icon name="photo" />
          Choose
        </button>
        <button type="button" class="shutter" aria-label="Shoot now" onClick={shoot} />
        <small>It shoots by itself when sure</small>
      </div>
    </Frame>
  );
}
