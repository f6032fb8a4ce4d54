import { useState } from "preact/hooks";
import { openPasted } from "../actions";
import { canReadClipboard, openClipboard } from "../device/files";
import { Frame } from "../parts/Frame";

export function Paste() {
  const [text, setText] = useState("");
  const [problem, setProblem] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    try {
      openPasted(text);
    } catch (error) {
      setProblem((error as Error).message);
    }
  };
  return (
    <Frame title="Paste a picture or an ID" kind="page">
      {canReadClipboard && (
        <button type="button" class="primary" onClick={openClipboard}>
          Paste from the clipboard
        </button>
      )}
      <form onSubmit={submit}>
        <label for="pasted">An XGID or a GNU Backgammon ID, alone or with the text around it</label>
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
