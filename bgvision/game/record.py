"""A match as plain JSON that an editor can change in any way. Replaying it marks the entries that no longer fit.

A record holds only what the players did. States, scores and results follow from that, so they follow an edit too.
docs/match-files.md lists the keys.
"""

from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from typing import Any

from bgvision.errors import BgvisionError
from bgvision.game.match import SEATS, Game, Match, Rules, Turn
from bgvision.game.moves import Dice, Move, Step, position_after
from bgvision.game.notation import Play, play_between, play_of
from bgvision.game.position import BAR, CHECKERS_A_SIDE, OFF, Position
from bgvision.game.replay import BACKGAMMON, Replay, opening_state, same_setting, state_after
from bgvision.game.state import GameState
from bgvision.game.xgid import from_xgid, to_xgid

FORMAT, VERSION = "bgvision-match", 1
Json = dict[str, Any]

_play_of = lru_cache(maxsize=4096)(play_of)
"""An edit leaves most plays as they were."""


@dataclass(frozen=True)
class ReplayedEntry:
    state: GameState
    """Before the entry, with its dice."""
    turn: int | None = None
    """Its place among the turns of its game in the match."""
    misfit: str | None = None
    """Why it has none."""


@dataclass(frozen=True)
class ReplayedGame:
    start: GameState
    end: GameState
    player: int
    """Who acts next."""
    winner: int | None
    points: int
    entries: tuple[ReplayedEntry, ...]


@dataclass(frozen=True)
class Replayed:
    match: Match
    """The turns that fit. It lacks the games that come after the match is won."""
    games: tuple[ReplayedGame, ...]


def _present(**keys: Any) -> Json:
    return {key: value for key, value in keys.items() if value is not None}


