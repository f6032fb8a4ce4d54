/** The ways in for a photo. The inputs outlive every screen, since a phone may hold one open for minutes. */
import { open, openPhoto } from "../actions";

export const hasViewfinder = Boolean(navigator.mediaDevices?.getUserMedia);

export const choosePhoto = (): void => document.getElementById("choose")?.click();
export const shootWithCameraApp = (): void => document.getElementById("capture")?.click();
export const takePhoto = (): void => (hasViewfinder ? open("camera") : shootWithCameraApp());

function onChange(event: Event): void {
  const input = event.currentTarget as HTMLInputElement;
  if (input.files?.[0]) void openPhoto(input.files[0]);
  input.value = "";
}

export const PhotoInputs = () => (
  <>
    <input id="choose" type="file" accept="image/*" hidden onChange={onChange} />
    <input id="capture" type="file" accept="image/*" capture="environment" hidden onChange={onChange} />
  </>
);
