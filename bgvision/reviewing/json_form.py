"""Players and turns as the JSON of `review --json`."""

from dataclasses import asdict
from typing import Any

from bgvision.engine.advice import CubeAction, Rollout
from bgvision.engine.worth.match_equity import at_score
from bgvision.game.gnubg_id import to_gnubg_id
from bgvision.game.marks import Mark
from bgvision.game.state import GameState
from bgvision.game.xgid import to_xgid
from bgvision.reviewing.grades import Decision, GradedTurn, Performance, Rating
from bgvision.reviewing.kinds import kinds_of
from bgvision.reviewing.questions import WeighedRollout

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


def _rollout(rollout: Rollout) -> dict[str, Any]:
    settings = {"games": rollout.games, "horizon": rollout.horizon, "seed": rollout.seed}
    weight = rollout.weight if isinstance(rollout, WeighedRollout) else 1.0
    return settings | {"standard_error": _rounded(rollout.standard_error), "weight": _rounded(weight)}


def _cube_action(state: GameState, action: CubeAction) -> dict[str, Any]:
    equities = {name: _rounded(getattr(action, name)) for name in ("no_double", "double_take", "double_pass")}
    score = at_score(state, action)
    return equities | {"at_score": score and {name: _rounded(value) for name, value in asdict(score).items()}}


def _grade(decision: Decision | None) -> dict[str, Any]:
    if decision is None:
        return dict.fromkeys(("loss", "mark", "best", "counts", "rollout", "too_close", "kinds", "cube_action"))
    rollout = decision.rollout
    return {
        "loss": _rounded(decision.loss),
        "mark": decision.mark and str(decision.mark),
        "best": decision.best,
        "counts": decision.counts,
        "rollout": rollout and _rollout(rollout),
        "too_close": decision.too_close,
        "kinds": kinds_of(decision),
        "cube_action": decision.cube_action and _cube_action(decision.state, decision.cube_action),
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
