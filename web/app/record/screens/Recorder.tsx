/** The recorder: the camera's picture, beside the check before the start or the match so far. */
import { useRef, useState } from "preact/hooks";
import { DetailsForm, detailsOf } from "../../matches/editor/Details";
import { setDetails } from "../../matches/model/edits";
import { Problem } from "../../matches/parts/Activity";
import { IconButton } from "../../matches/parts/Bar";
import { failureOf } from "../../matches/python/client";
import { close } from "../../ui/actions";
import { switchToNewVersion } from "../../ui/device/offline";
import { Frame } from "../../ui/parts/Frame";
import { LoadingStatus } from "../../ui/parts/Status";
import { type AppState, complain } from "../../ui/store";
import { MONEY } from "../films/files";
import { useRecorder } from "../films/state";
import { Live } from "./Live";
import { Setup } from "./Setup";
import { useCamera, useSession } from "./session";

function Failure({ error, retry }: { error: unknown; retry: () => void }) {
  const { message, cure } = failureOf(error);
  if (cure === "reload") return <Problem text={message} action="Reload" onAction={switchToNewVersion} />;
  return <Problem text={message} action="Try again" onAction={retry} />;
}

export function Recorder({ state }: { state: AppState }) {
  const video = useRef<HTMLVideoElement>(null);
  const [{ outline, progress }, [session, retry]] = [useRecorder(), useSession(video)];
  const { recording, unfinished, failure, elsewhere } = session;
  const camera = useCamera(video, Boolean(recording));
  const [chosen, setChosen] = useState<typeof MONEY>();
  const [naming, setNaming] = useState(false);
  const match = chosen ?? (recording?.film ?? unfinished)?.match ?? MONEY;
  const save = (details: ReturnType<typeof detailsOf>) => {
    const next = setDetails(details)(match);
    setChosen(next);
    setNaming(false);
    recording?.change(next).catch(complain);
  };
  const problems = (
    <>
      {camera.problem && <Problem text={camera.problem} action="Try again" onAction={camera.retry} />}
      {failure !== undefined && <Failure error={failure} retry={retry} />}
      {elsewhere && <p class="status problem">The recorder is open in another tab; close it there.</p>}
      {state.loading.reader.kind !== "ready" && <LoadingStatus state={state} />}
    </>
  );
  const shared = { match, onDetails: () => setNaming(true) };
  return (
    <main id="recorder" class={recording ? "live" : undefined} data-turns={recording && (progress?.turns ?? 0)}>
      <h1 class="unseen">Record a match</h1>
      <div class="finder" inert={naming}>
        <video ref={video} muted playsInline />
        {outline && (
          <svg id="outline" viewBox={`0 0 ${outline.size.join(" ")}`} aria-hidden="true">
            {outline.halves.map((half, k) => (
              <polygon key={k} points={half.join(" ")} />
            ))}
          </svg>
        )}
        {!recording && <IconButton icon="close" label="Close" onClick={close} />}
      </div>
      <div class="desk" inert={naming}>
        {recording ? (
          <Live recording={recording} {...shared}>
            {problems}
          </Live>
        ) : (
          <Setup onErased={retry} session={session} video={video} blind={Boolean(camera.problem)} {...shared}>
            {problems}
          </Setup>
        )}
      </div>
      {naming && (
        <Frame title="Names, length and score" kind="page over" onClose={() => setNaming(false)}>
          <DetailsForm initial={detailsOf(match, match.games[0])} onSave={save} />
        </Frame>
      )}
    </main>
  );
}
