"""What is kept of a reviewed match: JSON from which records and drills are made, with no match and no engine."""

import re
from collections import defaultdict
from typing import Any, TypedDict

from bgvision.game.files.reading import fingerprint
from bgvision.game.match import Match
from bgvision.game.xgid import from_xgid
from bgvision.reviewing.grades import Decision, Rating
from bgvision.reviewing.kinds import kinds_of
from bgvision.reviewing.questions import Answer, cube_action, cube_answer, plays_answer, ranked_plays
from bgvision.reviewing.result import Review

FORMAT = 1
DATE = re.compile(r"([12][0-9]{3})[-./]([01]?[0-9])[-./]([0-3]?[0-9])")


class Mistake(TypedDict):
    """A marked decision."""

    match: str
    """Its summary's `id`."""
    game: int
    turn: int
    """Indices, from 0."""
    move: int
    """The row of a `.mat` file."""
    player: int
    players: list[str]
    xgid: str
    played: str
    best: str
    loss: float
    mark: str
    too_close: bool
    kinds: list[str]
    """What `kinds_of` gives."""
    analysis: Answer
    """As an engine answers about the plays, or about the cube."""


class Summary(TypedDict):
    format: int
    id: str
    """The same for one match in any format."""
    source: str
    date: str | None
    """Such as 2024-03-05."""
    length: int
    players: list[str]
    score: list[int]
    """As it is announced. For money, the points won in these games."""
    winner: int | None
    """Of the match, or of a money session's points."""
    assumed: list[str]
    """Sentences on what the grades rest on."""
    luck: list[float]
    ratings: list[dict[str, list[Any]]]
    """For each player and each of `kinds_of`: the fields of a `Rating`."""
    mistakes: list[Mistake]


def move_number(match: Match, game: int, turn: int) -> int:
    return (turn + match.games[game].turns[0].player) // 2 + 1


def announced_score(match: Match) -> list[int]:
    """A match to 3 is won 3-0, whatever its last game was worth."""
    return [min(points, match.rules.length or points) for points in match.score]


def _date(match: Match) -> str | None:
    found = (DATE.match(value.strip()) for name, value in match.tags if name in ("EventDate", "Date"))
    return next((f"{date[1]}-{date[2]:0>2}-{date[3]:0>2}" for date in found if date), None)


def _mistake(match: Match, match_id: str, error: Decision) -> Mistake:
    cube, played = error.cube_action, error.played_move
    return Mistake(
        match=match_id,
        game=error.game,
        turn=error.turn,
        move=move_number(match, error.game, error.turn),
        player=error.player,
        players=list(match.players),
        xgid=error.xgid,
        played=error.played,
        best=error.best,
        loss=error.loss,
        mark=str(error.mark),
        too_close=error.too_close,
        kinds=kinds_of(error),
        analysis=cube_answer(cube) if cube else plays_answer(list(error.moves), played.move if played else None),
    )


def decision_of(mistake: Mistake) -> Decision:
    state, analysis = from_xgid(mistake["xgid"].removeprefix("XGID=")), mistake["analysis"]
    moves, cube = (tuple(ranked_plays(state, analysis)), None) if state.dice else ((), cube_action(analysis))
    place = mistake["game"], mistake["turn"], mistake["player"]
    return Decision(*place, state, mistake["played"], mistake["best"], mistake["loss"], True, moves, cube)


def _ratings(review: Review, player: int) -> dict[str, list[Any]]:
    by_kind = defaultdict(list)
    for decision in review.decisions():
        for kind in kinds_of(decision) if decision.player == player else ():
            by_kind[kind].append(decision)
    ratings = {kind: Rating.of(decisions) for kind, decisions in by_kind.items()}
    return {kind: [rating.decisions, rating.loss, list(rating.errors)] for kind, rating in ratings.items()}


def rating_of(summary: Summary, player: int, *kinds: str) -> Rating:
    kept = (summary["ratings"][player][kind] for kind in kinds if kind in summary["ratings"][player])
    return Rating.total([Rating(decisions, loss, tuple(errors)) for decisions, loss, errors in kept])


def summary_of(review: Review) -> Summary | None:
    """None when nothing was graded."""
    if not (match := review.match) or not any(review.decisions()):
        return None
    length, match_id, score = match.rules.length, fingerprint(match), announced_score(match)
    if not length:
        score = [after - before for after, before in zip(score, match.games[0].score_before, strict=True)]
    return Summary(
        format=FORMAT,
        id=match_id,
        source=review.source,
        date=_date(match),
        length=length,
        players=list(match.players),
        score=score,
        winner=score.index(max(score)) if max(score) >= length and score[0] != score[1] else None,
        assumed=[each.message for each in review.assumptions],
        luck=[player.luck for player in review.players],
        ratings=[_ratings(review, player) for player in (0, 1)],
        mistakes=[_mistake(match, match_id, error) for error in review.errors],
    )
