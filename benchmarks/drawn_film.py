"""A match as a flat cartoon. It shares no drawing and no timing with the renderer that the reader learned from."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from bgvision.game.match import Match, Turn
from bgvision.game.moves import legal_moves, position_after
from bgvision.game.position import Position
from bgvision.game.replay import state_after

UNIT, EXTENT = 56, np.array([20, 16])
"""Pixels to a point's width, and the canvas in point widths. The board's middle is (0, 0)."""
COLOURS = [  # The table, the frame, the surface, both kinds of point, and both kinds of checker.
    "5a4632 7a4a22 1f6b3a e8dcc0 a8322a f5f0e1 26221f",
    "c8c8cd 3b2a1e e0c89a 7a3b1e 2f4f3f fafaf5 8c1c1c",
    "303236 20201e 8a8f96 d8d8d8 28406e f0e6c8 1c2a5a",
    "a08060 50301c c89a5a f0e0b8 4a2c18 f2e2b0 3a2014",
    "e6e1d7 1e1e1e 1e3c78 e6e6e6 d2781e ffffff 141414",
]
PIPS = {1: [4], 2: [0, 8], 3: [0, 4, 8], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8]}
HALF_LENGTH, HALF_BAR = 5.6, 0.5


@dataclass(frozen=True)
class Scene:
    board: Position
    dice: tuple[tuple[int, float, float, float], ...] = ()
    """The face, x, y and the angle."""
    cube: tuple[int, float, float] = (64, -7.6, 0)


def _pixels(xy: object) -> np.ndarray:
    return np.rint((np.asarray(xy) + EXTENT / 2) * UNIT).astype(np.int32)


def _square(x: float, y: float, angle: float, half: float) -> np.ndarray:
    """Nine spots, row by row."""
    turn = np.array([(np.cos(angle), np.sin(angle)), (-np.sin(angle), np.cos(angle))])
    return _pixels((np.indices((3, 3)).reshape(2, 9).T - 1) * half @ turn + (x, y))


class Cartoon:
    def __init__(self, seed: int, size: tuple[int, int], rate: int) -> None:
        self.rng = rng = np.random.default_rng([21, seed])
        self.size, self.rate, self.scene = size, rate, Scene(Position.start())
        self.colours = [tuple(bytes.fromhex(colour)) for colour in COLOURS[seed % len(COLOURS)].split()]
        self.flip, self.skin = rng.choice([-1, 1], 2), (np.array([225, 175, 145]) * rng.uniform(0.55, 1.05)).tolist()
        self.overlaps, self.dice_stay, self.stays_in = rng.random(3) < 0.5
        self.die, self.tilt = rng.uniform(0.25, 0.36), np.radians(rng.uniform(0, 45))
        self.canvas, self.palm = self._draw(), np.zeros(2)

    def _spot(self, point: int, k: int = 0, count: int = 1) -> np.ndarray:
        if point in (0, 25):
            return np.array([0, (1 + k * 0.9) * (1 if point else -1)]) * self.flip
        column, end = (6.5 - point, 1) if point <= 12 else (point - 18.5, -1)
        along = k * 0.92 * min(1, 4.4 / max(1, count - 1)) if self.overlaps else (k % 5 + 0.5 * (k // 5)) * 0.92
        return np.array([column + HALF_BAR * np.sign(column), end * (HALF_LENGTH - 0.48 - along)]) * self.flip

    def _draw(self) -> np.ndarray:
        table, frame, surface, *others = self.colours
        canvas = np.empty((*EXTENT[::-1] * UNIT, 3), np.uint8)
        cv2.rectangle(canvas, (0, 0), canvas.shape[1::-1], table, -1)
        cv2.rectangle(canvas, *_pixels([(-8.3, -6.2), (8.3, 6.2)]), frame, -1)
        for side in (-1, 1):
            corners = [(side * HALF_BAR, -HALF_LENGTH), (side * (6 + HALF_BAR), HALF_LENGTH)]
            cv2.rectangle(canvas, *_pixels(corners), surface, -1)
        for point in range(1, 25):
            x, y = self._spot(point)
            base = np.sign(y) * HALF_LENGTH
            triangle = _pixels([(x - 0.48, base), (x + 0.48, base), (x, base * 0.16)])
            cv2.fillConvexPoly(canvas, triangle, others[point % 2], cv2.LINE_AA)
        for point, count in enumerate(self.scene.board.counts):
            for k in range(abs(count)):
                centre, colour = _pixels(self._spot(point, k, abs(count))), np.array(others[2 + (count < 0)], float)
                cv2.circle(canvas, centre, int(0.46 * UNIT), colour.tolist(), -1, cv2.LINE_AA)
                cv2.circle(canvas, centre, int(0.45 * UNIT), (colour * 0.5 + 45).tolist(), 2, cv2.LINE_AA)
        for face, x, y, angle in self.scene.dice:
            cv2.fillConvexPoly(canvas, _square(x, y, angle, self.die)[[0, 2, 8, 6]], (248, 246, 240), cv2.LINE_AA)
            for pip in _square(x, y, angle, self.die * 0.55)[PIPS[face]]:
                cv2.circle(canvas, pip, round(self.die * UNIT * 0.18), (20, 20, 20), -1, cv2.LINE_AA)
        face, x, y = self.scene.cube
        cv2.fillConvexPoly(canvas, _square(x, y, 0, 0.42)[[0, 2, 8, 6]], (240, 236, 220))
        cv2.putText(canvas, str(face), _pixels((x - 0.16 * len(str(face)), y + 0.17)), 2, 0.9, (20, 20, 20), 2)
        return canvas

    def _rest(self, seconds: float, **changes: object) -> Iterator[np.ndarray]:
        if changes:
            self.scene = replace(self.scene, **changes)
            self.canvas = self._draw()
        yield from [self.canvas] * round(seconds * self.rate)

    def _arm(self, seat: int, to: object, seconds: float) -> Iterator[np.ndarray]:
        """`to` is None for out of sight."""
        shoulder = np.array([3, 13]) * seat * self.flip[1]
        start, self.palm = self.palm if self.palm.any() else shoulder * 0.7, np.zeros(2) if to is None else to
        for xy in np.linspace(start, shoulder * 0.7 if to is None else to, round(seconds * self.rate) + 1)[1:]:
            canvas = cv2.line(self.canvas.copy(), _pixels(xy), _pixels(shoulder), self.skin, int(1.7 * UNIT))
            yield cv2.circle(canvas, _pixels(xy), int(1.15 * UNIT), self.skin, -1)

    def _change(self, seat: int, at: object, rest: float, **changes: object) -> Iterator[np.ndarray]:
        yield from self._arm(seat, np.asarray(at), 0.3)
        yield from self._rest(0, **changes)
        if self.rng.random() < 0.15:
            yield from self._arm(seat, self.palm, self.rng.uniform(0.3, 1))
        if rest:
            yield from self._arm(seat, None, 0.3)
            yield from self._rest(rest)

    def _play(self, turn: Turn) -> Iterator[np.ndarray]:
        state, rng, seat = turn.state, self.rng, turn.state.turn
        x = rng.uniform(1.5, 4) * seat * self.flip[1]
        dice = [(face, x + np.sign(x) * 1.2 * k, *rng.uniform(-0.45, 0.45, 2)) for k, face in enumerate(turn.dice)]
        yield from self._change(seat, (x, 0), rng.uniform(0.5, 1.2), dice=tuple(dice))
        legal = legal_moves(state.position, turn.dice)
        tried = [legal[rng.integers(len(legal))]] if legal and rng.random() < 0.08 else []
        for move in (*tried, turn.move):
            for done, step in enumerate(move.steps, 1):
                last, point = done == len(move.steps), step.target or step.source
                position = move.result if last else position_after(state.position, move.steps[:done])
                rest = rng.uniform(0.5, 0.8) if last else 0 if self.stays_in else rng.uniform(0.1, 0.6)
                at = self._spot(point if seat > 0 else 25 - point, 2)
                yield from self._change(seat, at, rest, board=state.with_position(position).board)
            if move is not turn.move:
                yield from self._change(seat, (x, 2), 0.4, board=state.board)
        if not self.dice_stay:
            yield from self._change(seat, (x, 0), rng.uniform(0.1, 0.5), dice=())

    def _top_views(self, match: Match) -> Iterator[np.ndarray]:
        for game in match.games:
            yield from self._rest(1.5, **vars(Scene(game.start.board)))
            for turn in game.turns:
                seat, cube = turn.state.turn, state_after(turn).cube
                if turn.move:
                    yield from self._play(turn)
                elif turn.action == "double":
                    yield from self._change(seat, (-3, 0), 1.2, cube=(2 * cube, -3.5, 0), dice=())
                elif turn.action == "take":
                    yield from self._change(-seat, (-3, 0), 0.6, cube=(cube, -7.6, -5 * seat * self.flip[1]))

    def frames(self, match: Match) -> Iterator[np.ndarray]:
        (width, height), rng, sin, cos = self.size, self.rng, np.sin(self.tilt), np.cos(self.tilt)
        to_board = np.array([(1 / UNIT, 0, -EXTENT[0] / 2), (0, 1 / UNIT, -EXTENT[1] / 2), (0, 0, 1)])
        view, focal = np.array([(1, 0, 0), (0, cos, 0), (0, -sin, 28)]) @ to_board, 1.9 * height
        grain, pose = rng.integers(0, 7, (height + 50, width, 3), np.uint8), np.zeros(3)
        for number, canvas in enumerate(self._top_views(match)):
            jolt = 20 if rng.random() < 0.01 / self.rate else 1
            pose = 0.998 * pose + jolt * rng.normal(0, (0.0006 * height, 0.0006 * height, 0.0004))
            c, s = focal * np.cos(pose[2]), focal * np.sin(pose[2])
            lens = np.array([(c, -s, width / 2 + pose[0]), (s, c, height / 2 + pose[1]), (0, 0, 1)])
            frame = cv2.warpPerspective(canvas, lens @ view, self.size, borderMode=cv2.BORDER_REPLICATE)
            exposure = 0.92 + 0.06 * np.sin(number / self.rate / 5)
            yield cv2.addWeighted(frame, exposure, grain[rng.integers(50) :][:height], 1, 0)
