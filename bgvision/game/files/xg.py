"""Read eXtreme Gammon's `.xg` and `.xgp`.

gammonview decodes the records. Its own conversion to a match needs an analysed file and drops set-up positions, beavers
and comments, so the records are replayed here, with the few fields that it skips.
"""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial
from typing import Any

from bgvision.game.files.draft import Draft, GameDraft
from bgvision.game.files.header import Tags, switch
from bgvision.game.files.limits import MB, damaged, inflated
from bgvision.game.files.scribe import GameRead, Score, Scribe
from bgvision.game.match import SEATS
from bgvision.game.moves import Step, position_after
from bgvision.game.position import BAR, OFF, Position
from bgvision.game.state import LARGEST_CUBE_LOG, GameState

MAGIC, KIND = b"RGMH", ".xg file"
HEADER_SIZE, THUMBNAIL_SIZE_AT, RECORD_SIZE = 8232, 20, 2560
LARGEST_CONTENTS = 32 * MB
"""About 6,500 turns."""
MONEY = 99999
VARIATIONS = ("Backgammon", "Nackgammon", "Hypergammon", "Longgammon")
FIRST_DAY, LAST_DAY = date(1899, 12, 30), 100_000
MORE_FIELDS = {
    "header_match": {"variation": (96, "i"), "comments": (576, "2i"), "round": (1654, "258s")},
    "header_game": {"comments": (56, "2i")},
    "cube": {"answers": (20, "3i"), "board": (36, "26b"), "comments": (292, "i")},
    "move": {"steps": (68, "8i"), "comments": (2524, "i")},
}
"""Offsets and layouts, from XG's description of its format."""
PASS, TAKE, REDOUBLE = range(3)
CUBE_PROBLEM = -1


@dataclass(frozen=True)
class Record:
    kind: str
    fields: dict[str, Any]
    comments: list[str]


def _comments(archive: bytes) -> list[str]:
    """They are a later stream of the archive: RTF, one a line."""
    from striprtf.striprtf import rtf_to_text

    for _ in range(3):
        if not archive.startswith(b"\x78"):
            break
        contents, archive = inflated(archive, LARGEST_CONTENTS, KIND)
        if contents.startswith(b"{\\rtf"):
            lines = contents[:MB].decode("latin-1").split("\r\n")
            return [rtf_to_text(line.replace("\1\2", "\r\n"), errors="replace").strip("\0\r\n\t ") for line in lines]
    return []


def _records(data: bytes) -> Iterator[Record]:
    from gvformat.xg import read_xg

    (thumbnail_size,) = struct.unpack_from("<I", data, THUMBNAIL_SIZE_AT)
    contents, rest = inflated(data[HEADER_SIZE + thumbnail_size :], LARGEST_CONTENTS, KIND)
    comments: list[str] | None = None
    for at in range(0, len(contents) - RECORD_SIZE + 1, RECORD_SIZE):
        chunk = contents[at : at + RECORD_SIZE]
        for kind, fields in read_xg(MAGIC.ljust(HEADER_SIZE, b"\0") + chunk):
            for name, (offset, layout) in MORE_FIELDS.get(kind, {}).items():
                fields[name] = struct.unpack_from(f"<{layout}", chunk, offset)
            fields.pop("candidates", None)
            if (kind == "header_match") != (at == 0):
                raise damaged(KIND)
            places = [place for place in fields.get("comments", ()) if place >= 0]
            if places and comments is None:
                comments = _comments(rest)
            yield Record(kind, fields, [comments[k] for k in places if comments and k < len(comments) and comments[k]])


def _player(seat: int) -> int:
    return int(seat < 0)


def _follow(scribe: Scribe, counts: list[int], cube: int, player: int) -> None:
    """Each record has the board from player 0's side, and the cube's power of 2, negative when player 1 owns it."""
    scribe.settle_beaver()
    board, state, owner = Position(tuple(counts)), scribe.state, (cube > 0) - (cube < 0)
    value = 2 ** min(abs(cube), LARGEST_CUBE_LOG + 1)
    if (board, value, owner) != (state.board, state.cube, state.cube_owner):
        scribe.go_on()
        scribe.jump(board=board, cube=value, cube_owner=owner)
    scribe.seat(player)