def _entry_of(turn: Turn, expected: GameState, points: int) -> Json:
    state, move = turn.state, turn.move
    by_steps = not move or (
        all(step.source != OFF and step.target != BAR for step in move.steps)
        and position_after(state.position, move.steps) == move.result
    )
    return _present(
        player=turn.player,
        action=turn.action,
        dice=turn.dice and list(turn.dice),
        steps=move and [[step.source, step.target] for step in move.steps],
        after=list(move.result.counts) if move and not by_steps else None,
        illegal=bool(turn.illegal) or None,
        redoubled=turn.redoubled or None,
        level=min(max(-(-points // state.cube), 1), BACKGAMMON) if turn.action == "resign" else None,
        setup=None if same_setting(state, expected) else to_xgid(replace(state, dice=None)),
        doubt=turn.doubt,
        comment=turn.comment,
    )


def _game_of(game: Game, earlier: Match) -> Json:
    expected = opening = opening_state(earlier.rules, game.score_before, earlier.games)
    entries: list[Json] = []
    for turn in game.turns:
        if turn.action != "resign" and (not entries or (expected.offer is None and Replay(expected).may_skip())):
            expected = replace(expected, turn=turn.state.turn)
        entries.append(_entry_of(turn, expected, game.points))
        expected = state_after(turn)
    record = _present(
        score=list(game.score_before) if game.score_before != earlier.score else None,
        crawford=game.start.crawford if game.start.crawford != opening.crawford else None,
        checkers=game.checkers if game.checkers != CHECKERS_A_SIDE else None,
        entries=entries,
    )
    again, _ = _replayed_game(record, earlier)
    if (again.winner, again.points) != (game.winner, game.points):
        record["result"] = [game.winner, game.points]
    return record


def record_of(match: Match) -> Json:
    return {
        "format": FORMAT,
        "version": VERSION,
        "players": list(match.players),
        "rules": asdict(match.rules),
        "assumed": list(match.assumed),
        "tags": [list(tag) for tag in match.tags],
        "comments": list(match.comments),
        "games": [_game_of(game, replace(match, games=match.games[:k])) for k, game in enumerate(match.games)],
    }


def _within(value: Any, lowest: int, highest: int) -> int:
    if not isinstance(value, int) or not lowest <= value <= highest:
        raise ValueError(value)
    return value


def _dice(entry: Json) -> Dice | None:
    if not entry.get("dice"):
        return None
    low, high = sorted(_within(die, 1, 6) for die in entry["dice"])
    return high, low


def _play(position: Position, dice: Dice, entry: Json) -> Play:
    if after := entry.get("after"):
        counts = tuple(_within(n, -CHECKERS_A_SIDE, CHECKERS_A_SIDE) for n in after)
        return play_between(position, dice, GameState(Position(counts)).checked("bad_play", "play it again").board)
    steps = entry.get("steps") or ()
    return _play_of(position, dice, tuple(Step(_within(a, 1, BAR), _within(b, OFF, BAR - 1), False) for a, b in steps))


def _seat(replay: Replay, entry: Json, first: bool) -> None:
    if setup := entry.get("setup"):
        given = from_xgid(setup.removeprefix("XGID="))
        replay.set_up(board=given.board, turn=given.turn, cube=given.cube, cube_owner=given.cube_owner)
    if entry["action"] in ("play", "double") and not replay.state.offer and (first or setup or replay.may_skip()):
        replay.set_up(turn=SEATS[entry["player"]])


def _act(replay: Replay, entry: Json, names: tuple[str, str]) -> None:
    player, action, dice, doubt = entry["player"], entry["action"], _dice(entry), entry.get("doubt")
    replay.check(action)
    if action != "resign" and player != replay.player:
        raise BgvisionError("bad_turn", f"It is {names[replay.player]}'s turn; insert one or delete this.")
    if action == "play":
        if not dice:
            raise BgvisionError("bad_turn", "The play has no roll; give one.")
        replay.play(dice, _play(replay.state.position, dice, entry), doubt)
    elif action == "double":
        replay.double(doubt)
    elif action == "take":
        replay.take(doubt, bool(entry.get("redoubled")))
    elif action == "pass":
        replay.drop(doubt)
    elif action == "resign":
        replay.resign(player, replay.state.cube * _within(entry.get("level", 1), 1, BACKGAMMON), dice, doubt)
    else:
        raise ValueError(action)
    turn = replay.turns[-1] = replace(replay.turns[-1], comment=entry.get("comment"))
    if turn.illegal and not entry.get("illegal"):
        replay.undo()
        raise BgvisionError("bad_turn", f"This is illegal: {turn.illegal}; correct it, or say that it stood.")


def _past_misfit(state: GameState, entry: Json) -> GameState:
    """A play's checkers are still moved if they can be, so that one slip does not mark the rest of the game."""
    if entry["action"] != "play":
        return state
    state = replace(state, turn=SEATS[entry["player"]], offer=None)
    move = Move((), state.position)
    with suppress(BgvisionError):
        move = _play(state.position, _dice(entry) or (1, 1), entry).move
    return state.after(Move((), state.position) if move.result.is_finished else move)


def _replayed_game(record: Json, earlier: Match, unfit: str | None = None) -> tuple[Game, ReplayedGame]:
    left, right = record.get("score") or earlier.score
    start = opening_state(earlier.rules, (left, right), earlier.games)
    if "crawford" in record:
        start = replace(start, crawford=bool(record["crawford"]) and (left, right).count(earlier.rules.length - 1) == 1)
    replay, entries = Replay(start, record.get("checkers", CHECKERS_A_SIDE)), list[ReplayedEntry]()
    for entry in record["entries"]:
        _within(entry["player"], 0, 1)
        try:
            if unfit:
                raise BgvisionError("bad_turn", unfit)
            if replay.winner is None:
                _seat(replay, entry, first=not entries)
            _act(replay, entry, earlier.players)
            entries.append(ReplayedEntry(replay.turns[-1].state, len(replay.turns) - 1))
        except BgvisionError as error:
            turn = SEATS[entry["player"]] if entry["action"] == "play" else replay.state.turn
            entries.append(ReplayedEntry(replace(replay.state, turn=turn, dice=_dice(entry)), misfit=error.message))
            if replay.winner is None:
                replay.state = _past_misfit(replay.state, entry)
    if result := record.get("result"):
        replay.winner, replay.points = None if result[0] is None else _within(result[0], 0, 1), int(result[1])
    game = replay.game()
    return game, ReplayedGame(game.start, replay.state, replay.player, game.winner, game.points, tuple(entries))


def _replayed(record: Json) -> Replayed:
    left, right = record["players"]
    match = Match(
        (left, right),
        Rules(**record.get("rules", {})),
        tags=tuple((name, value) for name, value in record.get("tags", ())),
        comments=tuple(record.get("comments", ())),
        assumed=tuple(record.get("assumed", ())),
    )
    games, unfit = [], None
    for game_record in record["games"]:
        score = game_record.get("score") or match.score
        if problems := opening_state(match.rules, (score[0], score[1])).problems():
            unfit = unfit or f"This game cannot be played, as {problems[0]}; change the length or the score."
        game, replayed_game = _replayed_game(game_record, match, unfit)
        games.append(replayed_game)
        if not unfit:
            match = replace(match, games=(*match.games, game))
    return Replayed(match, tuple(games))


def replayed(record: Json) -> Replayed:
    """Every entry is answered: with its turn in the match, or with why it does not fit."""
    try:
        if record["format"] != FORMAT:
            raise ValueError(record["format"])
        if record["version"] > VERSION:
            raise BgvisionError("bad_record", "This match was stored by a later version; update to open it.")
        return _replayed(record)
    except (AttributeError, LookupError, TypeError, ValueError):
        raise BgvisionError("bad_record", "The stored match is damaged; open its file or a backup again.") from None
