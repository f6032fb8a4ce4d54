import { open } from "../../actions";
import { assumptionsOf } from "../../model/doubts";
import type { View } from "./view";

/** What the advice takes for granted, because the photo does not show it. */
export function Assumed({ view: { entry } }: { view: View }) {
  const assumed = assumptionsOf(entry);
  if (!assumed.length) return null;
  const [{ topic, cure }] = assumed;
  return (
    <div id="assumed">
      <p>Assumed: {assumed.map(({ text }) => text).join(" and ")}.</p>
      <button type="button" onClick={() => open(topic)}>
        {cure}
      </button>
    </div>
  );
}
