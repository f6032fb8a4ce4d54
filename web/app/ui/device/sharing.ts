/** Getting text and files out of the app. */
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

/** To the phone's share sheet, or where that cannot take it, to the downloads. */
export async function shareFile(name: string, content: Blob): Promise<void> {
  const files = [new File([content], name, { type: content.type })];
  try {
    if (navigator.maxTouchPoints && navigator.canShare?.({ files })) return await navigator.share({ files });
  } catch (error) {
    if ((error as Error).name === "AbortError") return;
  }
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name }).click();
}
