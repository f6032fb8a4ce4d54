/** Rolling out the position shown. It has a worker of its own, so that it keeps no other search waiting. */
import { type Advice, stateOf } from "bgvision-kit";
import { Link } from "./device/link";
import { rolloutKey } from "./model/answers";
import { type Version, versionOf } from "./model/entry";
import { type AppState, complain, getState, shownEntry, update } from "./store";

export const stopRolling = (): void => update({ rolling: null });

/** Leaving the position, or changing it, stops its rollout. */
export function stopIfLeft(state: AppState): void {
  const entry = shownEntry(state);
  if (state.rolling && !(entry && rolloutKey(versionOf(entry)) === state.rolling.key)) stopRolling();
}

/** Each running result is kept as an answer, so whatever was reached stays when it stops. */
export async function startRolling(version: Version, advice: Advice, games: number): Promise<void> {
  const rolling = { key: rolloutKey(version), games };
  const isWanted = () => getState().rolling === rolling;
  const { [rolling.key]: _, ...answers } = getState().answers;
  update({ rolling, answers });
  let link: Link | undefined;
  try {
    link = await Link.start("engine");
    await link.ask("startRollout", { state: stateOf(version.game), advice, games });
    while (isWanted()) {
      const rolled = await link.ask("rollOn", null);
      if (!rolled || !isWanted()) break;
      update({ answers: { ...getState().answers, [rolling.key]: rolled } });
    }
  } catch (error) {
    complain(error);
  }
  link?.end();
  if (isWanted()) stopRolling();
}
