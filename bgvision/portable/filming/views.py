"""A film's match as the app draws it: `web/app/record/worker/protocol.ts` has the same shapes."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from bgvision.errors import BgvisionError
from bgvision.film.decoding.moment import Moment
from bgvision.film.decoding.writing.record import Record, Stakes
from bgvision.game.match import Rules, Turn
from bgvision.game.notation import parse_steps
from bgvision.game.replay import state_after
from bgvision.game.xgid import to_xgid
from bgvision.reviewing.summary import announced_score

Json = dict[str, Any]
NOTE = re.compile(r".* (light|dark) (?:([1-6])([1-6]) )?(.+)")


def stakes_of(match: Json) -> Stakes:
    """From a match's record, of whose games only the first one's score counts."""
    (light, dark), first = match["players"], match["games"][0]
    won, lost = first.get("score", (0, 0))
    return Stakes((light, dark), Rules(**match["rules"]), (won, lost), first.get("crawford"))


def _alternative(line: str) -> Json:
    found = NOTE.fullmatch(line)
    assert found
    choice: Json = {"line": line, "player": int(found[1] == "dark"), "text": found[4]}
    if found[2]:
        choice |= {"dice": [int(found[2]), int(found[3])], "steps": []}
        with suppress(BgvisionError):
            choice["steps"] = [[step.source, step.target] for step in parse_steps(found[4])]
    return choice


def _quarter_turns(moment: Moment) -> int:
    """Clockwise, to make the picture's bar run down as the diagram's does."""
    across, down = moment.halves[0, 2] - moment.halves[0, 1]
    return round(float(np.arctan2(across, down)) / (np.pi / 2)) % 4


def _filmed(entry: Json, place: Json, moments: Sequence[Moment]) -> Json:
    before, after = place["before"], place["after"]
    stills = {"before": before, "after": after}
    if doubt := entry.get("doubt"):
        # The alternatives are buttons here, and there are no flags.
        entry = entry | {"doubt": doubt.partition(" It may be ")[0].replace("--light-home ", "the ")}
        clearest = max(range(after, before, -1), key=lambda k: moments[k].dice[:, 3].sum(), default=after)
        stills |= {"dice": clearest} if clearest != after else {}
    film = {"when": place["when"], "line": place["line"], "stills": stills, "doubted": bool(doubt)}
    film["quarterTurns"] = max(_quarter_turns(moments[k]) for k in (before, after))
    return entry | {"film": film | {"alternatives": list(map(_alternative, place["alternatives"]))}}


def filmed_match(record: Json, moments: Sequence[Moment]) -> Json:
    """The match of a `record_json`, with each turn's place in the film kept in the turn, where edits carry it along."""
    games = []
    for number, (game, places) in enumerate(zip(record["match"]["games"], record["places"], strict=True)):
        entries = [_filmed(entry, place, moments) for entry, place in zip(game["entries"], places, strict=True)]
        film = {"number": number, "turns": len(entries), "lightHome": record["light_homes"][number]}
        games.append(game | {"entries": entries, "film": film})
    return dict(record["match"], games=games)


def _last_turn(turn: Turn) -> Json:
    said = {"player": turn.player, "action": turn.action, "dice": turn.dice, "notation": turn.played}
    legal = turn.move and turn.move.steps and not turn.illegal
    result = turn.move.result.counts if turn.move and legal else None
    return said | {"xgid": to_xgid(turn.state), "result": result, "doubted": bool(turn.doubt)}


def progress_of(record: Record) -> Json:
    """The match so far."""
    match = record.match
    turns = [turn for game in match.games for turn in game.turns]
    progress = {
        "turns": len(turns),
        "doubts": sum(bool(turn.doubt) for turn in turns),
        "gaps": sum(place.gap for places in record.places for place in places),
    }
    if not turns:
        return progress | {"game": None}
    game = match.games[-1]
    return progress | {
        "game": {
            "number": len(match.games),
            "score": announced_score(match),
            "crawford": game.start.crawford,
            "cube": state_after(turns[-1]).cube,
            "winner": game.winner,
            "points": game.points,
            "last": _last_turn(turns[-1]),
        }
    }
