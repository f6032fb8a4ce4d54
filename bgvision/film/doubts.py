"""Why a decoded play may be wrong, and what else it may have been."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bgvision.film.decoding import Decoded
from bgvision.film.film import Film
from bgvision.film.games import SeenGame
from bgvision.film.lattice import Move, Played
from bgvision.film.plays import START, position_of
from bgvision.film.throws import Throw
from bgvision.game.moves import Dice, legal_moves
from bgvision.game.notation import Play, play_between
from bgvision.game.side import Side

SURE, WORTH_NAMING, MOST_NAMED = 0.95, 0.01, 3
NEAR = 12
"""Moments within which two guesses at one play are the same turn."""
HIDDEN_BELOW, HIDDEN_SECONDS = 0.5, 4
TRUSTED_AFTER, TRUSTED_ERRORS = 20, 0.03
"""Clear dice outweigh the rules once so many of the film's have fitted their plays, and all but this share."""


@dataclass(frozen=True)
class Doubt:
    moment: int
    reasons: tuple[str, ...]
    """Clauses."""
    alternatives: tuple[str, ...] = ()
    """As the notes file takes them, after the time."""


def side_name(side: int) -> str:
    return str(Side.LIGHT if side > 0 else Side.DARK)


def play_in(played: Played) -> Play:
    return play_between(position_of(played.before, played.side), played.dice, position_of(played.after, played.side))


def _written(played: Played) -> str:
    return "{} {}{} {}".format(side_name(played.side), *played.dice, str(play_in(played).move) or "cannot move")


def _with_roll(played: Played, throw: Throw) -> Played:
    return played._replace(dice=(throw.faces[0], throw.faces[-1]))


def _rolls_that_fit(played: Played) -> Iterator[Dice]:
    before, after = (position_of(board, played.side) for board in (played.before, played.after))
    for dice in ((high, low) for high in range(6, 0, -1) for low in range(high, 0, -1)):
        if after in ([move.result for move in legal_moves(before, dice)] or [before]):
            yield dice


class Doubter:
    def __init__(self, decoded: Decoded, film: Film, times: Sequence[float]) -> None:
        self.decoded, self.film, self.times = decoded, film, times
        self.guesses = defaultdict[int, list[tuple[Played, float]]](list)
        for move, chance in decoded.chances.items():
            self.guesses[move.moment].append((move.played, chance))
        moves = [event for event in decoded.events if isinstance(event, Move)]
        self.made = {move.played for move in moves}
        fitting = [t.shows(move.played.dice) for move in moves if (t := self.throw_of(move)) and t.sure]
        self.dice_trusted = sum(fitting) >= TRUSTED_AFTER and fitting.count(False) <= 1 + TRUSTED_ERRORS * len(fitting)

    def throw_of(self, move: Move) -> Throw | None:
        return None if move.throw is None else self.decoded.throws[move.throw]

    def as_recorded(self, move: Move) -> Played:
        """With the roll that the dice show, where they are plainer than the rules."""
        throw = self.throw_of(move)
        plain = throw and throw.sure and self.dice_trusted and not move.noted and not throw.repeats
        return _with_roll(move.played, throw) if throw and plain else move.played

    def hidden_between(self, first: int, last: int) -> bool:
        """Whether a turn could have passed unseen."""
        moments = range(first, min(last, len(self.times) - 1))
        spans = [self.times[k + 1] - self.times[k] for k in moments if self.decoded.clear[k] < HIDDEN_BELOW]
        return sum(spans) >= (1 if self.film.photos else HIDDEN_SECONDS)

    def _chances_near(self, move: Move) -> dict[Played, float]:
        chances = defaultdict[Played, float](float)
        for moment in range(move.moment - NEAR, move.moment + NEAR + 1):
            for played, chance in self.guesses.get(moment, ()):
                chances[played] += chance
        return chances

    def _rivals(self, move: Move) -> list[Played]:
        """Other plays from the same position, or failing those, at the same time."""
        chances = self._chances_near(move)
        others = [p for p in sorted(chances, key=lambda p: -chances[p]) if chances[p] > WORTH_NAMING]
        others = [p for p in others if p not in self.made and p.side == move.played.side]
        at_once = {played for k in (-1, 0, 1) for played, _ in self.guesses.get(move.moment + k, ())}
        return [p for p in others if p.before == move.played.before] or [p for p in others if p in at_once]

    def _gap(self, game: SeenGame, place: int) -> Iterator[str]:
        arrival = game.arrivals.get(place)
        if other := self.decoded.other_home:
            yield f"light seems to bear off at the {self.decoded.light_home}, but --light-home {other} fits too"
        if arrival and not arrival.noted and place:
            left = self.film.when(self.times[game.departures.get(place, arrival.moment)])
            yield f"the game could not be followed from {left}, so turns before this one may be missing or wrong"
        elif arrival and not arrival.noted and arrival.board != START:
            yield "the game's start is not seen, so it is picked up at this position"

    def _about_dice(self, move: Move, since: int) -> Iterator[str]:
        played, throw = move.played, self.throw_of(move)
        if not throw and played.before == played.after:
            yield "no dice are seen and nothing moves, so the roll is only one that cannot be played"
        elif not throw and self.hidden_between(since, move.moment):
            yield "the board is hidden for a while and no dice are seen"
        elif throw and self.as_recorded(move) != played:
            yield "the play does not fit the dice, which may yet be misread"
        elif throw and throw.sure and not throw.shows(played.dice):
            yield "the dice seem to show {}{}, which would make the play illegal".format(*throw.faces)
        elif play_in(played).illegal:
            yield "no legal play fits what is seen"

    def of_move(self, game: SeenGame, place: int) -> Doubt | None:
        move = game.moves[place]
        if move.noted:
            return None
        played, throw = move.played, self.throw_of(move)
        since = game.moves[place - 1].moment if place else game.arrivals[0].moment
        reasons, rivals = [*self._gap(game, place), *self._about_dice(move, since)], self._rivals(move)
        if self._chances_near(move)[played] < SURE and not reasons:
            if rivals and rivals[0][:2] == played[:2] and rivals[0].after == played.after:
                reasons.append(f"the dice are {'unclear' if throw else 'not seen'}, and the play fits another roll")
            elif rivals and rivals[0].before != played.before:
                reasons.append("the position before it is not certain")
            else:
                reasons.append("the film does not settle the play")
        if not reasons:
            return None
        if throw and len(throw.faces) == 2:
            rivals = [played, _with_roll(played, throw), *rivals] if throw.sure else rivals
        else:
            rivals += [played._replace(dice=dice) for dice in _rolls_that_fit(played)]
        named = [text for text in dict.fromkeys(map(_written, rivals)) if text != _written(self.as_recorded(move))]
        return Doubt(move.moment, tuple(reasons), tuple(named[:MOST_NAMED]))
