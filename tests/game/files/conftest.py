"""Writers for the two formats that we only read, laid out as real files are."""

import gzip
import json
import struct
import zlib
from datetime import date

import pytest

from bgvision.game.files.writing import match_text
from bgvision.game.replay import state_after


def xg_record(kind, *fields):
    record = bytearray(2560)
    record[8] = kind
    for offset, layout, *values in fields:
        struct.pack_into(f"<{layout}", record, offset, *values)
    return bytes(record)


def xg_bytes(match, variation=0):
    comments = []

    def comment(text):
        if not text:
            return -1
        escaped = "".join(f"\\'{ord(c):02x}" if c in "\\{}" or ord(c) > 127 else c for c in text)
        comments.append(f"{{\\rtf1\\ansi\\ansicpg1252{{\\fonttbl{{\\f0 Tahoma;}}}}\1\2\\pard {escaped}\\par\1\2}}\r\n")
        return len(comments) - 1

    rules, tags = match.rules, dict(match.tags)
    texts = zip((880, 1138, 622), (*match.players, tags.get("Event", "")), strict=True)
    records = [
        xg_record(
            0,
            (92, "2i3?", rules.length or 99999, variation, rules.crawford, rules.jacoby, rules.beavers),
            (128, "d", (date(2026, 1, 6) - date(1899, 12, 30)).days + 0.5),
            (576, "2i", comment("".join(match.comments)), -1),
            (612, "i", rules.largest_cube_log),
            *((offset, "256s", text.encode("utf-16-le")) for offset, text in texts),
        )
    ]
    for game in match.games:
        records.append(xg_record(1, (12, "2i?", *game.score_before, game.start.crawford), (56, "2i", -1, -1)))
        for k, turn in enumerate(game.turns):
            state = turn.state
            cube, board = (state.cube.bit_length() - 1) * state.cube_owner, state.board.counts
            offers = [other for other in game.turns[k + 1 : k + 4] if other.state.offer][
                : 3 * (turn.action == "double")
            ]
            answers = [*(other.redoubled + (other.action == "take") for other in offers), -1, -1, -1][:3]
            if turn.action in ("play", "double"):
                head = (12, "6i26b", state.turn, turn.action == "double", *answers, cube, *board)
                records.append(xg_record(2, head, (292, "i", -1)))
            if turn.move:
                steps = [point - 1 for step in turn.move.steps for point in (step.source, step.target)]
                fields = (64, "12i", state.turn, *(steps + [-1] * 8)[:8], *turn.dice, cube)
                positions = (9, "52b", *board, *turn.move.result.counts)
                records.append(xg_record(3, positions, fields, (2524, "i", comment(turn.comment))))
        if game.winner is not None:
            records.append(xg_record(4, (24, "2i", 1 - 2 * game.winner, game.points)))
    streams = (b"".join(records), b"an index", "".join(comments).encode())
    return b"RGMH".ljust(8232, b"\0") + b"".join(map(zlib.compress, streams))


def smile(value):
    if isinstance(value, dict):
        return b"\xfa%b\xfb" % b"".join(bytes([0x7F + len(k)]) + k.encode() + smile(v) for k, v in value.items())
    if isinstance(value, list):
        return b"\xf8%b\xf9" % b"".join(map(smile, value))
    if isinstance(value, str) and value:
        text = value.encode()
        return bytes([len(text) + (0x3F if value.isascii() else 0x7E)]) + text
    if value is None or isinstance(value, bool | str):
        return {"": b"\x20", None: b"\x21", False: b"\x22", True: b"\x23"}[value]
    zigzag = 2 * value if value >= 0 else -2 * value - 1
    return bytes([0xC0 + zigzag]) if zigzag < 32 else bytes([0x24, zigzag >> 6, 0x80 | zigzag & 63])


def bgf_move(player, red, green=7, steps=(), comment=None):
    sources, targets = zip(*[*steps, *[(-1, -1)] * 4][:4], strict=True)
    move = {"player": 2 * player - 1, "red": red, "green": green, "from": list(sources), "to": list(targets)}
    return move | {"comment": comment}


def bgf_game(game):
    moves = []
    for turn in game.turns:
        if turn.move and turn.move.steps:
            steps = [(step.source, step.target) for step in turn.move.steps]
            moves.append(bgf_move(turn.player, *turn.dice, steps, turn.comment))
        elif turn.move:
            moves.append(bgf_move(turn.player, 5, steps=[turn.dice], comment=turn.comment))
        else:
            code = (
                1 if state_after(turn).offer and turn.action != "pass" else {"take": 2, "pass": 3}.get(turn.action, 9)
            )
            moves.append(bgf_move(turn.player, code))
    start, (green, red) = game.start, game.score_before
    return {
        "scoreGreen": green,
        "scoreRed": red,
        "isCrawford": start.crawford,
        "wonPoints": game.points,
        "initial": {
            "points": [*start.board.counts[24:0:-1], 0, 0, 0, 0],
            "cube": start.cube,
            "cubeOwner": -start.cube_owner,
        },
        "moves": [*moves, bgf_move(game.winner, 4)],
    }


def bgf_bytes(match, **changes):
    rules, tags = match.rules, dict(match.tags)
    document = {
        "matchlen": rules.length,
        **dict(zip(("nameGreen", "nameRed", "finalGreen", "finalRed"), (*match.players, *match.score), strict=True)),
        **{"useCrawford": rules.crawford, "useJacoby": rules.jacoby, "useBeaver": rules.beavers},
        **{"cubeLimit": 2**rules.largest_cube_log, "event": tags["Event"], "date": tags["EventDate"]},
        "comment": "".join(match.comments),
        "games": list(map(bgf_game, match.games)),
    }
    header = json.dumps({"format": "BGF", "version": "1.0", "compress": True, "useSmile": True})
    return f"{header}\n".encode() + gzip.compress(b":)\n\0" + smile(document | changes), mtime=0)


@pytest.fixture(scope="session")
def saved():
    """Gives a match's bytes in a named format."""

    def save(match, form, **changes):
        writer = {"xg": xg_bytes, "bgf": bgf_bytes}.get(form)
        return writer(match, **changes) if writer else match_text(match, form).encode()

    return save
