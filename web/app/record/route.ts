import { go } from "../ui/actions";
import { getState, RECORDER } from "../ui/store";
import { unfinishedRecording, wasCutOff } from "./films/recording";

/** After a crash, the app opens at its first screen. */
export async function returnToRecording(): Promise<void> {
  const { route } = getState();
  const untouched = () => !location.hash && getState().route === route;
  if (wasCutOff(await unfinishedRecording()) && untouched()) go(RECORDER);
}
