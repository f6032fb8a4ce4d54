/** The photo, with the play and the doubts drawn on it. */
import Panzoom, { type PanzoomObject } from "@panzoom/panzoom";
import { type Point, placeOf } from "bgvision-kit";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Seen } from "../../worker/protocol";
import type { FullGame } from "../model/entry";
import { Icon } from "../parts/Icon";
import { Arrows, type Shown } from "./Arrows";
import { type Marks, usePlaceButton } from "./Diagram";
import { boxAround, viewBoxOf } from "./geometry";

interface ViewProps {
  seen: Seen;
  url: string | undefined;
  region: Point[];
  marks: Marks;
  label: string;
  children?: ComponentChildren;
}

/** The part of the photo around `region`. */
export function PhotoView({ seen, url, region, marks, label, children }: ViewProps) {
  return (
    <svg
      class="photo"
      viewBox={viewBoxOf(boxAround(region, 0.07))}
      role={children ? "group" : "img"}
      aria-label={label}
    >
      <image href={url} width={seen.width} height={seen.height} preserveAspectRatio="none" />
      {Object.entries(marks).map(([place, mark]) => (
        <polygon key={place} class={mark} points={seen.areas[+place].join(" ")} />
      ))}
      {children}
    </svg>
  );
}

function PlayOnPhoto({ seen, game, play }: { seen: Seen; game: FullGame; play: Shown }) {
  const spot = (place: number, height: number) => seen.spots[place][Math.min(height, seen.spots[place].length - 1)];
  const [ace, deuce] = [1, 2].map((point) => spot(placeOf(game.lightHome, game.onRoll, point), 2));
  const off = ace.map((x, axis) => 2 * x - deuce[axis]);
  const unit = Math.hypot(spot(0, 2)[0] - spot(23, 2)[0], spot(0, 2)[1] - spot(23, 2)[1]) / 13;
  return <Arrows game={game} play={play} spot={spot} off={off} unit={unit} />;
}

interface Props extends Pick<ViewProps, "seen" | "url" | "region" | "marks"> {
  game: FullGame;
  play: Shown | null;
  onTap: (place: number) => void;
}

/** A finger that moves further than this is dragging the photo. */
const TAP_PX = 8;

export function ZoomablePhoto({ game, play, onTap, ...view }: Props) {
  const asButton = usePlaceButton({ game, marks: view.marks, onTap });
  const pressed = useRef<Point>([0, 0]);
  const ignoreDrag = (event: MouseEvent) => {
    const [x, y] = pressed.current;
    if (event.detail && Math.hypot(event.clientX - x, event.clientY - y) > TAP_PX) event.stopPropagation();
  };
  const [stage, zoom] = [useRef<HTMLDivElement>(null), useRef<PanzoomObject | null>(null)];
  useEffect(() => {
    if (!stage.current) return;
    const panzoom = Panzoom(stage.current, { minScale: 1, maxScale: 6, step: 0.6, contain: "outside", animate: false });
    stage.current.parentElement?.addEventListener("wheel", panzoom.zoomWithWheel);
    zoom.current = panzoom;
    return panzoom.destroy;
  }, []);
  return (
    <div
      class="zoomable"
      onPointerDownCapture={({ clientX, clientY }) => {
        pressed.current = [clientX, clientY];
      }}
      onClickCapture={ignoreDrag}
    >
      <div ref={stage}>
        <PhotoView {...view} label="The photo">
          {view.seen.areas.map((area, place) => (
            <polygon key={place} class="place" points={area.join(" ")} {...asButton(place)} />
          ))}
          {play && <PlayOnPhoto seen={view.seen} game={game} play={play} />}
        </PhotoView>
      </div>
      <span class="zoom">
        <button type="button" aria-label="Zoom in" data-repeats onClick={() => zoom.current?.zoomIn()}>
          <Icon name="plus" />
        </button>
        <button type="button" aria-label="Zoom out" data-repeats onClick={() => zoom.current?.zoomOut()}>
          <Icon name="minus" />
        </button>
      </span>
    </div>
  );
}
