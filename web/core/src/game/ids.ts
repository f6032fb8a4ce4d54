/** IDs as people paste them: alone, among other words, or in an address. It follows Python's `game/ids.py`. */
import { fromGnubgId } from "./gnubg-id";
import { type GameState, whyImpossible } from "./state";
import { badId, fromXgid, xgidOf } from "./xgid";

const r = String.raw;
const anyCase = (word: string) => word.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);

const QUOTES = r`"'\x60<>()[\]\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb`;
const ENTITIES: Record<string, string> = { amp: "&", nbsp: " ", quot: '"', lt: "<", gt: ">", ndash: "–", mdash: "—" };
const BOARD_LENGTH = 26;

const B64 = "[A-Za-z0-9+/]";
/** The last letter has only two bits to hold, which tells a Position ID from most words. */
const POSITION = `${B64}{13}[AQgw]`;
const label = (word: string) => `${anyCase(word)}[-_]?${anyCase("id")}[:=]?`;
const GNUBG_ID = new RegExp(`^(?:${label("position")})?(${POSITION})(?:,?(?:${label("match")}|:|)([^:]{12}))?$`);
const OPENGAMMON_ID = "(?<![0-9a-z])[0-9a-p]{0,15}:[0-9a-p]{0,15}:[A-Z][0-9]{1,2}[A-Z](?::[0-9A-Za-z]{0,6}){0,9}";
const BOARD = "[-a-zA-Z–—]";
/** One of an XGID's fields after the board, which a mail may have wrapped. */
const FIELD = r`(?:\r?\n[0-9]*)? ?:\s{0,2}(?:-?[0-9]+|[DBRdbr]\b)`;
const FILLER = r`[\s*_${QUOTES}]{0,20}`;
const LABELLED = `[-_ ]?id${FILLER}(?:[:=]${FILLER}(${B64}+)|(?<!id)(${B64}{11,16})(?!${B64}))`;
const POSITION_LABEL = new RegExp(r`\bpos(?:ition)?${LABELLED}`, "gi");
const MATCH_LABEL = new RegExp(r`\bmatch${LABELLED}`, "gi");
const LAST_FIELDS = `(?:${FIELD})?(?::[0-9]+)*`;
const PREFIXED_XGID = `${anyCase("xgid")} ?[=:] ?(?=[a-zA-Z]{0,26}[-–—])${BOARD}{8,40}(?:${FIELD}){0,8}${LAST_FIELDS}`;
const BARE_XGID = `(?<!${BOARD})${BOARD}{12,40}(?:${FIELD}){4,8}${LAST_FIELDS}`;
const PAIR = r`(?<position>${POSITION})(?<between>:|[\s,;|]{1,20}|&\w{1,12}=)(?<match>${B64}{12})`;
const CANDIDATE = new RegExp(
  [
    PREFIXED_XGID,
    BARE_XGID,
    OPENGAMMON_ID,
    `(?<![A-Za-z0-9+])${PAIR}(?![A-Za-z0-9+])`,
    `${anyCase("gnubg ?id")}${FILLER}[:=]?${FILLER}(?<gnubg>${B64}{8,20}:${B64}*)`,
  ].join("|"),
  "g",
);

const stripped = (text: string, marks: string) => text.replace(new RegExp(`^[${marks}]+|[${marks}]+$`, "g"), "");
const visible = (text: string) =>
  text
    .normalize("NFKC")
    .replace(/[\u2010\u2011\u2212]/g, "-")
    .replace(/\p{Cf}/gu, "");

