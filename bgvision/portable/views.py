"""A match and its grades as the app draws them: `web/app/matches/model/view.ts` has the same shapes."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from bgvision.engine.advice import CubeAction, RankedMove
from bgvision.game.match import Match
from bgvision.game.record import Replayed, ReplayedEntry
from bgvision.game.state import GameState
from bgvision.game.xgid import to_xgid
from bgvision.reviewing.grades import Decision, GradedTurn
from bgvision.reviewing.json_form import player_form
from bgvision.reviewing.result import Review
from bgvision.reviewing.summary import announced_score

Json = dict[str, Any]
PLACES = 4


def _stated(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, PLACES)


def _drawn(state: GameState) -> str:
    """A game that follows the end of the match has a score that no XGID can hold."""
    return to_xgid(replace(state, match_length=0, crawford=False) if state.problems() else state)


def _basis(found: CubeAction | RankedMove | None) -> str:
    if not found or found.exact:
        return "exact"
    if found.rollout:
        return f"a rollout of {found.rollout.games} games, ± {found.rollout.standard_error:.3f}"
    return f"{found.depth}-ply"


def _play(play: RankedMove) -> Json:
    steps = [[step.source, step.target] for step in play.move.steps]
    return {"name": play.notation, "equity": _rounded(play.equity), "loss": _rounded(play.loss), "steps": steps}


def _outcomes(action: CubeAction) -> list[Json]:
    taken = "Double, beaver" if action.beaver else "Double, take"
    equities = {"No double": action.no_double, taken: action.double_take, "Double, pass": action.double_pass}
    return [{"name": name, "equity": _rounded(equity)} for name, equity in equities.items()]


def decision_view(decision: Decision) -> Json:
    action = decision.cube_action
    return {
        "kind": "cube" if action else "play",
        "played": decision.played,
        "best": decision.best,
        "loss": _rounded(decision.loss),
        "mark": decision.mark,
        "basis": _basis(decision.basis),
        "choices": _outcomes(action) if action else list(map(_play, decision.moves)),
    }


def _turn(written: Json, entry: ReplayedEntry, graded: GradedTurn | None, course: Iterator[float]) -> Json:
    found: Json = {"xgid": _drawn(entry.state), "misfit": entry.misfit}
    if graded:
        found |= {
            "notation": graded.turn.played,
            "whyIllegal": graded.turn.illegal,
            "luck": _rounded(graded.luck),
            "standing": _rounded(next(course, None)),
            "decisions": list(map(decision_view, graded.decisions)),
        }
    return written | _stated(found)


def _players(match: Match, review: Review) -> list[Json]:
    scores = announced_score(match)
    return [player_form(player) | {"score": score} for player, score in zip(review.players, scores, strict=True)]


def match_view(record: Json, replay: Replayed, review: Review, judged: int | None) -> Json:
    """Every turn of the record is in it, whether or not it fits. Only the first `judged` have been graded."""
    course = islice(chain.from_iterable(review.course), judged)
    games = [
        {
            "turns": [
                _turn(turn, entry, None if entry.turn is None else review.games[index][entry.turn], course)
                for turn, entry in zip(written["entries"], game.entries, strict=True)
            ],
            "score": [game.start.bottom_score, game.start.top_score],
            "crawford": game.start.crawford,
            "end": _drawn(game.end),
            "next": game.player,
            "winner": game.winner,
            "points": game.points,
        }
        for index, (written, game) in enumerate(zip(record["games"], replay.games, strict=True))
    ]
    notes = [*review.messages, *(assumed.message for assumed in review.assumptions)]
    return {"players": _players(replay.match, review), "games": games, "notes": notes, "report": None}
