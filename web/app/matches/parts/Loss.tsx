import type { Mark } from "../model/view";

const SIGNS: Record<Mark, string> = { doubtful: "?!", bad: "?", "very bad": "??" };

export const markClass = (mark: Mark): string => mark.replace(" ", "-");

/** Its sign tells the marks apart where their colours do not. */
export const Loss = ({ of: { loss, mark } }: { of: { loss: number; mark: Mark | null } }) => (
  <span class={`loss ${mark ? markClass(mark) : ""}`}>
    {mark && <span aria-hidden="true">{SIGNS[mark]} </span>}
    {mark ? <span class="unseen">{mark}, loses </span> : "loses "}
    {loss.toFixed(3)}
  </span>
);
