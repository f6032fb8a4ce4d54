import { useState } from "preact/hooks";
import { canReadClipboard, openClipboard, openText } from "../device/files";
import { Frame } from "../parts/Frame";

export function Paste() {
  const [text, setText] = useState("");
  const [problem, setProblem] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    try {
      openText(text);
    } catch (error) {
      setProblem((error as Error).message);
    }
  };
  return (
    <Frame title="Paste a picture, an ID or a match" kind="page">
      {canReadClipboard && (
        <button type="button" class="primary" onClick={openClipboard}>
          Paste from the clipboard
        </button>
      )}
      <form onSubmit={submit}>
        <label for="pasted">
          An XGID or a GNU Backgammon ID, alone or among other text, or the text of a match file
        </label>
        <textarea
          id="pasted"
          rows={3}
          value={text}
          autocapitalize="off"
          autocomplete="off"
          spellcheck={false}
          onInput={(event) => setText(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Enter" && !event.shiftKey && submit(event)}
        />
        <p class="refusal" role="alert">
          {problem}
        </p>
        <button type="submit">Open</button>
      </form>
    </Frame>
  );
}