def _cube(scribe: Scribe, fields: dict[str, Any]) -> None:
    player = _player(fields["actif"])
    if fields["doubled"] == 1 or (not scribe.turns and any(fields["board"])):
        _follow(scribe, fields["board"], fields["cube_b"], player)
    if fields["doubled"] == 1:
        scribe.double()
        for answer in fields["answers"]:
            if scribe.state.offer and scribe.winner is None and answer in (TAKE, REDOUBLE):
                scribe.take(redoubled=answer == REDOUBLE)
            elif scribe.state.offer and scribe.winner is None and answer == PASS:
                scribe.drop()


def _move(scribe: Scribe, fields: dict[str, Any]) -> None:
    """The position after it is from the mover's side. It is blank if the roll was not played."""
    high, low = fields["dice"]
    if not (1 <= high <= 6 and 1 <= low <= 6) or scribe.winner is not None:
        return
    _follow(scribe, fields["pos_before"], fields["cube_a"], _player(fields["actifp"]))
    before, after, steps = scribe.state.position, Position(tuple(fields["pos_after"])), []
    for source, target in zip(fields["steps"][::2], fields["steps"][1::2], strict=True):
        if not (0 <= source < BAR and target < BAR - 1) or source == target:
            break
        steps.append(Step(source + 1, max(target + 1, OFF), False))
    blank = not after.flipped().rearmost
    if blank and not steps:
        scribe.hold((high, low))
    elif blank or position_after(before, tuple(steps)) == after:
        scribe.roll((high, low), tuple(steps))
    else:
        scribe.roll_to((high, low), after)


def _read_game(records: list[Record], start: GameState, checkers: int, next_score: Score | None) -> GameRead:
    footer = next((record.fields for record in records if record.kind == "footer_game"), None)
    with Scribe(start, checkers) as scribe:
        waiting, cube_problem = list[str](), False
        for record in records[1:]:
            first = len(scribe.turns)
            if record.kind == "cube" and scribe.winner is None:
                _cube(scribe, record.fields)
                cube_problem = record.fields["doubled"] == CUBE_PROBLEM and not scribe.turns and not footer
            elif record.kind == "move" and not cube_problem:
                _move(scribe, record.fields)
            # A comment on not doubling goes with the play.
            waiting += record.comments
            if len(scribe.turns) > first:
                scribe.remark(" ".join(waiting), first)
                waiting = []
        scribe.comments += waiting
    winner = SEATS.index(footer["winner"]) if footer and footer["winner"] in SEATS else None
    return scribe.finish(winner, footer["points"] if footer else 0, next_score)


def _tags(fields: dict[str, Any]) -> Tags:
    (variation,), (written_round,), limit = fields["variation"], fields["round"], fields["cube_limit_code"]
    day = FIRST_DAY + timedelta(int(fields["date"])) if 1 <= fields["date"] < LAST_DAY else None
    return [
        ("Site", fields["location"]),
        ("Event", fields["event"]),
        ("Round", written_round.decode("utf-16-le", "replace").partition("\0")[0]),
        ("EventDate", f"{day:%Y.%m.%d}" if day else ""),
        ("Variation", VARIATIONS[variation] if 0 <= variation < len(VARIATIONS) else "an unknown variant"),
        switch("Crawford", fields["crawford"]),
        switch("Jacoby", fields["jacoby"]),
        switch("Beaver", fields["beaver"]),
        ("CubeLimit", str(2**limit) if 0 < limit <= LARGEST_CUBE_LOG else ""),
    ]


def _joined(text: str) -> str:
    """gammonview leaves the two halves of a UTF-16 character apart."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def xg_draft(data: bytes) -> Draft:
    records = list(_records(data)) if len(data) > HEADER_SIZE else []
    starts = [k for k, record in enumerate(records) if record.kind == "header_game"]
    if not starts or records[0].kind != "header_match":
        raise damaged(KIND)
    games = []
    for start, stop in zip(starts, [*starts[1:], len(records)], strict=True):
        fields = records[start].fields
        read = partial(_read_game, records[start:stop])
        games.append(GameDraft((fields["score1"], fields["score2"]), fields["is_crawford"], read))
    header = records[0].fields
    comments = [line for k in (0, *starts) for comment in records[k].comments for line in comment.splitlines() if line]
    return Draft(
        (_joined(header["player1"]), _joined(header["player2"])),
        0 if header["match_length"] == MONEY else header["match_length"],
        [(name, _joined(value)) for name, value in _tags(header)],
        comments,
        games,
    )
