"""IDs among other text, and the Match ID's rarer fields."""

from urllib.parse import quote

import pytest

from bgvision.errors import BgvisionError
from bgvision.game.gnubg_id import to_gnubg_id
from bgvision.game.ids import find_ids, parse_id
from bgvision.game.xgid import to_xgid

XGID = "XGID=-b----E-C--AeD---bAdb---A-:0:0:1:52:2:1:0:11:10"
POSITION, MATCH = to_gnubg_id(parse_id(XGID)).split(":")
BARE = XGID.removeprefix("XGID=")
OPENGAMMON_START = "11ccccchhhjjjjj:66666888dddddoo"


@pytest.mark.parametrize(
    "text",
    [
        f"{XGID} # game 3",
        f"{XGID} 3 people got this wrong",
        f"Problem #12: {XGID}. What would you play?",
        f"I had this at 10:30:15, White to play 5-2:\n\n[code]{XGID}[/code]\nThoughts?",
        f"{XGID} # not 4HPwATDgc/ABMA:cIkFAAAAAAAE",
        f"17,{BARE},hard",
        f"<b>{XGID}</b>&nbsp;is it",
        f"https://example.org/board?xgid={quote(BARE)}&theme=2",
        f"https://example.org/p/{quote(quote(XGID))}/",
        f"https://example.org/?xgid={quote(XGID)}",
        f"https://example.org/#{XGID}",
        f"[{XGID}](https://example.org/#{quote(XGID)})",
        f'<a href="https://example.org/#{XGID}">{XGID[:-9]}...</a>',
        f"So then, {XGID}... what now?",
        XGID.replace("-", "\\-"),
        "See " + XGID.replace("---", "—").replace("--", "–"),
        "He wrote: " + XGID.replace(":11:", ":1\n1:"),
        f"{XGID} GNUBGID {POSITION}:{MATCH}",
        f"Position-ID: {POSITION}    Match-ID: {MATCH}",
        f"Here: **Position ID**: `{POSITION}`, and **Match ID**: `{MATCH}`!",
        f"Move 7 Position ID {POSITION} Match ID {MATCH}",
        f"Match ID: {MATCH}\nPosition ID: {POSITION}",
        f"GNU Backgammon  Position ID: {POSITION}\n  Match ID   : {MATCH}",
        f"try {POSITION}:{MATCH}, please",
        f"try {POSITION} {MATCH} please",
        f"https://example.org/?gnubgid={quote(f'{POSITION}:{MATCH}', safe='')}",
        f"https://example.org/?pos={quote(POSITION, safe='')}&m={MATCH}",
        f"https://example.org/?match_id={MATCH}&position_id={quote(POSITION, safe='')}",
    ],
)
def test_an_id_is_found_whole_among_other_text(text):
    assert to_xgid(parse_id(text)) == XGID


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"Look at {XGID[:-12]} now", "10 fields"),
        (f"Look at {XGID}:4 now", "10 fields"),
        (f"Look at {XGID[:-4]}... now", "cut short"),
        (f"Here is Position ID: {POSITION} Match ID: {MATCH[:-2]}", "Match ID"),
        (f"{XGID} or 4HPwATDgc/ABMA:cIkFAAAAAAAE", "2 different"),
        (f"{OPENGAMMON_START}:N0N:31", "cut short"),
        (f"{OPENGAMMON_START}:N0P::W:P:0:0:0", "over"),
        ("123:mno:N0N:31:W:R:0:0:0:0:3", "hypergammon"),
        ("11ccccchhhjjjjj:16666888dddddoo:N0N:31:W:R:0:0:0", "one point"),
        ("Congratulations, unquestionably overwhelming: 10:30:15 --------------------", "neither"),
        ("4HPwATDgc/ABMA:cATgAAAACAAE", "ended by a pass"),
    ],
)
def test_what_cannot_be_read_for_sure_is_refused_with_its_cause(text, words):
    with pytest.raises(BgvisionError, match=words):
        parse_id(text)


def test_each_labelled_position_gets_its_own_match_id():
    text = f"Position ID: 4HPwATDgc/ABMA\nand\nPosition ID: {POSITION}\nMatch ID: {MATCH}"
    assert [parse_id(found).match_length for found in find_ids(text)] == [0, 11]


@pytest.mark.parametrize(
    ("text", "offer", "resignation"),
    [
        ("9w4AALg3AAAAAA:cCEAAAAAAAAE", None, 1),
        ("4HPwATDgc/ABMA:QRkAAAAAAAAE", "B", 0),
        ("4HPwATDgc/ABMA:QhEAAAAAAAAE", "R", 0),
        ("4HPwATDgc/ABMA:UREAAAAAAAAE", "D", 0),
    ],
)
def test_a_match_id_keeps_what_is_on_offer(text, offer, resignation):
    state = parse_id(text)
    assert (state.offer, state.resignation, to_gnubg_id(state)) == (offer, resignation, text)


@pytest.mark.parametrize(
    ("text", "xgid"),
    [
        (f"OGID={OPENGAMMON_START}:N0N:31:B:R:0:0:0 # game 1", "-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"),
        ("see 01ccccchhhjjjjj:66666888dddddoo:B1N:52:W:R:3:1:7:9!", "-b----E-C---eE---c-e----AA:1:-1:-1:52:3:1:0:7:10"),
        (
            f"https://example.org/{quote(OPENGAMMON_START)}:W1O::W:D:0:2:5",
            "-b----E-C---eE---c-e----B-:1:1:1:D:0:2:0:5:10",
        ),
        (f"{OPENGAMMON_START}:N0N::B:C:4:2:5C", "-b----E-C---eE---c-e----B-:0:0:1:00:4:2:1:5:10"),
    ],
)
def test_an_opengammon_id_gives_its_whole_state(text, xgid):
    assert to_xgid(parse_id(text)) == f"XGID={xgid}"