/** An address may be escaped twice, and forums add entities and backslashes. */
function unescaped(text: string): string {
  const unquoted = (part: string) =>
    part.replace(/(%[0-9a-f]{2})+/gi, (run) => new URLSearchParams(`_=${run}`).get("_") ?? run);
  const plain = unquoted(unquoted(text)).replace(/&(#?)(\w+);/g, (entity, numbered, name) =>
    numbered ? String.fromCharCode(+`0${name}`) : (ENTITIES[name] ?? entity),
  );
  return visible(plain.replace(/\\(?=[-:+/=])/g, ""));
}

/** Word processors put dashes in place of hyphens in one way, and blogs in another. */
function fromTypesetXgid(body: string): GameState {
  const forms = ["-", "--"].map((en) => body.replaceAll("–", en).replaceAll("—", `${en}-`));
  return fromXgid(forms.find((form) => form.indexOf(":") === BOARD_LENGTH) ?? forms[0]);
}

function uncheckedId(written: string): GameState {
  const text = stripped(visible(written).replace(/\s/g, ""), `${QUOTES},;.`);
  if (new RegExp(OPENGAMMON_ID).test(text))
    throw new Error(
      "This is an OpenGammon ID, which only `bgvision hint` reads; copy the position as an XGID or a gnubg ID.",
    );
  const prefix = /^(xgid|gnubgid|gnubackgammonid)[:=]*/i.exec(text);
  const body = stripped(text.slice(prefix?.[0].length), QUOTES);
  const looksLikeXgid = new RegExp(`^(${BOARD}{0,40}(:[-0-9]{1,2}){3}|[a-zA-Z]{0,26}-${BOARD}{15})`).test(body);
  if (prefix?.[1].toLowerCase() === "xgid" || looksLikeXgid) return fromTypesetXgid(body);
  const [, position, match] = GNUBG_ID.exec(body) ?? new RegExp(`^(${B64}*)(?::(${B64}*))?$`).exec(body) ?? [];
  if (GNUBG_ID.test(body) || (prefix && (position || match)) || (match !== undefined && body.length > 15))
    return fromGnubgId(position, match);
  const example = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10 or 4HPwATDgc/ABMA:cIkFAAAAAAAE";
  throw new Error(`This holds neither an XGID nor a gnubg ID; paste one such as ${example}.`);
}

/** The text is one ID and nothing else, though it may be broken by spaces. */
function wholeId(text: string): GameState {
  const state = uncheckedId(text);
  const problem = whyImpossible(state);
  if (problem) throw badId(`That state is impossible, because ${problem}`);
  return state;
}

function isId(text: string): boolean {
  try {
    return Boolean(wholeId(text));
  } catch {
    return false;
  }
}

/** Each labelled Position ID that `found` lacks, joined to its Match ID. They may come in either order. */
function labelledIds(text: string, found: string[]): string[] {
  const codeOf = (labelled: RegExpExecArray) => labelled[1] ?? labelled[2];
  const isNumber = (code: string) => /^\d+$/.test(code);
  const positions = [...text.matchAll(POSITION_LABEL)];
  const matches = [...text.matchAll(MATCH_LABEL)].filter((match) => !isNumber(codeOf(match)));
  const matchFirst =
    positions.length > 0 && matches.length >= positions.length && matches[0].index < positions[0].index;
  const starts = [0, ...positions.map(({ index }) => index), text.length].slice(matchFirst ? 0 : 1);
  return positions.flatMap((position, k) => {
    const code = codeOf(position);
    if (code.length <= 10 || isNumber(code) || found.some((id) => id.startsWith(`${code}:`))) return [];
    const partner = matches.find(({ index }) => starts[k] <= index && index < starts[k + 1]);
    const unlabelled = new RegExp(`^:(${B64}+)`).exec(text.slice(position.index + position[0].length));
    const matchCode = unlabelled?.[1] ?? (partner && codeOf(partner));
    return matchCode ? `${code}:${matchCode}` : `GNUBGID ${code}`;
  });
}

/** Whatever in the text is meant as an ID, even a broken one. */
function findIds(pasted: string): string[] {
  const text = unescaped(pasted);
  const found = [...text.matchAll(CANDIDATE)].flatMap(({ 0: whole, groups = {} }) => {
    const written = groups.position ? `${groups.position}:${groups.match}` : (groups.gnubg ?? whole);
    return (groups.between ?? ":") === ":" || isId(written) ? written : [];
  });
  return [...found, ...labelledIds(text, found)];
}

/** The one XGID or gnubg `PositionID:MatchID` that the text holds. Throws an `Error` with a sentence for the user. */
export function parseId(text: string): GameState {
  const bare = text.trim().includes("\n") ? text : text.trim().split(/\s#/)[0];
  if (isId(bare)) return wholeId(bare);
  const found = [bare, text].map(findIds).find((ids) => ids.length) ?? [unescaped(bare)];
  const states = found.map(wholeId);
  // A gnubg ID has no room for the rest, and programs give both IDs of one position.
  const essence = (state: GameState) =>
    xgidOf({
      ...state,
      dice: state.dice && [Math.max(...state.dice), Math.min(...state.dice)],
      beavers: false,
      largestCubeLog: 0,
    });
  const different = new Set(states.map(essence)).size;
  if (different > 1) throw new Error(`This holds ${different} different IDs; give them one at a time.`);
  return states[0];
}
