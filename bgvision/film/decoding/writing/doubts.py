"""Why a decoded play may be wrong, and what else it may have been."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from bgvision.film.decoding.plays import ROLLS, START, position_of
from bgvision.film.decoding.searching.guesses import Event, Found, Played
from bgvision.film.decoding.seeing.throws import Throw
from bgvision.film.decoding.timeline import Timeline
from bgvision.film.decoding.writing.games import SeenGame, SeenTurn
from bgvision.game.moves import Dice, legal_moves
from bgvision.game.notation import Play, play_between
from bgvision.game.side import Side

SURE, MOST_NAMED = 0.98, 3
UNCLEAR_SHARE, FEWEST_JUDGED, PROVING_RUN = 0.2, 15, 8
HANDED_DOWN = "the position before it is not certain"
UNCLEAR_ROLL, UNSEEN_ROLL = (f"the dice are {how}, and the play fits another roll" for how in ("unclear", "not seen"))


@dataclass(frozen=True)
class Doubt:
    reasons: tuple[str, ...]
    """Clauses."""
    alternatives: tuple[str, ...] = ()
    """As the notes file takes them, after the time."""


def side_name(side: int) -> str:
    return str(Side.LIGHT if side > 0 else Side.DARK)


@lru_cache(maxsize=512)
def play_in(played: Played) -> Play:
    return play_between(position_of(played.before, played.side), played.dice, position_of(played.after, played.side))


def written(played: Played) -> str:
    return "{} {}{} {}".format(side_name(played.side), *played.dice, str(play_in(played).move) or "cannot move")


def _with_roll(played: Played, throw: Throw) -> Played:
    return played._replace(dice=(throw.faces[0], throw.faces[-1]))


@lru_cache(maxsize=512)
def _rolls_that_fit(played: Played) -> list[Dice]:
    before, after = (position_of(board, played.side) for board in (played.before, played.after))
    return [dice for dice in ROLLS[::-1] if after in ([move.result for move in legal_moves(before, dice)] or [before])]


def as_recorded(turn: SeenTurn) -> Played:
    """With the roll that the dice show, where they are plainer than the rules."""
    event, throw = turn.event, turn.event.throw
    plain = throw and throw.sure and turn.dice_trusted and not event.noted and not throw.repeats
    return _with_roll(turn.played, throw) if throw and plain else turn.played


def _about_arrival(arrival: Event, turn: SeenTurn, earlier: SeenTurn | None, timeline: Timeline) -> Iterator[str]:
    home = turn.view.light_home
    if others := [r.view.light_home for r in arrival.rivals if isinstance(r, Found) and r.view.light_home != home]:
        yield f"light seems to bear off at the {home}, but --light-home {others[0]} fits too"
    if earlier:
        left = timeline.when(arrival.moment if earlier.left is None else earlier.left)
        yield f"the game could not be followed from {left}, so turns before this one may be missing or wrong"
    elif turn.played.before != START:
        yield "the game's start is not seen, so it is picked up at this position"


def _in_a_glimpse(turns: Sequence[SeenTurn], place: int) -> bool:
    """A position that is picked up proves itself only by the run of legal turns that follows it."""
    first = next(k for k in range(place, -1, -1) if turns[k].arrival)
    arrival, run = turns[first].arrival, turns[first : first + PROVING_RUN]
    guessed = arrival and not arrival.noted and run[0].played.before != START
    return bool(guessed) and any(turn.left is not None for turn in run[place - first :])


def _stray_throw(turn: SeenTurn, earlier: SeenTurn | None, timeline: Timeline) -> bool:
    """Whether its roll is unseen, though dice were thrown in it or the turn before that are neither's."""
    taken = earlier and earlier.event.throw and earlier.event.throw.first
    moments = range((earlier or turn).since + 1, turn.moment)
    return not turn.event.throw and any(timeline.thrown[k] for k in moments if k != taken)


