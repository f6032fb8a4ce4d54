"""Grade every turn of a match on every core, then look again at the errors."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from operator import call
from typing import TYPE_CHECKING, TypeVar

from bgvision.engine.advice import CubeAction
from bgvision.engine.cube_choices import doubled_equity
from bgvision.engine.match_equity import chance_after, chance_of_equity
from bgvision.errors import BgvisionError
from bgvision.game.match import Match, Turn
from bgvision.game.moves import legal_moves
from bgvision.game.position import Position
from bgvision.game.state import GameState
from bgvision.reviewing.decisions import OBVIOUS_NO_DOUBLE, Place, cube_decision, play_decision, played_among
from bgvision.reviewing.grades import Decision, GradedTurn
from bgvision.reviewing.result import Review
from bgvision.system.processes import cores

if TYPE_CHECKING:
    from bgvision.engine.neural import NeuralEngine

Progress = Callable[[str, int, int], None]
"""Called with the stage (`turns` or `errors`), how much of it is done, and its total."""
Item = TypeVar("Item")
Answer = TypeVar("Answer")
FIRST_LOOK = 2
"""The deepest search that every decision gets."""
PLAINLY_NO_DOUBLE = 2 * OBVIOUS_NO_DOUBLE
"""So far from a double at one ply, a deeper search would neither find an error nor make the decision count."""


@dataclass(frozen=True)
class Effort:
    depth: int = FIRST_LOOK
    rollout: int | None = None
    seed: int = 0
    jobs: int | None = None


def _on_every_core(job: Callable[[Item], Answer], items: Iterable[Item], jobs: int | None) -> Iterator[Answer]:
    """In order, with only a few waiting at a time. The engine's kernels release the interpreter's lock."""
    workers = jobs or cores()
    pool, pending = ThreadPoolExecutor(workers), deque[Future[Answer]]()
    try:
        for item in items:
            pending.append(pool.submit(job, item))
            if len(pending) > 4 * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _before_the_cube(turn: Turn) -> GameState:
    return replace(turn.state, dice=None, offer=None)


def _standing(state: GameState, equity: float) -> float:
    """Player 0's, from the equity of the player on roll."""
    if not state.match_length:
        return state.bottom_score - state.top_score + state.turn * state.cube * equity
    chance = min(1.0, max(0.0, chance_of_equity(state, equity)))
    return chance if state.turn > 0 else 1 - chance


class _Grader:
    def __init__(self, engine: "NeuralEngine", effort: Effort) -> None:
        self.engine = engine
        self.effort = effort
        self.depth = min(effort.depth, FIRST_LOOK)

    def _cube_action(self, turn: Turn) -> CubeAction | None:
        state = _before_the_cube(turn)
        if turn.action == "play" and self.depth > 1:
            glance = self.engine.cube_action(state, 1)
            if not glance or glance.no_double - doubled_equity(glance) > PLAINLY_NO_DOUBLE:
                return glance
        return self.engine.cube_action(state, self.depth)

    def first_look(self, place: Place) -> GradedTurn:
        turn, state = place.turn, place.turn.state
        opening = place.number == 0 and state.board == Position.start()
        # The answer to a beaver is not graded, and nobody may double before the opening roll.
        cube_open = turn.action != "resign" and state.offer in (None, "D") and not opening
        action = self._cube_action(turn) if cube_open else None
        graded = GradedTurn(turn, cube=cube_decision(place, action) if action else None)
        if not (turn.move and turn.dice):
            return graded
        graded = replace(graded, luck=self.engine.luck(state, opening))
        if turn.illegal:
            return graded
        forced = len(legal_moves(state.position, turn.dice)) < 2
        ranked = self.engine.rank_moves(state, min(self.depth, 1) if forced else self.depth, played=turn.move)
        equity = played_among(ranked, turn).equity if ranked else None
        standing = None if equity is None else _standing(state, equity)
        return replace(graded, play=play_decision(place, ranked), standing=standing)

    def play_again(self, place: Place) -> list[Decision]:
        turn, effort = place.turn, self.effort
        ranked = self.engine.rank_moves(turn.state, effort.depth, played=turn.move)
        if effort.rollout:
            ranked = self.engine.roll_out_moves(turn.state, ranked, effort.rollout, played=turn.move, seed=effort.seed)
        return [play_decision(place, ranked)]

    def cube_again(self, places: list[Place]) -> list[Decision]:
        """A double and its answer share one analysis."""
        state, effort = _before_the_cube(places[0].turn), self.effort
        action = self.engine.cube_action(state, effort.depth)
        if action and effort.rollout:
            action = self.engine.roll_out_cube(state, action, effort.rollout, seed=effort.seed)
        return [cube_decision(place, action) for place in places if action]


