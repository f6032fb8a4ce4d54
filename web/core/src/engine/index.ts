/** The engine's part of the library's surface. */
export { type EngineKit, loadEngine } from "../kit-files";
export { type Advice, advise, DEFAULT_DEPTH, judgePlay, type Played, rollOut } from "./advice";
export { everyPlay } from "./every-play";
export { luck } from "./luck";
export type { AtScore } from "./match-equity";
export { type CubeAction, cubeAction, type Play, quickCubeAction, type Rollout, rankPlays } from "./neural";
export { type RolloutSettings, rolloutSettings } from "./rollout";
