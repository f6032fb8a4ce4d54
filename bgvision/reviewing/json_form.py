"""Players and turns as the JSON of `review --json`."""

from typing import Any

from bgvision.game.gnubg_id import to_gnubg_id
from bgvision.game.marks import Mark
from bgvision.game.xgid import to_xgid
from bgvision.reviewing.grades import Decision, GradedTurn, Performance, Rating

SCHEMA = 1


def _rounded(value: float | None, places: int = 4) -> float | None:
    return None if value is None else round(value, places) + 0.0


def _rating(rating: Rating) -> dict[str, Any]:
    return {
        "pr": _rounded(rating.pr, 2),
        "decisions": rating.decisions,
        "loss": _rounded(rating.loss),
        "errors": dict(zip(map(str, Mark), rating.errors, strict=True)),
    }


def player_form(player: Performance) -> dict[str, Any]:
    return {
        "name": player.name,
        "score": player.score,
        **_rating(player.overall),
        "checkers": _rating(player.checkers),
        "cube": _rating(player.cube),
        "missed_doubles": player.missed_doubles,
        "luck": _rounded(player.luck),
        "illegal": player.illegal,
    }


def _grade(decision: Decision | None) -> dict[str, Any]:
    if decision is None:
        return dict.fromkeys(("loss", "mark", "best", "counts", "rollout"))
    rollout = decision.rollout
    return {
        "loss": _rounded(decision.loss),
        "mark": decision.mark and str(decision.mark),
        "best": decision.best,
        "counts": decision.counts,
        "rollout": rollout and {"games": rollout.games, "standard_error": _rounded(rollout.standard_error)},
    }


def turn_form(graded: GradedTurn) -> dict[str, Any]:
    turn = graded.turn
    rolled = turn.action == "play"
    return {
        "player": turn.player,
        "action": turn.action,
        "xgid": to_xgid(turn.state),
        "gnubg_id": to_gnubg_id(turn.state),
        "dice": turn.dice and list(turn.dice),
        "played": turn.played or None,
        **_grade(graded.play if rolled else graded.cube),
        "no_double": _grade(graded.cube) if rolled and graded.cube else None,
        "redoubled": turn.redoubled,
        "luck": _rounded(graded.luck),
        "standing": _rounded(graded.standing),
        "illegal": turn.illegal is not None,
        "why_illegal": turn.illegal,
        "doubt": turn.doubt,
        "comment": turn.comment,
    }