def _second_looks(grader: _Grader, review: Review) -> list[Callable[[], list[Decision]]]:
    """Worst first, so that an interrupted run has spent its time best."""
    looks: dict[object, Callable[[], list[Decision]]] = {}
    for error in review.errors:
        turns = review.games[error.game]
        place = Place(error.game, error.turn, turns[error.turn].turn)
        if error.cube_action is None:
            looks[place] = partial(grader.play_again, place)
            continue
        first = error.turn - (place.turn.action in ("take", "pass"))
        count = 2 if turns[first].turn.action == "double" else 1
        pair = [Place(error.game, k, t.turn) for k, t in enumerate(turns[first : first + count], first) if t.cube]
        looks[error.game, first] = partial(grader.cube_again, pair)
    return list(looks.values())


def _looked_again(grader: _Grader, review: Review, progress: Progress) -> Review:
    looks, games = _second_looks(grader, review), [list(game) for game in review.games]
    # A rollout uses every core itself, and only the main thread hears Ctrl-C.
    rolling = grader.effort.rollout
    answers = map(call, looks) if rolling else _on_every_core(call, looks, grader.effort.jobs)
    done = 0
    with suppress(KeyboardInterrupt):
        progress("errors", done, len(looks))
        for decisions in answers:
            if any(decision.rollout and decision.rollout.interrupted for decision in decisions):
                break
            for decision in decisions:
                turns, k = games[decision.game], decision.turn
                turns[k] = (
                    replace(turns[k], cube=decision) if decision.cube_action else replace(turns[k], play=decision)
                )
            done += 1
            progress("errors", done, len(looks))
    review = replace(review, games=tuple(map(tuple, games)))
    if done == len(looks):
        return review
    note = f"The second look was stopped after the worst {done} of {len(looks)} errors."
    return replace(review, notes=(*review.notes, note), interrupted=True)


def graded(review: Review, match: Match, engine: "NeuralEngine", effort: Effort, progress: Progress) -> Review:
    """`review`, which has only what was read, with the turns of `match` graded."""
    try:
        for game in match.games:
            if game.start.match_length:
                chance_after(game.start, 0)
    except BgvisionError as error:
        cause = error.message.partition(";")[0]
        refusal = BgvisionError(error.code, f"{cause}; to grade it as money play, write '0 point match' in the file.")
        return replace(review, games=tuple(tuple(map(GradedTurn, g.turns)) for g in match.games), error=refusal)
    grader, total = _Grader(engine, effort), sum(len(game.turns) for game in match.games)
    places = (Place(g, k, turn) for g, game in enumerate(match.games) for k, turn in enumerate(game.turns))
    games: list[list[GradedTurn]] = [[] for _ in match.games]
    numbers = (g for g, game in enumerate(match.games) for _ in game.turns)
    for done, turn in enumerate(_on_every_core(grader.first_look, places, effort.jobs), 1):
        games[next(numbers)].append(turn)
        progress("turns", done, total)
    review = replace(review, games=tuple(map(tuple, games)), depth=grader.depth)
    return _looked_again(grader, review, progress) if effort.rollout or effort.depth > FIRST_LOOK else review
