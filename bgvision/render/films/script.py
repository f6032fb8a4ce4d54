"""What a camera would see of a match: the table from one rest to the next, with the habits and slips of real play."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from bgvision.engine.neural import NeuralEngine
from bgvision.game.match import Game, Match, Rules, Turn
from bgvision.game.moves import Dice, Move, Step, legal_moves, position_after
from bgvision.game.notation import Play, play_between
from bgvision.game.position import Position
from bgvision.game.replay import Replay, opening_state, state_after
from bgvision.game.state import BOTTOM, CENTRE, TOP, GameState

SLIPS = 0.12
"""How often the engine's players choose among their best few plays at random."""
ILLEGAL, RESIGNS, HOPELESS = 0.015, 0.25, 0.005
"""With lapses: how often a die is miscounted, and how often a player with so little chance gives up, each turn."""
TAKEN_BACK, THROWN_AGAIN, HAND_RESTS, HALF_MADE, CUP_LEFT = 0.06, 0.03, 0.12, 0.6, 0.15


@dataclass(frozen=True)
class Thrown:
    dice: Dice
    seat: int
    """CENTRE for an opening roll, with a die on each half."""
    seed: int
    cocked: bool = False
    """One die lies on a checker."""


@dataclass(frozen=True)
class Table:
    board: Position
    """From light's side."""
    dice: tuple[Thrown, ...] = ()
    cube: int = 1
    cube_owner: int = CENTRE
    offered: bool = False
    cup: bool = False
    """It stands on the board, beside the last dice."""


@dataclass(frozen=True)
class Beat:
    """A hand reaches in, changes the table to this, and goes."""

    table: Table
    seat: int
    point: int | None
    """Where the hand goes, in light's numbering. None is the middle of its half."""
    reach_seconds: float
    rest_seconds: float
    hand_rests: bool = False


def _roll(rng: Generator, opening: bool = False) -> Dice:
    first, second = rng.choice(6, 2, replace=not opening) + 1
    return int(first), int(second)


def _resigned(replay: Replay, engine: NeuralEngine) -> bool:
    """Only a single game is given up, once a gammon is out of the question."""
    state = replay.state
    action = engine.cube_action(GameState(state.board, state.turn), 0)
    if action and action.probabilities.win < HOPELESS and state.position.off:
        replay.resign(replay.player, state.cube)
    return replay.winner is not None


def _miscounted(position: Position, dice: Dice, rng: Generator) -> Play | None:
    moves = legal_moves(position, (dice[0], dice[1] % 6 + 1))
    play = play_between(position, dice, moves[rng.integers(len(moves))].result) if moves else None
    return play if play and play.illegal and len(play.move.steps) <= 2 and play.move.result.rearmost else None


def _played_game(rng: Generator, engine: NeuralEngine, start: GameState, lapses: bool) -> Game:
    replay = Replay(replace(start, turn=int(rng.choice([BOTTOM, TOP]))))
    while replay.winner is None:
        if lapses and rng.random() < RESIGNS and _resigned(replay, engine):
            break
        cube = engine.cube_action(replay.state, 0) if replay.turns else None
        if cube and cube.double:
            replay.double()
            if not cube.take:
                replay.drop()
                break
            replay.take()
        dice = _roll(rng, opening=not replay.turns)
        moves = [ranked.move for ranked in engine.rank_moves(replace(replay.state, dice=dice), 0)[:5]]
        moves = moves or [Move((), replay.state.position)]
        lapse = _miscounted(replay.state.position, dice, rng) if lapses and rng.random() < ILLEGAL else None
        replay.play(dice, lapse or moves[rng.integers(len(moves)) if rng.random() < SLIPS else 0])
    return replay.game()


def played_match(seed: int, length: int, lapses: bool = False) -> Match:
    """The engine against itself. With `lapses` there are resignations, and illegal plays that stand."""
    rng, engine, match = np.random.default_rng([7, seed]), NeuralEngine(), Match(("Light", "Dark"), Rules(length))
    while max(match.score) < length:
        game = _played_game(rng, engine, opening_state(match.rules, match.score, match.games), lapses)
        match = replace(match, games=(*match.games, game))
    return match


