import { useState } from "preact/hooks";

/** A button for what cannot be undone. The safe answer takes its place, so that a stray repeat is harmless. */
export function Confirmed({ label, question, onYes }: { label: string; question: string; onYes: () => void }) {
  const [asking, setAsking] = useState(false);
  return (
    <div class="confirmed">
      <button type="button" onClick={() => setAsking(!asking)}>
        {asking ? "Keep" : label}
      </button>
      {asking && (
        <button type="button" class="danger" onClick={onYes}>
          {question}
        </button>
      )}
    </div>
  );
}
