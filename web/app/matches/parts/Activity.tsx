/** What the library is doing, and what it could not do. */
import { switchToNewVersion } from "../../ui/device/offline";
import { unreviewed } from "../grading/queue";
import { type Library, setLibrary } from "../library/state";
import { saveHeld, saveSettings } from "../library/storage";
import { counted } from "../model/words";

/** About the share of a review's time that its first look takes. */
const FIRST_LOOK = 0.7;

interface LineProps {
  text: string;
  action: string;
  onAction: () => void;
}

export const Problem = ({ text, action, onAction }: LineProps) => (
  <div class="status problem" role="alert">
    <p>{text}</p>
    <button type="button" onClick={onAction}>
      {action}
    </button>
  </div>
);

/** Without a share there is no bar, since one that only sways takes a core to draw. */
export const Working = ({ text, share, onStop }: { text: string; share?: number; onStop?: () => void }) => (
  <div class="status">
    {share === undefined ? (
      <p role="status" class="waiting">
        <span class="spinner" /> {text}
      </p>
    ) : (
      <label class="loading">
        {text}
        <progress value={share} />
      </label>
    )}
    {onStop && (
      <button type="button" onClick={onStop}>
        Stop
      </button>
    )}
  </div>
);

function Reviewing({ library: { progress, settings }, id }: { library: Library; id?: string }) {
  const due = unreviewed().filter((match) => !id || match.id === id);
  const own = progress && (!id || progress.id === id) ? progress : null;
  if (!due.length && !own) return null;
  if (settings.stopped)
    return (
      <div class="status">
        <p>{id ? "The review is stopped." : `${counted(due.length, "review")} stopped.`}</p>
        <button type="button" class="primary" onClick={() => saveSettings({ stopped: false })}>
          Carry on
        </button>
      </div>
    );
  const part = own?.total ? own.done / own.total : 0;
  const share = own?.stage === "errors" ? FIRST_LOOK + (1 - FIRST_LOOK) * part : FIRST_LOOK * part;
  const doing = own?.stage === "errors" ? "Looking again at the errors" : "Grading the turns";
  const text = due.length > 1 ? `${doing}; ${due.length} matches to go` : `${doing}…`;
  return <Working text={text} share={share} onStop={() => saveSettings({ stopped: true })} />;
}

function Work({ library, id }: { library: Library; id?: string }) {
  const { python, opening, failure, refusals } = library;
  if (id && refusals[id]) return <p class="status problem">{refusals[id]}</p>;
  if (failure?.cure === "reload")
    return <Problem text={failure.message} action="Reload" onAction={switchToNewVersion} />;
  if (failure)
    return <Problem text={failure.message} action="Try again" onAction={() => setLibrary({ failure: null })} />;
  if (python && python.bytes < python.total)
    return <Working text="Loading the match reader…" share={python.bytes / python.total} />;
  if (opening) return <Working text={`Reading ${opening}…`} />;
  return python ? <Working text="Starting the match reader…" /> : <Reviewing library={library} id={id} />;
}

export const Unsaved = ({ library }: { library: Library }) =>
  library.unsaved ? (
    <Problem
      text="The browser will not store your latest changes. Free some space, or export the match, before you close this."
      action="Try again"
      onAction={saveHeld}
    />
  ) : null;

/** With an id, only the review of that match is shown. */
export const Activity = (props: { library: Library; id?: string }) => (
  <>
    <Unsaved library={props.library} />
    <Work {...props} />
  </>
);
