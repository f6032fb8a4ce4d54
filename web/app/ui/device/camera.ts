/** The camera, for the viewfinder and the recorder. */
const WANTED = { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1440 } };

/** Why `keepFilming` failed, and what to do. `otherwise` is the way that needs no camera. */
export function cameraProblem({ name }: Error, otherwise: string): string {
  if (!isSecureContext) return `The camera needs an HTTPS address; open the app at one, or ${otherwise}.`;
  if (name === "NotFoundError") return `This device has no camera; ${otherwise}.`;
  if (name === "NotAllowedError")
    return `The camera is not allowed. Allow it in the browser's settings for this site, or ${otherwise}.`;
  return `The camera is not giving a picture; close any other app that uses it, or ${otherwise}.`;
}

/** Runs the camera into `video` until `stop` is aborted. Resolves if the system takes the camera away. */
async function film(video: HTMLVideoElement, stop: AbortSignal): Promise<void> {
  const stream = await navigator.mediaDevices.getUserMedia({ video: WANTED });
  const [track] = stream.getTracks();
  if (stop.aborted) return track.stop();
  stop.addEventListener("abort", () => track.stop());
  // iOS pauses the video for a call or another app, and leaves it paused.
  const resume = () => void (document.hidden || video.play().catch(() => {}));
  video.addEventListener("pause", resume, { signal: stop });
  track.addEventListener("unmute", resume, { signal: stop });
  document.addEventListener("visibilitychange", resume, { signal: stop });
  video.srcObject = stream;
  resume();
  await new Promise((resolve) => track.addEventListener("ended", resolve));
}

/** A camera that was taken away while the app was out of sight is started again on its return. */
export async function keepFilming(video: HTMLVideoElement, stop: AbortSignal): Promise<void> {
  while (!stop.aborted) {
    await film(video, stop);
    if (!document.hidden) throw new Error("The camera was taken away.");
    await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  }
}
