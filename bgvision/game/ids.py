"""IDs as people paste them: alone, among other words, or in an address."""

import html
import re
import unicodedata
from contextlib import suppress
from urllib.parse import unquote

from bgvision.errors import BgvisionError
from bgvision.game.gnubg_id import from_gnubg_id, to_gnubg_id
from bgvision.game.opengammon_id import from_opengammon_id
from bgvision.game.state import GameState
from bgvision.game.xgid import from_xgid

QUOTES = "\"'`<>()[]\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb"
HYPHENS = str.maketrans(dict.fromkeys("\u2010\u2011\u2212", "-"))
TYPESET_DASHES = (str.maketrans({"\u2013": "-", "\u2014": "--"}), str.maketrans({"\u2013": "--", "\u2014": "---"}))
"""What word processors put in place of hyphens, and what blogs do."""
BOARD_LENGTH = 26

B64 = "[A-Za-z0-9+/]"
POSITION = f"{B64}{{13}}[AQgw]"
"""The last letter has only two bits to hold, which tells a Position ID from most words."""
GNUBG_ID = re.compile(
    rf"(?i:position[-_]?id[:=]?)?({POSITION})(?:,?(?:(?i:match[-_]?id)[:=]?|:|)([^:]{{12}}))?",
)
OPENGAMMON_ID = r"(?<![0-9a-z])[0-9a-p]{0,15}:[0-9a-p]{0,15}:[A-Z?][0-9]{1,2}[A-Z](?::[0-9A-Za-z]{0,6}){0,9}"
BOARD = "[-a-zA-Z\u2013\u2014]"
FIELD = r"(?:\r?\n[0-9]*)? ?:\s{0,2}(?:-?[0-9]+|[DBRdbr]\b)"
"""One of an XGID's fields after the board, which a mail may have wrapped."""
FILLER = rf"[\s*_{re.escape(QUOTES)}]{{0,20}}"
LABELLED = rf"[-_ ]?id{FILLER}(?:[:=]{FILLER}({B64}+)|(?<!id)({B64}{{11,16}})(?!{B64}))"
POSITION_LABEL = re.compile(rf"\bpos(?:ition)?{LABELLED}", re.IGNORECASE)
MATCH_LABEL = re.compile(rf"\bmatch{LABELLED}", re.IGNORECASE)
SHORTENED = re.compile(r"(?::-?[0-9]+){2}:?\.\.\.\W*$")
LAST_FIELDS = rf"(?:{FIELD})?(?::[0-9]+)*(?::?\.\.\.)?"
PREFIXED_XGID = rf"(?i:xgid ?[=:] ?)(?=[a-zA-Z]{{0,26}}[-\u2013\u2014]){BOARD}{{8,40}}(?:{FIELD}){{0,8}}{LAST_FIELDS}"
BARE_XGID = f"(?<!{BOARD}){BOARD}{{12,40}}(?:{FIELD}){{4,8}}{LAST_FIELDS}"
PAIR = rf"(?P<position>{POSITION})(?P<between>:|[\s,;|]{{1,20}}|&\w{{1,12}}=)(?P<match>{B64}{{12}})"
CANDIDATE = re.compile(
    f"(?P<xgid>{PREFIXED_XGID}|{BARE_XGID})"
    f"|(?P<opengammon>{OPENGAMMON_ID})"
    f"|(?<![A-Za-z0-9+]){PAIR}(?![A-Za-z0-9+])"
    f"|(?i:gnubg ?id){FILLER}[:=]?{FILLER}(?P<gnubg>{B64}{{8,20}}:{B64}*)"
)


def _visible(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).translate(HYPHENS)
    return text if text.isascii() else "".join(c for c in text if unicodedata.category(c) != "Cf")


def _unescaped(text: str) -> str:
    """An address may be escaped twice, and forums add entities and backslashes."""
    text = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), unquote(unquote(text)))
    return _visible(re.sub(r"\\(?=[-:+/=])", "", text))


def _from_typeset_xgid(body: str) -> GameState:
    forms = [body.translate(dashes) for dashes in TYPESET_DASHES]
    return from_xgid(next((form for form in forms if form.find(":") == BOARD_LENGTH), forms[0]))


