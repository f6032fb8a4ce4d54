"""Read `.mat` text as a match."""

import re
from dataclasses import replace
from functools import partial

from bgvision.errors import BgvisionError
from bgvision.game.files.draft import Draft, GameDraft, assembled
from bgvision.game.files.header import Tags
from bgvision.game.files.limits import cut_short
from bgvision.game.files.mat.games import read_game
from bgvision.game.files.mat.lines import GameText, MatchText, split_text
from bgvision.game.files.scribe import GameRead, Score
from bgvision.game.match import Game, MatchRead
from bgvision.game.state import GameState

TURN_TAG = re.compile(r"(Comment|Doubt) ([0-9]{1,5})\.([0-9]{1,5})")
"""Ours, for a game and a turn, from 1. It stands in the header, because gnubg reads any line of a game as a row."""
NAME_TAGS = ("player 1", "player 2")
RATED = re.compile(r"(.+?) ?(?:, ?|\()([0-9]{3,4}(?:\.[0-9]+)?(?:/[0-9]+)?)\)?")


def _read_turned(text: GameText, start: GameState, checkers: int, next_score: Score | None) -> GameRead:
    """A game whose columns are the other way round."""
    read = read_game(text, start.turned(), checkers, next_score and (next_score[1], next_score[0]))
    game = read.game
    turns = tuple(replace(turn, player=1 - turn.player, state=turn.state.turned()) for turn in game.turns)
    winner = None if game.winner is None else 1 - game.winner
    return replace(read, game=replace(game, start=game.start.turned(), turns=turns, winner=winner))


def _name_and_rating(written: str, tags: Tags) -> tuple[str, str]:
    """The header has a name in full, if the columns do not."""
    for name, value in tags:
        if name.lower() in NAME_TAGS and value.replace(":", ";") == written:
            return value, ""
    return (rated[1], rated[2]) if (rated := RATED.fullmatch(written)) else (written, "")


def _game_drafts(text: MatchText, players: list[str], tags: Tags) -> list[GameDraft]:
    drafts, games = [], text.games
    if len(games) > 1 and games[-1].names and not games[-1].cells and 0 < (text.length or 0) <= max(games[-1].score):
        games = games[:-1]  # Only the final score.
    for game in games:
        names = [_name_and_rating(name, tags)[0] for name in game.names or ()]
        turned = names != players and names == players[::-1]
        score = None if not game.names else (game.score[1], game.score[0]) if turned else game.score
        if game.names or game.fault:
            read = partial(_read_turned if turned else read_game, game)
            drafts.append(GameDraft(score, game.crawford, read, game.line))
    return drafts


def _with_turn_tags(games: tuple[Game, ...], tags: Tags) -> tuple[Game, ...]:
    turns = [list(game.turns) for game in games]
    for name, value in tags:
        if found := TURN_TAG.fullmatch(name):
            game, k = int(found[2]) - 1, int(found[3]) - 1
            if 0 <= game < len(games) and 0 <= k < len(turns[game]):
                turn = turns[game][k]
                turns[game][k] = replace(turn, doubt=value) if found[1] == "Doubt" else replace(turn, comment=value)
    return tuple(replace(game, turns=tuple(tagged)) for game, tagged in zip(games, turns, strict=True))


def read_match(source: str) -> MatchRead:
    """A game that is garbled or cut short is read up to that line. Text that is no match at all is refused."""
    text = split_text(source)
    if text.length is None:
        cure = "give a .mat, .xg, .sgf or .bgf file, or export the match as one"
        raise BgvisionError("not_a_match", f"This has no line such as '7 point match' before its games; {cure}.")
    name_tags = [tag for tag in text.tags if tag[0].lower() in NAME_TAGS][:2]
    tags = [tag for tag in text.tags if tag[0].lower() not in NAME_TAGS and not TURN_TAG.fullmatch(tag[0])]
    written = next((game.names for game in text.games if game.names), ("", ""))
    (left, left_rating), (right, right_rating) = (_name_and_rating(name, name_tags) for name in written)
    tags += [("Player 1 Elo", left_rating), ("Player 2 Elo", right_rating)]
    cut = cut_short(text.last_line)
    error = cut if text.cut else None
    if text.fault:
        error = BgvisionError("bad_line", f"The match is read only up to line {text.last_line}, because {text.fault}.")
    games = _game_drafts(text, [left, right], name_tags)
    read = assembled(Draft((left, right), text.length, tags, text.comments, games, error, if_unfinished=cut))
    return replace(read, match=replace(read.match, games=_with_turn_tags(read.match.games, text.tags)))
