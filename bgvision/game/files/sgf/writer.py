"""Write a match as the SGF that gnubg saves."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bgvision.game.files.header import one_line, rule_tags, tag_text
from bgvision.game.files.sgf.nodes import COLOURS, INFO, LETTERS, property_text
from bgvision.game.match import SEATS, Game, Match, Turn
from bgvision.game.moves import position_after
from bgvision.game.position import Position
from bgvision.game.replay import state_after
from bgvision.game.state import CENTRE, GameState

CUBE_WORDS = {"double": "double", "take": "take", "pass": "drop"}
MOST_STEPS = 4


def _remarks(name: str, turn: Turn) -> str:
    lines = [tag_text("Doubt", turn.doubt) if turn.doubt else "", (turn.comment or "").replace("\0", " ")]
    return property_text(name, "\n".join(filter(None, lines))) if any(lines) else ""


def _header(match: Match) -> Iterator[str]:
    names, lines = {tag: name for name, tag in INFO.items()}, []
    for tag, value in (*match.tags, *rule_tags(match)):
        date = re.fullmatch(r"([0-9]{4})\.([0-9]{2})\.([0-9]{2})", value)
        if tag in names and (tag != "EventDate" or date):
            yield property_text(
                names.pop(tag), "-".join(date.groups()) if tag == "EventDate" and date else one_line(value)
            )
        else:
            lines.append(tag_text(tag, value))
    yield property_text("GC", "\n".join([*lines, *map(one_line, match.comments)]))


def _root(match: Match, number: int, game: Game) -> Iterator[str]:
    rules, (white, black) = match.rules, game.score_before
    yield "(;FF[4]GM[6]CA[UTF-8]AP[bgvision:1]"
    yield property_text("MI", f"length:{rules.length}", f"game:{number}", f"ws:{white}", f"bs:{black}")
    yield from (
        property_text(f"P{colour}", one_line(name)) for colour, name in zip(COLOURS, match.players, strict=True)
    )
    if not number:
        yield from _header(match)
    on = {"Crawford": rules.crawford, "CrawfordGame": game.start.crawford, "Jacoby": rules.jacoby}
    if any(on.values()):
        yield property_text("RU", ":".join(name for name in on if on[name]))
    if game.winner is not None:
        last = game.turns[-1] if game.turns else None
        played_out = last and (last.action == "pass" or state_after(last).board.is_finished)
        yield property_text("RE", f"{COLOURS[game.winner]}+{game.points}{'' if played_out else 'R'}")
        if last and last.action == "resign":
            # A resignation has no node, so its comment has a property of our own.
            yield _remarks("RC", last)


def _on_roll(state: GameState) -> str:
    return property_text("PL", COLOURS[SEATS.index(state.turn)])


def _board(state: GameState) -> str:
    sides = []
    for player, side in enumerate((state.board, state.board.flipped())):
        letters = [LETTERS[player][point] for point, n in enumerate(side.counts) for _ in range(n)]
        sides += [property_text(f"A{COLOURS[player]}", *letters)] * bool(letters)
    return f";{_on_roll(state)}AE[a:y]{''.join(sides)}"


def _setting(state: GameState, expected: GameState) -> Iterator[str]:
    if (state.board, state.turn) != (expected.board, expected.turn):
        yield _board(state)
    if (state.cube, state.cube_owner) != (expected.cube, expected.cube_owner):
        yield f";CV[{state.cube}]"
        yield f";CP[{COLOURS[SEATS.index(state.cube_owner)].lower() if state.cube_owner else 'c'}]"


def _nodes(turn: Turn) -> Iterator[str]:
    dice, colour = "{}{}".format(*turn.dice) if turn.dice else "", COLOURS[turn.player]
    roll = f";{_on_roll(turn.state)}DI[{dice}]"
    if turn.move:
        steps = tuple(sorted(turn.move.steps, key=lambda step: -step.source))
        forward = len(steps) <= MOST_STEPS and all(step.source > step.target for step in steps)
        if forward and position_after(turn.state.position, steps) == turn.move.result:
            letters = "".join(LETTERS[turn.player][point] for step in steps for point in (step.source, step.target))
            yield f";{colour}[{dice}{letters}]{_remarks('C', turn)}"
        else:
            yield from (roll, _board(state_after(turn)) + _remarks("C", turn))
    elif turn.action != "resign":
        yield f";{colour}[{'double' if turn.redoubled else CUBE_WORDS[turn.action]}]{_remarks('C', turn)}"
    elif dice:
        yield roll


def _game(match: Match, number: int, game: Game) -> str:
    lines = ["".join(_root(match, number, game))]
    expected = replace(game.start, board=Position.start(), cube=1, cube_owner=CENTRE)
    for turn in game.turns:
        lines += [*_setting(turn.state, expected), *_nodes(turn)]
        expected = state_after(turn)
    return "\n".join(lines) + ")\n"


def sgf_text(match: Match) -> str:
    games = match.games or (Game(GameState(Position.start())),)
    return "".join(_game(match, number, game) for number, game in enumerate(games))
