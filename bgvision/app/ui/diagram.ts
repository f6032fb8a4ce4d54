/** The board as SVG. Every point and the bar is a button. */
import { bottomSide, type Game, placeOf, positionOf } from "../../mobile_export/app/lib/position";
import { svg } from "./dom";

const [PITCH, TALLEST, TOP, HEIGHT] = [40, 5, 24, 440];
const MIDDLE = [280, TOP + HEIGHT / 2];

function centre(game: Game, place: number, height: number): number[] {
  const along = (Math.min(height, TALLEST - 1) + 0.5) * PITCH;
  if (place >= 24)
    return [
      MIDDLE[0],
      MIDDLE[1] + (along + 6) * ((place === 24) === (bottomSide(game.lightHome) === "light") ? -1 : 1),
    ];
  const column = place % 12;
  return [MIDDLE[0] + (column - (column < 6 ? 6 : 5)) * PITCH, place < 12 ? TOP + along : TOP + HEIGHT - along];
}

export const describe = (count: number): string =>
  count ? `${Math.abs(count)} ${count > 0 ? "light" : "dark"}` : "none";

export function placeName(game: Game, place: number): string {
  if (place >= 24) return `${place === 24 ? "Light" : "Dark"}'s bar`;
  return `Point ${pointAt(game, place)}`;
}

function pointAt(game: Game, place: number): number {
  return game.layout.findIndex((_, point) => placeOf(game.lightHome, game.onRoll, point) === place);
}

function drawPlace(game: Game, place: number, doubted: boolean, onTap: () => void): SVGElement {
  const count = game.layout[place];
  const label = `${placeName(game, place)}: ${describe(count)}${doubted ? ", doubted" : ""}`;
  const group = svg("g", {
    role: "button",
    tabindex: 0,
    "aria-label": label,
    class: doubted ? "place doubted" : "place",
  });
  group.onclick = onTap;
  group.onkeydown = ({ key }) => key === "Enter" && onTap();
  const [x, y] = centre(game, place, 0);
  const upper = y < MIDDLE[1];
  if (place < 24) {
    const [base, inward] = upper ? [TOP, 1] : [TOP + HEIGHT, -1];
    const points = `${x - PITCH / 2},${base} ${x + PITCH / 2},${base} ${x},${base + inward * 4.8 * PITCH}`;
    group.append(svg("polygon", { points, class: (place % 2 === 0) === upper ? "pale" : "deep" }));
    group.append(svg("text", { x, y: base - inward * 12, class: "number" }, String(pointAt(game, place))));
  }
  group.append(
    svg("rect", {
      x: x - PITCH / 2,
      y: upper ? TOP : MIDDLE[1],
      width: PITCH,
      height: HEIGHT / 2,
      rx: 6,
      class: "target",
    }),
  );
  const side = count > 0 ? "light" : "dark";
  for (let height = 0; height < Math.min(Math.abs(count), TALLEST); height++) {
    const [cx, cy] = centre(game, place, height);
    group.append(svg("circle", { cx, cy, r: PITCH / 2 - 1.5, class: side }));
    if (height === TALLEST - 1 && Math.abs(count) > TALLEST)
      group.append(svg("text", { x: cx, y: cy, class: `on-${side}` }, String(Math.abs(count))));
  }
  return group;
}

function drawArrows(game: Game, routes: number[][]): SVGElement[] {
  const heights = positionOf(game, game.onRoll).map((count) => Math.max(0, count));
  const spot = (point: number) => {
    if (point) return centre(game, placeOf(game.lightHome, game.onRoll, point), heights[point]);
    return [
      game.lightHome.endsWith("left") ? 8 : 552,
      MIDDLE[1] + (game.onRoll === bottomSide(game.lightHome) ? 60 : -60),
    ];
  };
  return routes.flatMap((route) => {
    heights[route[0]]--;
    const stops = route.map(spot);
    heights[route[route.length - 1]]++;
    return stops
      .slice(1)
      .flatMap((end, k) =>
        ["halo", "arrow"].map((kind) => svg("polyline", { points: `${stops[k]} ${end}`, class: kind })),
      );
  });
}

export function drawDiagram(
  layer: Element,
  game: Game,
  doubted: Set<number>,
  routes: number[][],
  onTap: (place: number) => void,
): void {
  const fields = [20, 300].map((x) => svg("rect", { x, y: TOP, width: 6 * PITCH, height: HEIGHT, class: "field" }));
  const places = game.layout.map((_, place) => drawPlace(game, place, doubted.has(place), () => onTap(place)));
  layer.replaceChildren(...fields, ...places, ...drawArrows(game, routes));
}
