/** What the rest of the app uses of films. */
export { isSavedFilm, isVideo, openSavedFilm, openVideos } from "./films/files";
export { returnToRecording } from "./route";
export { Recorder } from "./screens/Recorder";
