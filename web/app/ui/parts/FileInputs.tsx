/** The ways in for a file. The inputs outlive every screen, since a phone may hold one open for minutes. */
import { open } from "../actions";
import { openFiles } from "../device/files";

const hasViewfinder = Boolean(navigator.mediaDevices?.getUserMedia);

export const chooseFiles = (): void => document.getElementById("open")?.click();
export const choosePhoto = (): void => document.getElementById("choose")?.click();
export const shootWithCameraApp = (): void => document.getElementById("capture")?.click();
export const takePhoto = (): void => (hasViewfinder ? open("camera") : shootWithCameraApp());

function onChange(event: Event): void {
  const input = event.currentTarget as HTMLInputElement;
  void openFiles([...(input.files ?? [])]);
  input.value = "";
}

/** `#open` names no types, as iOS greys out any file whose type it does not know. */
export const FileInputs = () => (
  <>
    <input id="open" type="file" multiple hidden onChange={onChange} />
    <input id="choose" type="file" accept="image/*" hidden onChange={onChange} />
    <input id="capture" type="file" accept="image/*" capture="environment" hidden onChange={onChange} />
  </>
);
