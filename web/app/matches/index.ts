/** What the rest of the app uses of the matches. */
import { startReviews } from "./grading/queue";
import { startStorage } from "./library/storage";

export { openMatchFiles } from "./library/files";
export { reloadLibrary as reloadMatches, unsaved as unsavedMatches } from "./library/storage";
export type { MatchRoute } from "./route";
export { Matches } from "./screens/Matches";

/** It loads nothing until the matches are shown. */
export function startMatches(): void {
  startStorage();
  startReviews();
}
