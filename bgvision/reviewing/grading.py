"""Grade every turn of a match from an engine's answers, then look again at the errors.

    grading = Grading(source, read, Effort(), answers)
    while questions := grading.questions():
        answers.update((question.key, ask_the_engine(question)) for question in questions)
    review = grading.review()

`answers` is all the state there is. Keep it to carry on after a stop, or to grade an edited match for the cost of the
turns that changed.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from bgvision.engine.worth.cube_choices import doubled_equity
from bgvision.engine.worth.match_equity import chance_after, chance_of_equity
from bgvision.errors import BgvisionError
from bgvision.game.match import Match, MatchRead
from bgvision.game.position import Position
from bgvision.game.state import GameState
from bgvision.reviewing.decisions import OBVIOUS_NO_DOUBLE, Place, cube_decision, play_decision, played_among
from bgvision.reviewing.effort import Effort
from bgvision.reviewing.grades import GradedTurn
from bgvision.reviewing.questions import Answer, Question, cube_action, ranked_plays
from bgvision.reviewing.result import Review
from bgvision.reviewing.weighing import weighed

Progress = Callable[[str, int, int], None]
"""Called with the stage (`turns` or `errors`), how much of it is done, and its total."""
PLAINLY_NO_DOUBLE = 2 * OBVIOUS_NO_DOUBLE
"""So far from a double at one ply, a deeper search would neither find an error nor make the decision count."""


class _Asked(NamedTuple):
    """The questions about one turn."""

    cube: Question | None
    plays: Question | None
    luck: Question | None


def _refusal(match: Match) -> BgvisionError | None:
    try:
        for game in match.games:
            if game.start.match_length:
                chance_after(game.start, 0)
    except BgvisionError as error:
        cause = error.message.partition(";")[0]
        return BgvisionError(error.code, f"{cause}; to grade it as money play, write '0 point match' in the file.")
    return None


def _first_questions(place: Place, depth: int) -> _Asked:
    """Where the cube was left alone, its question is only a glance."""
    turn, state = place.turn, place.turn.state
    opening = place.number == 0 and state.board == Position.start()
    before = replace(state, dice=None, offer=None)
    # The answer to a beaver is not graded, and nobody may double before the opening roll.
    cube_open = turn.action != "resign" and state.offer in (None, "D") and not (opening or before.why_no_double())
    rolled = turn.move is not None and turn.dice is not None
    return _Asked(
        Question("cube", before, min(depth, 1) if turn.action == "play" else depth) if cube_open else None,
        Question("plays", state, depth, turn.move) if rolled and not turn.illegal else None,
        Question("luck", state, opening=opening) if rolled else None,
    )


def _standing(state: GameState, equity: float) -> float:
    """Player 0's, from the equity of the player on roll."""
    if not state.match_length:
        return state.bottom_score - state.top_score + state.turn * state.cube * equity
    chance = min(1.0, max(0.0, chance_of_equity(state, equity)))
    return chance if state.turn > 0 else 1 - chance


def _graded(place: Place, cube: Answer | None, plays: Answer | None, luck: Answer | None) -> GradedTurn:
    turn = place.turn
    ranked = ranked_plays(turn.state, plays) if plays else []
    equity = played_among(ranked, turn).equity if ranked else None
    return GradedTurn(
        turn,
        play_decision(place, ranked) if plays else None,
        cube_decision(place, cube_action(cube)) if cube else None,
        luck["luck"] if luck else None,
        None if equity is None else _standing(turn.state, equity),
    )


