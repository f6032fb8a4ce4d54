/** IDs as people paste them. */
import { fromGnubgId } from "./gnubg-id";
import { type GameState, whyImpossible } from "./state";
import { badId, fromXgid } from "./xgid";

const WRAPPING = /^["'`<>()[\]‘’“”„«»,;.]+|["'`<>()[\]‘’“”„«»,;.]+$/g;
const GNUBG_ID = /^(?:position ?id[:=]?)?([^:]{14})(?:,?(?:match ?id[:=]?|:|)([^:]{12}))?$/i;

/** Without spaces, invisible marks, quotes, or the dashes that word processors substitute. */
function tidied(text: string): string {
  const dashed = text
    .normalize("NFKC")
    .replace(/[\u2010\u2011\u2212\u2013]/g, "-")
    .replaceAll("\u2014", "--");
  return dashed.replace(/[\s\p{Cf}]/gu, "").replace(WRAPPING, "");
}

function stateIn(pasted: string): GameState {
  const text = tidied(pasted);
  const prefix = /^(xgid|gnubgid|gnubackgammonid)[:=]*/i.exec(text);
  const body = text.slice(prefix?.[0].length).replace(WRAPPING, "");
  const parts = body.split(":");
  if (prefix?.[1].toLowerCase() === "xgid" || parts.length > 4 || /^[-a-z]*-[-a-z]{15}/i.test(body))
    return fromXgid(body);
  const found = GNUBG_ID.exec(body);
  if (found) return fromGnubgId(found[1], found[2]);
  if (parts.length === 2 && /^[A-Za-z0-9+/:]{16,}$/.test(body)) return fromGnubgId(parts[0], parts[1]);
  const example = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10 or 4HPwATDgc/ABMA:cIkFAAAAAAAE";
  throw new Error(`This is neither an XGID nor a gnubg ID; paste one such as ${example}.`);
}

/** An XGID or a gnubg `PositionID:MatchID`. Throws an `Error` with a sentence for the user. */
export function parseId(text: string): GameState {
  const state = stateIn(text);
  const problem = whyImpossible(state);
  if (problem) throw badId(`That state is impossible, because ${problem}`);
  return state;
}
