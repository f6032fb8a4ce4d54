import type { Point } from "bgvision-kit";
import { PhotoView } from "../board/Photo";
import { weigh } from "../model/answers";
import type { Doubt } from "../model/doubt";
import { Icon } from "../parts/Icon";
import { Named } from "../parts/Named";
import type { View } from "../screens/position/view";

/** A part of the photo, with its places outlined. Tapping it shows that part large. */
export function Crop({ view, region, places }: { view: View; region: Point[]; places: number[] }) {
  const marks = Object.fromEntries(places.map((place) => [place, "doubted" as const]));
  return (
    view.entry.seen && (
      <button
        type="button"
        class="crop"
        aria-label="Enlarge this part of the photo"
        onClick={() => view.enlarge(region)}
      >
        <PhotoView
          seen={view.entry.seen}
          url={view.photo}
          region={region}
          marks={marks}
          label="That part of the photo"
        />
        <Icon name="enlarge" />
      </button>
    )
  );
}

/** What is unsure, that part of the photo, and whether the advice depends on it. */
export function DoubtNote({ view, doubt }: { view: View; doubt: Doubt | null | undefined }) {
  if (!doubt) return null;
  const { matters, text } = weigh(view.state.answers, view.entry, doubt);
  return (
    <div class="note">
      <Crop view={view} region={doubt.region} places={doubt.places} />
      <div>
        <p>
          <Named>{doubt.message}</Named>
        </p>
        <p class={`weight matters-${matters}`} aria-live="polite">
          <Named>{text}</Named>
        </p>
      </div>
    </div>
  );
}
