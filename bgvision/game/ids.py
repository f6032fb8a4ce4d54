"""IDs as people paste them."""

import re
import unicodedata

from bgvision.errors import BgvisionError
from bgvision.game.gnubg_id import from_gnubg_id
from bgvision.game.state import GameState
from bgvision.game.xgid import from_xgid

QUOTES = "\"'`<>()[]\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb"
DASHES = str.maketrans({"\u2010": "-", "\u2011": "-", "\u2212": "-", "\u2013": "-", "\u2014": "--"})
GNUBG_ID = re.compile(r"(?:position ?id[:=]?)?([^:]{14})(?:,?(?:match ?id[:=]?|:|)([^:]{12}))?", re.IGNORECASE)


def tidied(text: str) -> str:
    """Without spaces, invisible marks, quotes, or the dashes that word processors substitute."""
    text = unicodedata.normalize("NFKC", text).translate(DASHES)
    visible = "".join(c for c in text if not c.isspace() and unicodedata.category(c) != "Cf")
    return visible.strip(QUOTES + ",;.")


def parse_id(text: str) -> GameState:
    """An XGID or a gnubg `PositionID:MatchID`, with or without its prefix."""
    text = tidied(text)
    prefix = re.match(r"(xgid|gnubgid|gnubackgammonid)[:=]*", text, re.IGNORECASE)
    body = text[prefix.end() if prefix else 0 :].strip(QUOTES)
    if (prefix and prefix[1].lower() == "xgid") or body.count(":") > 3 or re.match(r"[-a-zA-Z]*-[-a-zA-Z]{15}", body):
        return from_xgid(body)
    if found := GNUBG_ID.fullmatch(body):
        return from_gnubg_id(found[1], found[2])
    if body.count(":") == 1 and re.fullmatch(r"[A-Za-z0-9+/:]{16,}", body):
        return from_gnubg_id(*body.split(":"))
    example = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10 or 4HPwATDgc/ABMA:cIkFAAAAAAAE"
    raise BgvisionError("bad_id", f"This is neither an XGID nor a gnubg ID; paste one such as {example}.")
