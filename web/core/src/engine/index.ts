/** The engine's part of the library's surface. */
export { type EngineKit, loadEngine } from "../kit-files";
export { type Advice, advise, type CubeAction, DEFAULT_DEPTH, judgePlay, type Play, type Played } from "./advice";
export { luck } from "./luck";
export { cubeAction, rankPlays } from "./neural";
