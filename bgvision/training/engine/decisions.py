"""The corpus of decisions that holds the engine's ports to the command line.

Run this module to make it again, once the shipped net or the search has changed.
"""

import json
from collections.abc import Callable, Iterator
from dataclasses import astuple, replace
from typing import Any

import numpy as np

import bgvision
from bgvision.engine.advice import CubeAction, RankedMove
from bgvision.engine.neural import NeuralEngine
from bgvision.engine.short_bearoff import is_short
from bgvision.game.moves import legal_moves
from bgvision.game.position import BAR, Position
from bgvision.game.state import BOTTOM, TOP, GameState
from bgvision.game.xgid import to_xgid
from bgvision.mobile_export import corpus
from bgvision.system.files import write_whole
from bgvision.training.engine.play import played_positions

CORPUS = corpus.CORPUS / "decisions.json"
FORMAT = 1
LIMITS = {"tolerance": 1e-4, "mostStrays": 8, "strayTolerance": 5e-3}
LISTED_PLAYS = 4
ABOUT = (
    "States from the shipped engine's own games, and the command line's advice at its default depth. A row has the "
    "first few plays, or the cube action if there is one. 'played' is a play to search as deeply as the best. Words "
    "should be equal, and figures within the tolerance. Rounding settles near-ties, also inside the search, so up to "
    "mostStrays rows may differ more, as long as the equity at each rank is within strayTolerance."
)

STAKES: dict[str, dict[str, Any]] = {
    "money": {},
    "Jacoby": {"jacoby": True},
    "owned cube": {"cube": 2, "cube_owner": BOTTOM, "jacoby": True},
    "opponent's cube": {"cube": 4, "cube_owner": TOP},
    "cube near its limit": {"cube": 2, "cube_owner": BOTTOM, "largest_cube_log": 3},
    "match": {"match_length": 7, "bottom_score": 1, "top_score": 3},
    "long match": {"match_length": 25, "top_score": 6, "cube": 2, "cube_owner": BOTTOM},
    "dead cube": {"match_length": 5, "bottom_score": 3, "cube": 2, "cube_owner": BOTTOM},
    "Crawford": {"match_length": 5, "bottom_score": 1, "top_score": 4, "crawford": True},
    "post-Crawford trailer": {"match_length": 5, "bottom_score": 2, "top_score": 4},
    "post-Crawford leader": {"match_length": 7, "bottom_score": 6, "top_score": 3},
}
"""With the bottom player on roll."""


def _both_home(position: Position) -> bool:
    return max(position.rearmost, position.flipped().rearmost) <= 6


PHASES: dict[str, Callable[[Position], bool]] = {
    "contact": lambda position: position.has_contact and position.rearmost < BAR,
    "bar": lambda position: position.rearmost == BAR,
    "race": lambda position: not position.has_contact and not _both_home(position),
    "gammon race": lambda position: not position.has_contact and not position.off and position.flipped().off > 7,
    "bear-off": lambda position: _both_home(position) and not is_short(position),
    "short bear-off": is_short,
}


def _seats_swapped(state: GameState) -> GameState:
    swapped = replace(state, board=state.board.flipped(), turn=-state.turn, cube_owner=-state.cube_owner)
    return replace(swapped, bottom_score=state.top_score, top_score=state.bottom_score)


def _states() -> Iterator[tuple[str, GameState]]:
    """At each of the stakes: a play and a cube action in each phase, a roll with no play, and the rarer verdicts."""
    engine, rng = NeuralEngine(), np.random.default_rng(0)
    games = [GameState(Position(tuple(row))) for row in played_positions(engine.evaluator.net, 4000, 0).tolist()]
    rolled = [replace(state, dice=(int(rng.integers(1, 7)), int(rng.integers(1, 7)))) for state in games]
    kinds = {"no play": [state for state in rolled if state.dice and not legal_moves(state.position, state.dice)]}
    for phase, fits in PHASES.items():
        kinds[f"{phase} play"] = [state for state in rolled if fits(state.position)]
        kinds[f"{phase} cube"] = [state for state in games if fits(state.position)]
    actions = [(state, engine.cube_action(state, 0)) for state in games]
    for verdict in ("double/take", "too good"):
        kinds[f"{verdict} for money"] = [state for state, action in actions if action and action.verdict == verdict]
    for kind, states in kinds.items():
        for name, stakes in STAKES.items():
            state = replace(states[rng.integers(len(states))], **stakes)
            yield f"{kind}; {name}", _seats_swapped(state) if rng.random() < 0.5 else state


def _figures(judged: RankedMove | CubeAction, **equities: float | None) -> dict[str, Any]:
    chances = astuple(judged.probabilities) if judged.probabilities else ()
    rounded = {name: round(equity or 0, 6) for name, equity in equities.items()}
    return {
        **rounded,
        "chances": [round(chance, 6) for chance in chances],
        "depth": judged.depth,
        "exact": judged.exact,
    }


def _play(move: RankedMove) -> dict[str, Any]:
    return {"notation": move.notation, **_figures(move, equity=move.equity, loss=move.loss)}


def _cube(action: CubeAction) -> dict[str, Any]:
    equities = {"noDouble": action.no_double, "doubleTake": action.double_take, "doublePass": action.double_pass}
    return {"verdict": action.verdict, **_figures(action, **equities)}


def answer(xgid: str, played: str | None = None) -> dict[str, Any]:
    """The command line's advice, under the JavaScript library's names, with every legal play."""
    advice = bgvision.hint(xgid, top=0)
    graded = bgvision.hint(xgid, played=played).played if played else None
    return {
        "plays": [_play(move) for move in advice.moves],
        "cube": _cube(advice.cube_action) if advice.cube_action else None,
        "why": advice.why,
        "played": {**_play(graded.move), "why": graded.why} if graded and graded.move else None,
    }


def _rows() -> Iterator[dict[str, Any]]:
    for number, (kind, state) in enumerate(_states()):
        xgid = to_xgid(state)
        plays = answer(xgid)["plays"]
        found = answer(xgid, plays[-1]["notation"] if plays and number % 3 == 0 else None)
        yield {"kind": kind, "xgid": xgid, "legalPlays": len(plays), **found, "plays": plays[:LISTED_PLAYS]}


def write_corpus() -> None:
    head = json.dumps({"format": FORMAT, "about": ABOUT, **LIMITS})[:-1]
    rows = ",\n".join(json.dumps(row, separators=(",", ":")) for row in _rows())
    write_whole(CORPUS, f'{head}, "decisions": [\n{rows}\n]}}\n')


if __name__ == "__main__":
    write_corpus()
