import { toXgid } from "bgvision-kit";
import { useState } from "preact/hooks";
import { openId } from "../actions";
import { Frame } from "../parts/Frame";
import { OPENING } from "./Welcome";

export function Paste() {
  const [text, setText] = useState("");
  const [problem, setProblem] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    try {
      openId(text);
    } catch (error) {
      setProblem((error as Error).message);
    }
  };
  return (
    <Frame title="Paste an ID" kind="page">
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
        <button type="submit" class="primary">
          Open
        </button>
      </form>
      <button type="button" onClick={() => openId(toXgid({ ...OPENING, dice: null }))}>
        Set up a position by hand
      </button>
    </Frame>
  );
}