class _Players:
    def __init__(self, rng: Generator) -> None:
        self.rng = rng
        self.table = Table(Position.start())
        self.dice_stay = rng.random() < 0.4
        """Until the next throw, or with a pair each, until their owner's."""
        self.own_pairs, self.cups, self.hasty = rng.random(3) < (0.4, 0.4, 0.25)
        """A hasty player picks the dice up before moving."""

    def beat(self, seat: int, point: int | None, rest: tuple[float, float], **changes: object) -> Beat:
        self.table = replace(self.table, **changes)  # type: ignore[arg-type]
        reach, rests = self.rng.uniform(0.45, 0.8), self.rng.random() < HAND_RESTS
        return Beat(self.table, seat, point, reach, self.rng.uniform(*rest), rests)

    def throw(self, seat: int, dice: Dice, opening: bool, cocked: bool = False) -> Beat:
        kept = [old for old in self.table.dice if self.own_pairs and old.seat == -seat]
        thrown = Thrown(dice, CENTRE if opening else seat, int(self.rng.integers(2**31)), cocked)
        cup = bool(self.cups and self.rng.random() < CUP_LEFT)
        return self.beat(seat, None, (0.5, 1.5), dice=(*kept, thrown), cup=cup)

    def moves(self, state: GameState, move: Move) -> Iterator[Beat]:
        steps: tuple[Step, ...] = move.steps
        for done, step in enumerate(steps, 1):
            last = done == len(steps)
            if last or self.rng.random() < HALF_MADE:
                board = state.with_position(move.result if last else position_after(state.position, steps[:done])).board
                point = step.target or step.source
                point = point if state.turn == BOTTOM else 25 - point
                yield self.beat(state.turn, point, (0.5, 0.9) if last else (0.05, 0.6), board=board)

    def play(self, turn: Turn, dice: Dice, move: Move, opening: bool) -> Iterator[Beat]:
        state, rng = turn.state, self.rng
        if rng.random() < THROWN_AGAIN:
            yield self.throw(state.turn, _roll(rng), opening, cocked=True)
        yield self.throw(state.turn, dice, opening)
        if self.hasty and rng.random() < 0.5:
            yield self.beat(state.turn, None, (0.05, 0.3), dice=(), cup=False)
        others = [other for other in legal_moves(state.position, dice) if other.result != move.result]
        if others and rng.random() < TAKEN_BACK:
            yield from self.moves(state, others[rng.integers(len(others))])
            yield self.beat(state.turn, None, (0.1, 1), board=state.board)
        yield from self.moves(state, move)
        if self.table.cup or (self.table.dice and not self.dice_stay):
            yield self.beat(state.turn, None, (0.05, 0.6), dice=(), cup=False)

    def set_up(self) -> Iterator[Beat]:
        """The checkers go back a few points at a time."""
        counts, start = list(self.table.board.counts), Position.start().counts
        for points in np.array_split(self.rng.permutation(26), 4):
            for point in points:
                counts[point] = start[point]
            board = Position(tuple(counts))
            if min(board.off, board.flipped().off) >= 0:
                seat = int(self.rng.choice([BOTTOM, TOP]))
                self.table = Table(board)
                yield self.beat(seat, int(points[0]), (0.3, 1))

    def game(self, game: Game) -> Iterator[Beat]:
        for number, turn in enumerate(game.turns):
            seat, after = turn.state.turn, state_after(turn)
            if turn.move and turn.dice:
                yield from self.play(turn, turn.dice, turn.move, number == 0)
            elif turn.action == "double":
                yield self.beat(seat, None, (1, 2), cube=2 * after.cube, offered=True)
            elif turn.action == "take":
                yield self.beat(-seat, None, (0.5, 1), cube=after.cube, cube_owner=after.cube_owner, offered=False)
            elif turn.dice:
                yield self.throw(seat, turn.dice, False)
            else:
                yield self.beat(seat, None, (1, 2))


def script_of(match: Match, seed: int) -> Iterator[Beat]:
    players = _Players(np.random.default_rng([8, seed]))
    for number, game in enumerate(match.games):
        if number:
            yield from players.set_up()
        players.table = Table(game.turns[0].state.board if game.turns else Position.start())
        yield Beat(players.table, BOTTOM, None, 0, 1)
        yield from players.game(game)
