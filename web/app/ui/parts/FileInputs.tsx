/** The ways in for a file. The inputs outlive every screen, since a phone may hold one open for minutes. */
import { open, openPhoto } from "../actions";
import { openFiles } from "../device/files";

const hasViewfinder = Boolean(navigator.mediaDevices?.getUserMedia);

export const chooseFiles = (): void => document.getElementById("open")?.click();
export const choosePhoto = (): void => document.getElementById("choose")?.click();
export const shootWithCameraApp = (): void => document.getElementById("capture")?.click();
export const takePhoto = (): void => (hasViewfinder ? open("camera") : shootWithCameraApp());

const handing = (take: (files: File[]) => unknown) => (event: Event) => {
  const input = event.currentTarget as HTMLInputElement;
  take([...(input.files ?? [])]);
  input.value = "";
};
const onPhoto = handing((files) => files.map(openPhoto));

/** `#open` names no types, as iOS greys out any file whose type it does not know. */
export const FileInputs = () => (
  <>
    <input id="open" type="file" multiple hidden onChange={handing(openFiles)} />
    <input id="choose" type="file" accept="image/*" hidden onChange={onPhoto} />
    <input id="capture" type="file" accept="image/*" capture="environment" hidden onChange={onPhoto} />
  </>
);
