import type { View } from "../screens/position/view";
import type { Sheet } from "../store";
import { CubeSheet, DiceSheet, DirectionSheet, TurnSheet } from "./GameSheets";
import { LayoutSheet } from "./LayoutSheet";
import { MoreSheet } from "./MoreSheet";
import { PlaceSheet } from "./PlaceSheet";
import { StakesSheet } from "./StakesSheet";

const SHEETS = {
  dice: DiceSheet,
  turn: TurnSheet,
  direction: DirectionSheet,
  cube: CubeSheet,
  stakes: StakesSheet,
  more: MoreSheet,
};

export const placeIn = (sheet: Sheet | null): number | null =>
  sheet?.startsWith("place:") ? +sheet.split(":")[1] : null;

export function SheetFor({ sheet, view }: { sheet: Sheet; view: View }) {
  const place = placeIn(sheet);
  if (place !== null) return <PlaceSheet view={view} place={place} />;
  const Fixed = SHEETS[sheet as keyof typeof SHEETS];
  return Fixed ? (
    <Fixed view={view} />
  ) : (
    <LayoutSheet view={view} doubt={view.doubts.find(({ topic }) => topic === sheet)} />
  );
}