def _whole_id(text: str) -> GameState:
    """The text is one ID and nothing else, though it may be broken by spaces."""
    text = "".join(_visible(text).split())
    if SHORTENED.search(text) and not re.search(r"(:[^:]+){8}:10\.", text):
        raise BgvisionError("bad_id", "The XGID is cut short, as the text of a link may be; copy the link's address.")
    text = text.strip(QUOTES + ",;.")
    if opengammon := re.fullmatch(f"(?i:ogid[:=])?({OPENGAMMON_ID})", text):
        return from_opengammon_id(opengammon[1])
    prefix = re.match(r"(xgid|gnubgid|gnubackgammonid)[:=]*", text, re.IGNORECASE)
    body = text[prefix.end() if prefix else 0 :].strip(QUOTES)
    looks_like_xgid = re.match(rf"{BOARD}{{0,40}}(:[-0-9]{{1,2}}){{3}}|[a-zA-Z]{{0,26}}-{BOARD}{{15}}", body)
    if (prefix and prefix[1].lower() == "xgid") or looks_like_xgid:
        return _from_typeset_xgid(body)
    if found := GNUBG_ID.fullmatch(body):
        return from_gnubg_id(found[1], found[2])
    if re.fullmatch(f"{B64}*:{B64}*", body) and (prefix or len(body) > 15):
        return from_gnubg_id(*body.split(":"))
    if prefix and re.fullmatch(f"{B64}+", body):
        return from_gnubg_id(body, None)
    example = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10 or 4HPwATDgc/ABMA:cIkFAAAAAAAE"
    raise BgvisionError("bad_id", f"This holds neither an XGID nor a gnubg ID; paste one such as {example}.")


def is_id(text: str) -> bool:
    with suppress(BgvisionError):
        return bool(_whole_id(text))
    return False


def _labelled_ids(text: str, found: dict[int, str]) -> dict[int, str]:
    """Each labelled Position ID that `found` lacks, joined to its Match ID. They may come in either order."""
    positions, matches = list(POSITION_LABEL.finditer(text)), list(MATCH_LABEL.finditer(text))
    matches = [match for match in matches if not (match[1] or match[2]).isdigit()]  # A site's number for a match.
    match_first = bool(positions and len(matches) >= len(positions) and matches[0].start() < positions[0].start())
    starts = [0, *(position.start() for position in positions), len(text)]
    ids = {}
    for k, position in enumerate(positions, 0 if match_first else 1):
        start, code = position.start(position.lastindex or 0), position[1] or position[2]
        if start not in found and (len(code) > 10 and not code.isdigit()):
            partner = next((match for match in matches if starts[k] <= match.start() < starts[k + 1]), None)
            unlabelled = re.compile(f":({B64}+)").match(text, position.end())
            match_code = unlabelled[1] if unlabelled else partner and (partner[1] or partner[2])
            ids[start] = f"{code}:{match_code}" if match_code else f"GNUBGID {code}"
    return ids


def _is_link_text(written: str, ids: list[str]) -> bool:
    """A forum shortens the text of a link whose address holds the whole ID."""
    return written.endswith("...") and any(other != written and other.startswith(written[:-3]) for other in ids)


def find_ids(text: str) -> list[str]:
    """Whatever in the text is meant as an ID, even a broken one: in order, and each once."""
    text, found = _unescaped(text), {}
    for candidate in CANDIDATE.finditer(text):
        kind = "position" if candidate["position"] else candidate.lastgroup or 0
        written = f"{candidate['position']}:{candidate['match']}" if kind == "position" else candidate[kind]
        if candidate["between"] in (None, ":") or is_id(written):
            found[candidate.start(kind)] = "".join(written.split())
    ids = found | _labelled_ids(text, found)
    unique = list(dict.fromkeys(ids[start] for start in sorted(ids)))
    return [written for written in unique if not _is_link_text(written, unique)]


def parse_id(text: str) -> GameState:
    """The one XGID, gnubg ID or OpenGammon ID that the text holds. What follows `#` counts only if it must."""
    bare = re.split(r"\s#", text.strip(), maxsplit=1)[0] if "\n" not in text.strip() else text
    try:
        return _whole_id(bare)
    except BgvisionError:
        found = find_ids(bare) or find_ids(text)
        if not found:
            return _whole_id(_unescaped(bare))
    states = [_whole_id(written) for written in found]
    if len({to_gnubg_id(state) for state in states}) > 1:
        raise BgvisionError(
            "bad_id", f"This holds {len(states)} different IDs; give them one at a time, or one a line."
        )
    return states[0]
