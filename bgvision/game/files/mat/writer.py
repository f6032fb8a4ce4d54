"""Write a match as `.mat` text, in the plainest form, which gnubg imports."""

from collections.abc import Iterator
from dataclasses import replace

from bgvision.game.files.header import UNKNOWN, one_line, rule_tags, tag_text
from bgvision.game.files.mat.positions import illegal_play_text, set_position_line
from bgvision.game.match import Game, Match, Turn
from bgvision.game.moves import Dice, Move, position_after
from bgvision.game.position import Position
from bgvision.game.replay import OFFERED, state_after
from bgvision.game.state import CENTRE, GameState

LEFT_WIDTH = 34


def _header(match: Match) -> Iterator[str]:
    remarks = [
        (f"{name} {game_number}.{turn_number}", text)
        for game_number, game in enumerate(match.games, 1)
        for turn_number, turn in enumerate(game.turns, 1)
        for name, text in (("Doubt", turn.doubt), ("Comment", turn.comment))
        if text
    ]
    tags = [
        *match.tags,
        *zip(("Player 1", "Player 2"), match.players, strict=True),
        *(tag for tag in rule_tags(match) if tag[1] != UNKNOWN),
        *remarks,
    ]
    yield from (f"; {tag_text(*tag)}" for tag in tags)
    yield from (f"; {one_line(comment)}" for comment in match.comments)
    yield from ("", f"{match.rules.length} point match")


def _fits_steps(position: Position, move: Move, dice: Dice) -> bool:
    """gnubg takes an illegal play as steps only if each could be one die's, and none is the sum of both."""
    lengths = set(range(1, (dice[0] if dice[0] == dice[1] else 6) + 1)) - {sum(dice)}
    fits = 0 < len(move.steps) <= 4 and all(step.source - step.target in lengths for step in move.steps)
    return fits and position_after(position, move.steps) == move.result


def _cell(turn: Turn) -> str | None:
    roll, after = "{}{}:".format(*turn.dice) if turn.dice else "", state_after(turn)
    if turn.move and turn.dice:
        if turn.illegal and not _fits_steps(turn.state.position, turn.move, turn.dice):
            return f"{roll} {illegal_play_text(after)}"
        steps = sorted(turn.move.steps, key=lambda step: -step.source)
        return " ".join([roll, *(f"{step.source}/{step.target}{'*' * step.hit}" for step in steps)])
    if turn.action == "resign":
        return f"{roll} ????" if roll else None
    if turn.action == "pass":
        return " Drops"
    if after.offer:
        word = {"D": "Doubles", "B": "Beavers", "R": "Raccoons"}[after.offer]
        return f" {word} => {after.cube * OFFERED[after.offer]}"
    # gnubg supplies a beaver's take itself, and loses the next play if it is written too.
    return None if turn.state.offer == "B" else " Takes"


def _columns(start: str, left: str, right: str) -> str:
    """A short row keeps its padding, or gnubg reads the right column of the row before it again."""
    return f"{start}{left:<{LEFT_WIDTH}}   {right}"


def _setting(state: GameState) -> tuple[object, ...]:
    """What `Set Pos` can change. A centred cube's value shows in its next double."""
    return state.board, state.turn, state.cube_owner * state.cube


def _rows(game: Game) -> Iterator[str]:
    expected = replace(game.start, board=Position.start(), cube=1, cube_owner=CENTRE)
    row, left = 0, None
    for turn in game.turns:
        jump = turn.action in ("play", "double") and _setting(turn.state) != _setting(expected)
        cell = _cell(turn)
        player = turn.player if turn.action != "resign" else int(turn.state.turn < 0)
        if left is not None and (jump or (cell and player == 0)):
            yield _columns(f"{(row := row + 1):3}) ", left, "")
            left = None
        if jump:
            yield set_position_line(turn.state)
        if cell and player == 0:
            left = cell
        elif cell:
            yield _columns(f"{(row := row + 1):3}) ", left or "", cell)
            left = None
        expected = state_after(turn)
    if left is not None:
        yield _columns(f"{row + 1:3}) ", left, "")


def _game(match: Match, number: int, game: Game) -> Iterator[str]:
    # A colon would end the name for gnubg.
    names = [one_line(name).replace(":", ";") for name in match.players]
    left, right = (f"{name} : {points}" for name, points in zip(names, game.score_before, strict=True))
    yield from ("", f" Game {number}", _columns(" ", f"{left:<{LEFT_WIDTH + 4}}", right))
    yield from _rows(game)
    if game.winner is not None:
        whole = " and the match" * (0 < match.rules.length <= max(game.score_after))
        result = f" Wins {game.points} point{'s' * (game.points != 1)}{whole}"
        yield _columns(" " * 5, *(("", result) if game.winner else (result, "")))


def mat_text(match: Match) -> str:
    games = (line for number, game in enumerate(match.games, 1) for line in _game(match, number, game))
    return "\n".join([*_header(match), *games, ""])