class Grading:
    def __init__(self, source: str, read: MatchRead, effort: Effort, answers: Mapping[str, Answer]) -> None:
        """`answers` is by each question's `key`. The caller adds to it, in any order."""
        refusal, games = _refusal(read.match), read.match.games
        self._ungraded = Review(source, read.match, (), refusal or read.error, read.notes, effort.first_depth)
        self._effort, self._answers = effort, answers
        self._lengths = [len(game.turns) for game in games]
        self._places = [Place(g, k, turn) for g, game in enumerate(games) for k, turn in enumerate(game.turns)]
        nothing = _Asked(None, None, None)
        self._asked = [nothing if refusal else _first_questions(place, effort.first_depth) for place in self._places]
        self._first_looks: list[GradedTurn] = []
        """Of the turns up to the first that lacks an answer."""

    def _unanswered(self, questions: Iterable[Question | None]) -> list[Question]:
        return list({each.key: each for each in questions if each and each.key not in self._answers}.values())

    def _after_glance(self, asked: _Asked) -> _Asked:
        cube, depth = asked.cube, self._effort.first_depth
        if not cube or cube.depth == depth or cube.key not in self._answers:
            return asked
        glance = cube_action(self._answers[cube.key])
        plain = glance.no_double - doubled_equity(glance) > PLAINLY_NO_DOUBLE
        return asked if plain else asked._replace(cube=replace(cube, depth=depth))

    def _answer(self, question: Question, second: Question | None) -> Answer:
        first = self._answers[question.key]
        if not second:
            return first
        return weighed(first, self._answers[second.key]) if self._effort.weighs else self._answers[second.key]

    def _grade(self, place: Place, asked: _Asked, seconds: Mapping[Question, Question]) -> GradedTurn:
        return _graded(place, *(self._answer(each, seconds.get(each)) if each else None for each in asked))

    def _first_look_is_done(self) -> bool:
        for k in range(len(self._first_looks), len(self._places)):
            self._asked[k] = self._after_glance(self._asked[k])
            if self._unanswered(self._asked[k]):
                return False
            self._first_looks.append(self._grade(self._places[k], self._asked[k], {}))
        return True

    @cached_property
    def _second_looks(self) -> dict[Question, Question]:
        """By the first look's question, which a double shares with its answer. The worst error comes first, so that
        a run that is stopped has spent its time best."""
        seeming = [
            (question, decision)
            for graded, asked in zip(self._first_looks, self._asked, strict=True)
            for decision, question in ((graded.cube, asked.cube), (graded.play, asked.plays))
            if decision and question and decision.mark and not (decision.basis and decision.basis.exact)
        ]
        seeming.sort(key=lambda pair: -pair[1].loss)
        return {first: second for first, error in seeming if (second := self._effort.second_look(first, error))}

    def questions(self) -> list[Question]:
        """All that can be asked now, the most urgent first. There are none once the review is final."""
        if self._first_look_is_done():
            return self._unanswered(self._second_looks.values())
        waiting = self._asked[len(self._first_looks) :]
        # The glances are quick, and with them out of the way the turns are finished in their order.
        glances = (cube for cube, *_ in waiting if cube and cube.depth < self._effort.first_depth)
        return self._unanswered(glances) or self._unanswered(chain.from_iterable(map(self._after_glance, waiting)))

    def progress(self) -> tuple[str, int, int]:
        """The arguments of a `Progress`."""
        if not (self._first_look_is_done() and self._second_looks):
            return "turns", len(self._first_looks), len(self._places)
        looks = self._second_looks.values()
        return "errors", sum(question.key in self._answers for question in looks), len(looks)

    def review(self) -> Review:
        """As far as the answers go: the turns that wait for theirs have no grades."""
        looks = self._second_looks if self._first_look_is_done() else {}
        done = {first: second for first, second in looks.items() if second.key in self._answers}
        graded = (
            self._grade(place, asked, done) if done.keys() & asked else first_look
            for first_look, place, asked in zip(self._first_looks, self._places, self._asked, strict=False)
        )
        turns = chain(graded, (GradedTurn(place.turn) for place in self._places[len(self._first_looks) :]))
        return replace(self._ungraded, games=tuple(tuple(islice(turns, length)) for length in self._lengths))