def _about_dice(
    turn: SeenTurn, earlier: SeenTurn | None, following: SeenTurn | None, timeline: Timeline
) -> Iterator[str]:
    played, throw = turn.played, turn.event.throw
    if not throw and played.before == played.after:
        yield "no dice are seen and nothing moves, so the roll is only one that cannot be played"
    elif not throw and timeline.hidden_between(turn.since, turn.moment):
        yield "the board is hidden for a while and no dice are seen"
    elif not throw and turn.moment in (turn.since, following and following.moment):
        yield "no dice are seen, and no picture shows this turn apart from the other side's"
    elif _stray_throw(turn, earlier, timeline):
        yield "its roll is not seen, though other dice are"
    elif played.before == played.after and following and _stray_throw(following, turn, timeline):
        yield "nothing moves, and its dice may be those of the next turn"
    elif throw and as_recorded(turn) != played:
        yield "the play does not fit the dice, which may yet be misread"
    elif throw and throw.speaks_against(played.dice):
        yield "the dice seem to show {}{}, which would make the play illegal".format(*throw.faces)
    elif play_in(played).illegal:
        yield "no legal play fits what is seen"


def _other_rolls(turn: SeenTurn) -> list[Played]:
    """The same play with a roll that the dice leave open. How sensible it would be does not rule one out."""
    played, throw = turn.played, turn.event.throw
    return [
        played._replace(dice=dice)
        for dice in ([] if throw and throw.sure else _rolls_that_fit(played))
        if dice != played.dice and (not throw or {*dice} & {*throw.faces})
    ]


def _why_unsure(turn: SeenTurn, rival: Played | None) -> str:
    if rival and rival._replace(dice=turn.played.dice) == turn.played:
        return UNCLEAR_ROLL if turn.event.throw else UNSEEN_ROLL
    if rival and rival.before != turn.played.before:
        return HANDED_DOWN
    return "the film does not settle the play"


def doubt_of(game: SeenGame, place: int, timeline: Timeline) -> Doubt | None:
    turn, earlier, following = (
        game.turns[k] if 0 <= k < len(game.turns) else None for k in (place, place - 1, place + 1)
    )
    assert turn
    played, event, throw = turn.played, turn.event, turn.event.throw
    rivals = [rival for rival in event.rivals if isinstance(rival, Played)]
    rivals = [rival for rival in rivals if rival.before == played.before] or rivals
    reasons = [each.remark for each in (turn.arrival, event) if each and each.remark]
    if not event.noted:
        if turn.arrival and not turn.arrival.noted:
            reasons += _about_arrival(turn.arrival, turn, earlier, timeline)
        reasons += _about_dice(turn, earlier, following, timeline)
        if event.chance < SURE and not reasons:
            reasons.append(_why_unsure(turn, rivals[0] if rivals else None))
        if not reasons and (others := _other_rolls(turn)):
            reasons.append(_why_unsure(turn, others[0]))
        if not reasons and _in_a_glimpse(game.turns, place):
            reasons.append("the game is followed for only a few turns here, so the position may be misread")
        if game.in_unclear_film and not reasons:
            reasons.append("so much of the film is unclear that no turn of it is certain")
    if not reasons:
        return None
    if throw and (throw.sure or throw.speaks_against(played.dice)):
        rivals = [played, _with_roll(played, throw), *rivals]
    rivals += _other_rolls(turn)
    named = [text for text in dict.fromkeys(map(written, rivals)) if text != written(as_recorded(turn))]
    return Doubt(tuple(reasons), tuple(named[:MOST_NAMED]))


def _is_troubled(game: SeenGame, place: int, timeline: Timeline, harmless: set[str]) -> bool:
    doubt = doubt_of(game, place, timeline)
    return game.turns[place].event.noted or bool(doubt and {*doubt.reasons} - harmless)


def with_clarity(games: Sequence[SeenGame], timeline: Timeline, checkers_clear: bool) -> list[SeenGame]:
    """Where many plays are doubted or corrected, the pictures mislead, and the others may only seem to fit.

    A doubt that is handed down has been counted already. Faint pips hide a play only where the checkers are unclear.
    """
    harmless = {HANDED_DOWN, UNCLEAR_ROLL, UNSEEN_ROLL} if checkers_clear else {HANDED_DOWN}
    troubles = [_is_troubled(game, place, timeline, harmless) for game in games for place in range(len(game.turns))]
    unclear = len(troubles) >= FEWEST_JUDGED and sum(troubles) > UNCLEAR_SHARE * len(troubles)
    return [replace(game, in_unclear_film=unclear) for game in games]
