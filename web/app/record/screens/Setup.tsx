/** Before the start: what the camera can read, and what is optional. */
import type { ComponentChildren, RefObject } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { MatchRecord } from "../../matches/model/record";
import { lengthText, titleOf } from "../../matches/model/words";
import { Confirmed } from "../../ui/parts/Confirmed";
import { Icon } from "../../ui/parts/Icon";
import { complain } from "../../ui/store";
import { type Finding, keepChecking, UNCHECKED } from "../films/check";
import { unfinishedText } from "../films/recording";
import { useRecorder } from "../films/state";
import { eraseFilm, newFilm } from "../films/storage";
import type { Session } from "./session";

interface Props {
  session: Session;
  video: RefObject<HTMLVideoElement | null>;
  /** The camera gives no picture. */
  blind: boolean;
  match: MatchRecord;
  onDetails: () => void;
  onErased: () => void;
  children: ComponentChildren;
}

const Line = ({ good, text }: Finding) => (
  <li class={good === undefined ? "open" : good ? "good" : "bad"}>
    <Icon name={good === undefined ? "minus" : good ? "check" : "close"} />
    {text}
  </li>
);

function useCheck(video: Props["video"]) {
  const [check, setCheck] = useState(UNCHECKED);
  useEffect(() => {
    const stop = new AbortController();
    if (video.current) keepChecking(video.current, stop.signal, setCheck).catch(console.error);
    return () => stop.abort();
  }, []);
  return check;
}

export function Setup({ session: { start, unfinished }, video, blind, match, onDetails, onErased, children }: Props) {
  const [check, { loading }] = [useCheck(video), useRecorder()];
  const [chosen, setCoach] = useState<boolean>();
  const coach = chosen ?? unfinished?.live?.coach ?? false;
  const film = () => {
    const live = { began: Date.now(), alive: null, turns: 0, ...unfinished?.live, coach };
    return { ...(unfinished ?? newFilm(match, {})), match, live };
  };
  const waiting = loading !== null && (loading < 100 ? `Loading: ${loading}%` : "Getting ready…");
  return (
    <>
      <div class="stack">
        {children}
        {unfinished && (
          <div class="status remark">
            <p>{unfinishedText(unfinished)}.</p>
            <button
              type="button"
              disabled={!start}
              onClick={() => start?.(film()).then((recording) => recording.stop(), complain)}
            >
              Finish it
            </button>
          </div>
        )}
        {!blind && (
          <ol id="check" class="card" aria-live="polite">
            {Object.entries(check).map(([name, finding]) => (
              <Line key={name} {...finding} />
            ))}
          </ol>
        )}
        <button type="button" class="stakes" onClick={onDetails}>
          <span>
            {lengthText(match)} · {titleOf(match)}
          </span>
          <Icon name="played" />
        </button>
        <label class="rule">
          <input type="checkbox" checked={coach} onChange={(event) => setCoach(event.currentTarget.checked)} />
          <span>
            Coach mode <small>shows each play's grade. For practice only.</small>
          </span>
        </label>
        {unfinished && (
          <Confirmed
            label="Delete the recording"
            question="Delete it for good"
            onYes={() => eraseFilm(unfinished.id).then(onErased)}
          />
        )}
      </div>
      <button
        id="record-start"
        type="button"
        class="primary"
        disabled={!start || blind}
        onClick={() => start?.(film(), video.current).catch(complain)}
      >
        <Icon name="film" />
        {waiting || (unfinished ? "Carry on recording" : "Start recording")}
      </button>
    </>
  );
}
