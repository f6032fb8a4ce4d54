"""The corpus of decisions that holds the engine's ports to the command line.

Run this module to make it again, once the shipped net or the search has changed.
"""

import hashlib
import json
from collections.abc import Callable, Iterator
from dataclasses import astuple, replace
from itertools import product
from typing import Any

import numpy as np

from bgvision.analysis.played import why_better
from bgvision.engine.advice import CubeAction, RankedMove
from bgvision.engine.neural import NeuralEngine
from bgvision.engine.search.short_bearoff import is_short
from bgvision.engine.worth.match_equity import at_score
from bgvision.game.ids import parse_id
from bgvision.game.moves import legal_moves
from bgvision.game.position import BAR, Position
from bgvision.game.state import BOTTOM, TOP, GameState
from bgvision.game.xgid import to_xgid
from bgvision.mobile_export import corpus
from bgvision.system.files import write_whole
from bgvision.training.engine.play import played_positions

CORPUS = corpus.CORPUS / "decisions.json"
FORMAT = 2
ABOUT = (
    "States from the shipped engine's own games, and its answers, which a port must equal to the bit. A row's question "
    "is 'xgid', 'depth', and perhaps 'played' (a play to search as deeply as the best) and 'rollout'. 'best' and "
    "'equity' are of the best play, or the cube's verdict and its equity with no double. 'digest' is the first 12 hex "
    "digits of the SHA-256 of the line that says why, each play's notation (each ending in a line feed), and then "
    "these little-endian float64s, with no negative zero. For each play: equity, loss, five chances, depth, exact, "
    "and after a rollout its standard error and tooClose; then the roll's luck as a later roll and, if it is no "
    "double, as an opening one. For a cube action: noDouble, doubleTake, five chances, depth, exact, after a rollout "
    "its standard error and tooClose, and at a score the three chances and the take point."
)
EFFORTS = [*[(0, None)] * 4, *[(1, None)] * 7, (2, None)]
"""The depths and rollouts that every kind of state gets at each of the stakes."""
RARE_EFFORTS = {
    5: (1, {"games": 4, "seed": 7, "horizon": 4}),
    11: (0, {"games": 2, "seed": 0, "horizon": None}),
    31: (3, None),
}
"""One in so many also gets each of these."""

STAKES: dict[str, dict[str, Any]] = {
    "money": {},
    "Jacoby": {"jacoby": True},
    "beavers": {"jacoby": True, "beavers": True},
    "owned cube": {"cube": 2, "cube_owner": BOTTOM, "jacoby": True},
    "opponent's cube": {"cube": 4, "cube_owner": TOP},
    "cube near its limit": {"cube": 2, "cube_owner": BOTTOM, "largest_cube_log": 3, "beavers": True},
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
    "back game": lambda position: position.has_contact and sum(n for n in position.counts[19:] if n > 1) > 3,
    "race": lambda position: not position.has_contact and not _both_home(position),
    "gammon race": lambda position: not position.has_contact and not position.off and position.flipped().off > 7,
    "bear-off": lambda position: _both_home(position) and not is_short(position),
    "short bear-off": lambda position: is_short(position) and position.pips + position.flipped().pips < 28,
}


def _seats_swapped(state: GameState) -> GameState:
    swapped = replace(state, board=state.board.flipped(), turn=-state.turn, cube_owner=-state.cube_owner)
    return replace(swapped, bottom_score=state.top_score, top_score=state.bottom_score)


def _questions() -> Iterator[dict[str, Any]]:
    """At each of the stakes: a play and a cube action in each phase, a roll with no play, and the rarer verdicts."""
    engine, rng = NeuralEngine(), np.random.default_rng(0)
    games = [
        GameState(Position(tuple(row))) for row in played_positions(engine.evaluator.net, 20_000, 0, True).tolist()
    ]
    rolled = [replace(state, dice=(int(rng.integers(1, 7)), int(rng.integers(1, 7)))) for state in games]
    kinds = {"no play": [state for state in rolled if state.dice and not legal_moves(state.position, state.dice)]}
    for phase, fits in PHASES.items():
        kinds[f"{phase} play"] = [state for state in rolled if fits(state.position)]
        kinds[f"{phase} cube"] = [state for state in games if fits(state.position)]
    actions = [(state, engine.cube_action(state, 0)) for state in games]
    for verdict in ("double/take", "too good"):
        kinds[f"{verdict} for money"] = [state for state, action in actions if action and action.verdict == verdict]
    for number, (kind, name) in enumerate(product(kinds, STAKES)):
        for depth, rollout in EFFORTS + [effort for every, effort in RARE_EFFORTS.items() if number % every == 0]:
            state = replace(kinds[kind][rng.integers(len(kinds[kind]))], **STAKES[name])
            moves = legal_moves(state.position, state.dice) if state.dice else []
            if state.dice or not state.why_no_double():
                played = str(moves[rng.integers(len(moves))]) if moves and rng.random() < 0.3 else None
                xgid = to_xgid(_seats_swapped(state) if rng.random() < 0.5 else state)
                question = {
                    "kind": f"{kind}; {name}",
                    "xgid": xgid,
                    "depth": depth,
                    "played": played,
                    "rollout": rollout,
                }
                yield {key: value for key, value in question.items() if value is not None}


def _figures(judged: RankedMove | CubeAction, *equities: float | None) -> list[Any]:
    chances = astuple(judged.probabilities) if judged.probabilities else ()
    trust = (judged.rollout.standard_error, judged.rollout.too_close) if judged.rollout else ()
    return [*equities, *chances, judged.depth, judged.exact, *trust]


def answer(engine: NeuralEngine, question: dict[str, Any]) -> dict[str, Any]:
    state, depth, rollout = parse_id(question["xgid"]), question["depth"], question.get("rollout")
    if state.dice:
        played = next((m for m in legal_moves(state.position, state.dice) if str(m) == question.get("played")), None)
        plays = engine.rank_moves(state, depth, played=played)
        plays = engine.roll_out_moves(state, plays, played=played, cores=1, **rollout) if rollout else plays
        words = [why_better(state, *plays[:2]) if plays[1:] else "", *(play.notation for play in plays)]
        figures = [figure for play in plays for figure in _figures(play, play.equity, play.loss)]
        figures += [engine.luck(state, opening) for opening in (False, True)[: len(set(state.dice))]]
        best, equity = (plays[0].notation, plays[0].equity) if plays else (None, None)
    else:
        action = engine.cube_action(state, depth)
        assert action
        action = engine.roll_out_cube(state, action, cores=1, **rollout) if rollout else action
        words, figures, score = [""], _figures(action, action.no_double, action.double_take), at_score(state, action)
        figures += astuple(score) if score else ()
        best, equity = action.verdict, action.no_double
    data = "".join(f"{line}\n" for line in words).encode() + (np.array(figures, "<f8") + 0.0).tobytes()
    return {"best": best, "equity": equity, "digest": hashlib.sha256(data).hexdigest()[:12]}


def write_corpus() -> None:
    head, engine = json.dumps({"format": FORMAT, "about": ABOUT})[:-1], NeuralEngine()
    rows = ",\n".join(json.dumps(row | answer(engine, row), separators=(",", ":")) for row in _questions())
    write_whole(CORPUS, f'{head}, "decisions": [\n{rows}\n]}}\n')


if __name__ == "__main__":
    write_corpus()
