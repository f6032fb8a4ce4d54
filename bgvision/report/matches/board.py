"""A position as SVG, small enough for a page to hold every turn of a season. `board.css` colours it."""

from collections.abc import Iterator
from html import escape
from pathlib import Path

from bgvision.game.match import SEATS
from bgvision.game.moves import Move
from bgvision.game.position import BAR, OFF, Position
from bgvision.game.state import GameState

STYLE = Path(__file__).with_name("board.css")
PITCH, TRAY, BORDER, TALLEST = 40, 48, 24, 5
WIDTH, HEIGHT = 13 * PITCH + 2 * TRAY, 12 * PITCH + 2 * BORDER
Spot = tuple[int, int]


def _spot(point: int, height: int, bottom: bool = True) -> Spot:
    """The centre of one player's checker, by their own numbering. Both bear off at the right."""
    along = min(height, TALLEST - 1) * PITCH + PITCH // 2
    if point == BAR:
        x, y = WIDTH // 2, HEIGHT // 2 - PITCH // 2 - along
    elif point == OFF:
        x, y = WIDTH - TRAY // 2, HEIGHT - BORDER - 2 * PITCH
    else:
        column = 12 - point if point <= 12 else point - 13
        x = TRAY + (column + (column >= 6)) * PITCH + PITCH // 2
        y = HEIGHT - BORDER - along if point <= 12 else BORDER + along
    return x, y if bottom else HEIGHT - y


def _text(spot: Spot, text: object, style: str) -> str:
    return f'<text class="{style}" x="{spot[0]}" y="{spot[1]}">{text}</text>'


def _empty_board() -> Iterator[str]:
    yield f'<rect class="frame" width="{WIDTH}" height="{HEIGHT}" rx="8"/>'
    for left in (TRAY, TRAY + 7 * PITCH):
        yield f'<rect class="felt" x="{left}" y="{BORDER}" width="{6 * PITCH}" height="{12 * PITCH}"/>'
    for point in range(1, BAR):
        (x, y), inward = _spot(point, 0), 1 if point > 12 else -1
        base, half = y - inward * PITCH // 2, PITCH // 2
        yield f'<path class="point-{point % 2}" d="M{x - half} {base}h{PITCH}l{-half} {inward * TALLEST * PITCH}z"/>'
        yield _text((x, base - inward * BORDER // 2), point, "number")


def shared_parts() -> str:
    """What every board refers to. A page holds it once."""
    heads = (
        f'<marker id="head-{style}" class="{style}" viewBox="0 -5 10 10" refX="7" markerWidth="3.2" markerHeight="3.2"'
        ' orient="auto"><path d="M0-5L10 0L0 5z"/></marker>'
        for style in ("best", "worse")
    )
    board = f'<g id="empty-board">{"".join(_empty_board())}</g>'
    return f'<svg class="board-parts" aria-hidden="true"><defs>{board}{"".join(heads)}</defs></svg>'


def _checkers(side: Position, player: int, bottom: bool) -> Iterator[str]:
    """Each checker is the round end of a line with no length."""
    stacks = [(point, count) for point, count in enumerate([side.off, *side.counts[1:]]) if count > 0]
    shown = [1 if point == OFF else min(count, TALLEST) for point, count in stacks]
    spots = (_spot(point, k, bottom) for (point, _), n in zip(stacks, shown, strict=True) for k in range(n))
    dots = "".join(f"M{x} {y}h.1" for x, y in spots)
    yield f'<path class="rim-{player}" d="{dots}"/><path class="face-{player}" d="{dots}"/>'
    for (point, count), n in zip(stacks, shown, strict=True):
        if count > n or point == OFF:
            yield _text(_spot(point, n - 1, bottom), count, f"ink-{player}")


def _square(spot: Spot, number: int, player: int) -> str:
    square = f'<rect class="die-{player}" x="{spot[0] - 18}" y="{spot[1] - 18}" width="36" height="36" rx="7"/>'
    return square + _text(spot, number, f"ink-{player}{' long' * (number > 99)}")


def _arrows(position: Position, move: Move, style: str, shift: int) -> Iterator[str]:
    heights = [max(0, count) for count in position.counts]
    for path in move.paths():
        source = path[0].source
        heights[source] = max(0, heights[source] - 1)
        x, y = _spot(source, heights[source])
        for step in (step for step in path if step.hit or step is path[-1]):
            to_x, to_y = _spot(step.target, heights[step.target])
            yield f'<path class="arrow {style}" d="M{x} {y + shift}L{to_x} {to_y + shift}"/>'
            x, y = to_x, to_y
        heights[path[-1].target] += 1


def _caption(name: str, side: Position, player: int) -> str:
    return f'<p class="seat"><span class="checker-{player}"></span><bdi>{escape(name)}</bdi>: {side.pips} pips</p>'


def board(
    state: GameState, player: int, names: tuple[str, str], best: Move | None = None, worse: Move | None = None
) -> str:
    """`player`, whose choice it is, sits at the bottom. Player 0 is light. Each side has its name and its pip count."""
    own = state.board if player == 0 else state.board.flipped()
    other, middle = own.flipped(), HEIGHT // 2
    parts = [*_checkers(own, player, bottom=True), *_checkers(other, 1 - player, bottom=False)]
    for k, die in enumerate(state.dice or ()):
        parts.append(_square((WIDTH // 2 + 3 * PITCH + k * (PITCH + 4), middle), die, player))
    if state.offer:
        parts.append(_square((WIDTH // 2 + 7 * PITCH // 2, middle), 2 * state.cube, 0))
    elif not state.crawford:
        parts.append(_square((TRAY // 2, middle + 5 * PITCH * state.cube_owner * SEATS[player]), state.cube, 0))
    # Two plays often share a step, so their arrows stand a little apart.
    shift = 6 if best and worse else 0
    parts += _arrows(own, worse, "worse", shift) if worse else ()
    parts += _arrows(own, best, "best", -shift) if best else ()
    picture = f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="The position"><use href="#empty-board"/>'
    top, bottom = _caption(names[1 - player], other, 1 - player), _caption(names[player], own, player)
    return f'<div class="board">{top}{picture}{"".join(parts)}</svg>{bottom}</div>'
