/** The checkers that lie beneath others. The windows see only tops, so the pile model looks at each from closer. */
import type { Item } from "./evidence";
import { type Halves, towardsCamera } from "./geometry";
import type { Kit } from "./kit";
import { argmax, convolved, normalised, sum } from "./numbers";
import { facing, PILE_SIZE, type Pyramid, pileView } from "./views";

export async function addPiles(photo: Pyramid, kit: Kit, halves: Halves, items: Item[]): Promise<Item[]> {
  // With all 30 in view, none is left to be buried.
  if (sum(items.map(({ countChances }) => argmax(countChances))) >= 30) return items;
  const { clearTop, fullRow, oddsInFullRow, oddsInShortRow, oddsOnBar } = kit.settings.piles;
  const nearer = towardsCamera(halves);
  const counted: Item[] = [];
  for (const [place, item] of items.entries()) {
    const odds = place >= 24 ? oddsOnBar : argmax(item.countChances) >= fullRow ? oddsInFullRow : oddsInShortRow;
    let chances = [0, ...item.countChances.slice(1)];
    for (const { centre, axes } of item.clusters.filter(({ score }) => score > clearTop)) {
      const { heights } = await kit.piles(photo.warp(pileView(centre, facing(axes, nearer)), PILE_SIZE, PILE_SIZE));
      chances = convolved(chances, normalised([...heights].map((log, buried) => Math.exp(log) * (buried ? odds : 1))));
    }
    counted.push({ ...item, countChances: normalised([item.countChances[0], ...chances.slice(1)]) });
  }
  return counted;
}
