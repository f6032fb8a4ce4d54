"""How far the stated loss of a seeming error lies from that of long rollouts, after the first look and the second.

The decisions are from the engine's games against itself, with noise in its judgement. Each is rolled out to the end
twice, with different dice. The mean product of a loss's two differences from them is its squared error without the
rollouts' own noise.
"""

import argparse
import json
import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from statistics import fmean

from common import print_table

from season import played_match

from bgvision.engine.neural import NeuralEngine
from bgvision.engine.worth.cube_choices import Choice, equity_after
from bgvision.game.marks import THRESHOLDS, Mark
from bgvision.game.match import MatchRead
from bgvision.reviewing.grades import Decision
from bgvision.reviewing.grading import FIRST_LOOK, Effort, Grading
from bgvision.reviewing.host.answering import answer
from bgvision.reviewing.questions import Answer, Playout, Question, cube_action, ranked_plays

Equities = dict[str, float]
"""Of each choice, for the player who makes it."""


class Asker:
    """Keeps each answer, with the CPU seconds that it took."""

    def __init__(self, file: Path) -> None:
        self.engine, self.file = NeuralEngine(), file
        rows = map(json.loads, file.read_text().splitlines() if file.exists() else ())
        self.answers: dict[str, Answer] = {}
        self.seconds: dict[str, float] = {}
        for key, found, seconds in rows:
            self.answers[key], self.seconds[key] = found, seconds

    def __call__(self, question: Question) -> Answer:
        if (key := question.key) not in self.answers:
            began = time.process_time()
            self.answers[key], self.seconds[key] = answer(self.engine, question), time.process_time() - began
            with self.file.open("a") as file:
                print(json.dumps([key, self.answers[key], self.seconds[key]]), file=file)
        return self.answers[key]


def seeming_errors(ask: Asker) -> Iterator[tuple[Decision, Question]]:
    """With the first look's question. Money sessions and matches take turns; a solved bear-off needs no second look."""
    for seed in count(1000):
        match = played_match(5, seed) if seed % 2 else played_match(0, seed, games=2)
        answers: dict[str, Answer] = {}
        grading = Grading("", MatchRead(match), Effort(), answers)
        while (questions := grading.questions()) and grading.progress()[0] == "turns":
            answers.update((question.key, ask(question)) for question in questions)
        for error in grading.review().decisions():
            if error.mark and error.basis and not error.basis.exact:
                kind, played = ("plays", error.played_move.move) if error.played_move else ("cube", None)
                yield error, Question(kind, replace(error.state, offer=None), FIRST_LOOK, played)


def equities(error: Decision, found: Answer) -> Equities:
    if not error.cube_action:
        return {play.notation: play.equity or 0 for play in ranked_plays(error.state, found)}
    choices: tuple[Choice, ...] = ("take", "pass") if error.state.offer else ("double", "no-double")
    return {choice: equity_after(cube_action(found), choice) * (-1 if error.state.offer else 1) for choice in choices}


def true_losses(played: str, one: Equities, other: Equities) -> tuple[float, float]:
    best = max(one.keys() & other.keys(), key=lambda choice: one[choice] + other[choice])
    return one[best] - one[played], other[best] - other[played]


def row(name: str, stated: Sequence[float], truths: Sequence[tuple[float, float]], seconds: float) -> tuple[str, ...]:
    squares = [(loss - one) * (loss - other) for loss, (one, other) in zip(stated, truths, strict=True)]
    square, bad = fmean(squares), THRESHOLDS[Mark.BAD]
    spread = 1.96 * math.sqrt(fmean((each - square) ** 2 for each in squares) / len(squares))
    low, middle, high = (1000 * math.sqrt(max(0, square + k * spread)) for k in (-1, 0, 1))
    distance = 1000 * fmean(abs(loss - fmean(truth)) for loss, truth in zip(stated, truths, strict=True))
    blunders = [fmean(truth) for loss, truth in zip(stated, truths, strict=True) if loss >= bad]
    false = f"{sum(truth < THRESHOLDS[Mark.DOUBTFUL] for truth in blunders)} of {len(blunders)}"
    return name, f"{middle:.1f} ({low:.1f} to {high:.1f})", f"{distance:.1f}", false, f"{seconds:.2f}"


def main(file: Path, decisions: int, games: int, trials: list[list[int]]) -> None:
    ask = Asker(file)
    errors = list(islice(seeming_errors(ask), decisions))
    truths = []
    for error, first in errors:
        halves = (ask(replace(first, rollout=Playout(games // 2, None, seed))) for seed in (1, 2))
        truths.append(true_losses(error.played, *(equities(error, half) for half in halves)))
    looks = {"First look": [first for _, first in errors]}
    looks["Second look"] = [Effort(depth=3).second_look(first) for _, first in errors]
    for depth, *playout in trials:
        settings = Playout(*playout) if playout else None
        looks[" ".join(map(str, ["Trial", depth, *playout]))] = [
            replace(first, depth=depth, rollout=settings) for _, first in errors
        ]
    rows = []
    for name, questions in looks.items():
        found = [equities(error, ask(question)) for (error, _), question in zip(errors, questions, strict=True)]
        stated = [max(each.values()) - each[error.played] for (error, _), each in zip(errors, found, strict=True)]
        rows.append(row(name, stated, truths, fmean(ask.seconds[question.key] for question in questions)))
    cubes, noise = sum(bool(e.cube_action) for e, _ in errors), math.sqrt(fmean((a - b) ** 2 / 4 for a, b in truths))
    print(f"{len(errors)} decisions, {cubes} of the cube. The rollouts' own standard error is {1000 * noise:.1f}.\n")
    print_table(
        ("In thousandths", "RMS error (95%)", "Mean distance", "Blunders that are no error", "CPU s each"), rows
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="keeps the answers, so that a run goes on; delete it for a new engine")
    parser.add_argument("--decisions", type=int, default=200)
    parser.add_argument("--games", type=int, default=1296, help="in both rollouts together")
    trial = "also measure this second look: a depth, or a depth, games and a horizon"
    parser.add_argument("--trial", nargs="+", type=int, action="append", default=[], metavar="N", help=trial)
    arguments = parser.parse_args()
    main(arguments.file, arguments.decisions, arguments.games, arguments.trial)
