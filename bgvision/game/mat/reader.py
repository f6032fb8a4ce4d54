"""Read `.mat` text as a match."""

import re
from dataclasses import replace

from bgvision.errors import BgvisionError
from bgvision.game.mat.games import read_game
from bgvision.game.mat.lines import GameText, MatchText, split_text
from bgvision.game.match import Game, Match, MatchRead, Rules
from bgvision.game.position import Position
from bgvision.game.replay import opening_state
from bgvision.game.state import LARGEST_CUBE_LOG, GameState

RULE_TAGS = ("player 1", "player 2", "variation", "crawford", "jacoby", "beaver", "cubelimit")
"""What these say is kept elsewhere in a match."""
TURN_TAG = re.compile(r"(Comment|Doubt) ([0-9]{1,5})\.([0-9]{1,5})")
"""Ours, for a game and a turn, from 1. It stands in the header, because gnubg reads any line of a game as a row."""
NACKGAMMON = {24: 2, 23: 2, 13: 4, 8: 3, 6: 4}
STARTS = {"backgammon": Position.start(), "nackgammon": Position.from_points(NACKGAMMON, NACKGAMMON)}
GALAXY_MONEY_LENGTH = 16


def _rules(text: MatchText, tags: dict[str, str], notes: list[str]) -> Rules:
    length, limit = text.length or 0, tags.get("cubelimit", "")
    if length == GALAXY_MONEY_LENGTH and "galaxy" in tags.get("site", ""):
        notes.append(f"Backgammon Galaxy writes money play as a match to {length}, so this is graded as money.")
        length = 0
    log = int(limit).bit_length() - 1 if re.fullmatch(r"[0-9]{1,9}", limit) else 0
    crawford, jacoby, beavers = tags.get("crawford") != "off", tags.get("jacoby") == "on", tags.get("beaver") == "on"
    return Rules(length, crawford, jacoby, beavers, min(log, LARGEST_CUBE_LOG) if log > 0 else Rules().largest_cube_log)


def _start(rules: Rules, board: Position, game: GameText, earlier: list[Game]) -> GameState:
    state = replace(opening_state(rules, game.score, earlier), board=board)
    # A file that begins at match point may begin after the Crawford game.
    doubled = not earlier and any(cell.kind == "double" for cell in game.cells)
    return replace(state, crawford=state.crawford and not doubled)


def _turned(game: Game) -> Game:
    """For a game whose columns are the other way round."""

    def turned(state: GameState) -> GameState:
        state = replace(state, bottom_score=state.top_score, top_score=state.bottom_score)
        return replace(state, board=state.board.flipped(), turn=-state.turn, cube_owner=-state.cube_owner)

    turns = tuple(replace(turn, player=1 - turn.player, state=turned(turn.state)) for turn in game.turns)
    winner = None if game.winner is None else 1 - game.winner
    return replace(game, start=turned(game.start), turns=turns, winner=winner)


def _with_turn_tags(games: list[Game], tags: list[tuple[str, str]]) -> tuple[Game, ...]:
    turns = [list(game.turns) for game in games]
    for name, value in tags:
        if found := TURN_TAG.fullmatch(name):
            game, k = int(found[2]) - 1, int(found[3]) - 1
            if 0 <= game < len(games) and 0 <= k < len(turns[game]):
                turn = turns[game][k]
                turns[game][k] = replace(turn, doubt=value) if found[1] == "Doubt" else replace(turn, comment=value)
    return tuple(replace(game, turns=tuple(tagged)) for game, tagged in zip(games, turns, strict=True))


def _garbled(line: int, sentence: str) -> BgvisionError:
    cause, _, cure = sentence.rstrip(".").partition("; ")
    cause = cause[0].lower() + cause[1:]
    return BgvisionError("bad_line", f"The match is read only up to line {line}, because {cause}; {cure}.")


def _cut_short(line: int) -> BgvisionError:
    cure = "save the whole match again if there is more"
    return BgvisionError("cut_short", f"The file stops in the middle of a game, at line {line}; {cure}.")


def _without_cut_play(game: Game) -> Game:
    """A play that stops short where the file does is not the player's fault."""
    return replace(game, turns=game.turns[:-1]) if game.turns and game.turns[-1].illegal else game


def _games(text: MatchText, rules: Rules, board: Position, notes: list[str]) -> tuple[list[Game], BgvisionError | None]:
    games: list[Game] = []
    named = [game for game in text.games if game.names]
    stopped = text.fault and _garbled(text.last_line, f"{text.fault}; correct that line")
    for game, following in zip(named, [*named[1:], None], strict=False):
        start = _start(rules, board, game, games)
        if games and not game.cells and 0 < rules.length <= max(game.score):
            break  # Only the final score.
        if problems := start.problems():
            return games, _garbled(game.line, f"{problems[0]}; correct that game's score or the match length")
        next_score = None if not following else following.score[::-1] if _swapped(game, following) else following.score
        read = read_game(start, game.cells, next_score)
        games.append(_turned(read.game) if _swapped(game, named[0]) else read.game)
        if read.fault:
            return games, _garbled(*read.fault)
        if game is text.games[-1] and read.game.winner is None:
            games[-1] = games[-1] if stopped else _without_cut_play(games[-1])
            return games, stopped or _cut_short(text.last_line)
        if read.game.winner is None:
            notes.append(f"The game that starts at line {game.line} has no result.")
        elif read.winner_guessed:
            notes.append(f"The spacing does not show who won the game at line {game.line}, so that is a guess.")
    if stopped or len(named) < len(text.games) or not named:
        return games, stopped or _cut_short(text.last_line)
    if games[-1].winner is not None and max(games[-1].score_after) < rules.length:
        notes.append(f"The file ends at line {text.last_line}, before the match is won.")
    return games, None


def _swapped(one: GameText, other: GameText) -> bool:
    return one.names != other.names and one.names == (other.names or ())[::-1]


def read_match(source: str) -> MatchRead:
    """A match that is garbled or cut short is read up to that line. Text that is no match at all is refused."""
    text, notes = split_text(source), list[str]()
    if text.length is None:
        cure = "export the match as Jellyfish .mat text"
        raise BgvisionError("not_a_match", f"This has no line such as '7 point match' before its games; {cure}.")
    tags = {name.lower(): value.lower() for name, value in text.tags}
    variation = tags.get("variation") or "backgammon"
    if variation not in STARTS:
        raise BgvisionError("not_a_match", f"This is {variation[:40]!r}; only backgammon and Nackgammon are graded.")
    rules = _rules(text, tags, notes)
    games, error = _games(text, rules, STARTS[variation], notes)
    left, right = next((game.names for game in text.games if game.names), ("", ""))
    kept = [(name, value) for name, value in text.tags if name.lower() not in RULE_TAGS and value]
    match = Match(
        (left or "Player 1", right or "Player 2"),
        rules,
        _with_turn_tags(games, text.tags),
        tuple((name, value) for name, value in kept if not TURN_TAG.fullmatch(name)),
        tuple(text.comments),
    )
    return MatchRead(match, error, tuple(notes))
