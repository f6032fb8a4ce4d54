import { useEffect, useRef, useState } from "preact/hooks";
import { openPhoto, openShot } from "../actions";
import { SEARCHING, watch } from "../device/viewfinder";
import { Frame } from "../parts/Frame";
import { Icon } from "../parts/Icon";
import { choosePhoto, shootWithCameraApp } from "../parts/PhotoInputs";
import { LoadingStatus } from "../parts/Status";
import type { AppState } from "../store";

const WANTED = { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1440 } };
const PROBLEMS: Record<string, string> = {
  NotAllowedError: "The camera is not allowed. Allow it in the browser's settings for this site, or choose a photo.",
  NotFoundError: "This device has no camera; choose a photo.",
};
const STOPPED = "The camera is not giving a picture; close any other app that uses it, or choose a photo.";

/** Runs the camera into `video` until `stop` is aborted, or a sure shot opens. */
async function film(video: HTMLVideoElement, stop: AbortSignal, show: Parameters<typeof watch>[2]): Promise<void> {
  const stream = await navigator.mediaDevices.getUserMedia({ video: WANTED });
  const [track] = stream.getTracks();
  if (stop.aborted) return track.stop();
  stop.addEventListener("abort", () => track.stop());
  const ended = new Promise<never>((_, reject) => track.addEventListener("ended", reject));
  video.srcObject = stream;
  await video.play();
  const shot = await Promise.race([watch(video, stop, show), ended]);
  if (shot) openShot(shot);
}

export function Camera({ state }: { state: AppState }) {
  const video = useRef<HTMLVideoElement>(null);
  const [{ outline, hint }, setView] = useState(SEARCHING);
  const [problem, setProblem] = useState<string>();
  useEffect(() => {
    if (problem || !video.current) return;
    const stop = new AbortController();
    film(video.current, stop.signal, setView).catch((error) => setProblem(PROBLEMS[error.name] ?? STOPPED));
    return () => stop.abort();
  }, [problem]);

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
  const shoot = () => video.current?.videoWidth && !state.reading && openPhoto(createImageBitmap(video.current));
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
          {state.loading.reader.kind === "ready" ? hint : <LoadingStatus state={state} />}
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
