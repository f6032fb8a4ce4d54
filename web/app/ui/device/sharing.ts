/** Getting text out of the app. */
import { announce, complain } from "../store";

/** Plain HTTP has no clipboard API. */
function copyBySelecting(text: string): void {
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "unseen" });
  document.body.append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  if (!copied) throw new Error();
}

export async function copy(text: string): Promise<void> {
  try {
    if (navigator.clipboard) await navigator.clipboard.writeText(text);
    else copyBySelecting(text);
    announce("Copied.");
  } catch {
    complain("The browser would not copy it; select the text and copy it by hand.");
  }
}

export function saveText(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
