"""How far the stated loss of a seeming error lies from that of long rollouts, after the first look and the second.

The decisions are from the engine's games against itself, with noise in its judgement. The choice that was made and the
first look's best are rolled out to the end twice, with different dice. The mean product of a loss's two differences
from them is its squared error without the rollouts' own noise.
"""

import argparse
import json
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import count, islice
from pathlib import Path

from common import print_table

import numpy as np
from season import played_match

from bgvision.engine.neural import NeuralEngine
from bgvision.engine.worth.cube_choices import Choice, equity_after
from bgvision.game.marks import THRESHOLDS, Mark
from bgvision.game.match import MatchRead
from bgvision.reviewing.effort import FIRST_LOOK, Effort, only_rollout
from bgvision.reviewing.grades import Decision
from bgvision.reviewing.grading import Grading
from bgvision.reviewing.host.answering import answer
from bgvision.reviewing.questions import Answer, Playout, Question, cube_action, ranked_plays
from bgvision.reviewing.weighing import weighed

Equities = dict[str, float]
"""Of each choice, for the player who makes it."""
RESAMPLES = 2000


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
        while questions := grading.questions():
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


def true_loss(error: Decision, found: Answer) -> float:
    """The best choice is the first look's. One chosen by the rollouts would gain from their noise."""
    worth = equities(error, found)
    return worth[error.best] - worth[error.played]


def stated_loss(error: Decision, found: Answer) -> float:
    worth = equities(error, found)
    return max(worth.values()) - worth[error.played]


def with_range(figures: np.ndarray, digits: int) -> str:
    """The first is of the decisions themselves, and the others are of resamples."""
    low, high = np.percentile(figures[1:], [2.5, 97.5])
    return f"{figures[0]:.{digits}f} ({low:.{digits}f} to {high:.{digits}f})"


def rms_errors(stated: np.ndarray, truths: np.ndarray) -> np.ndarray:
    """Of the decisions, and then of resamples, which are the same for every look."""
    resamples = np.random.default_rng(0).integers(len(stated), size=(RESAMPLES, len(stated)))
    squares = (stated[:, None] - truths).prod(1)
    return np.sqrt(np.append(squares.mean(), squares[resamples].mean(1)).clip(1e-12))


def row(stated: np.ndarray, first: np.ndarray, truths: np.ndarray) -> tuple[str, ...]:
    errors, blunders = rms_errors(stated, truths), truths.mean(1)[stated >= THRESHOLDS[Mark.BAD]]
    return (
        with_range(1000 * errors, 1),
        with_range(errors / rms_errors(first, truths), 2),
        f"{1000 * (stated.mean() - truths.mean()):+.1f}",
        f"{(blunders < THRESHOLDS[Mark.DOUBTFUL]).sum()} of {len(blunders)}",
    )


def main(file: Path, decisions: int, games: int, deep: bool, trials: list[list[int]]) -> None:
    ask = Asker(file)
    errors = list(islice(seeming_errors(ask), decisions))
    halves = [Playout(games // 2, None, seed) for seed in (1, 2)]
    truths = np.array([[true_loss(e, ask(only_rollout(first, e, half))) for half in halves] for e, first in errors])
    looks: dict[str, tuple[Callable[[Question, Decision], Question | None], bool]] = {
        "First look": (lambda first, _: first, False),
        "`--second-look`": (Effort(short_rollout=True).second_look, True),
        "Its rollout alone": (Effort(short_rollout=True).second_look, False),
    }
    if deep:
        looks["`--depth 3`"] = Effort(depth=3).second_look, False
    for played, horizon in trials:
        looks[f"{played} games of {horizon} plies"] = partial(only_rollout, playout=Playout(played, horizon)), True
    rows, first_losses = [], np.array([error.loss for error, _ in errors])
    for name, (look, weighs) in looks.items():
        stated, seconds = [], []
        for error, first in errors:
            found = ask(question := look(first, error) or first)
            stated.append(stated_loss(error, weighed(ask(first), found) if weighs else found))
            seconds.append(ask.seconds[question.key])
        rows.append((name, *row(np.array(stated), first_losses, truths), f"{1000 * np.median(seconds):.0f}"))
    cubes, noise = sum(bool(error.cube_action) for error, _ in errors), np.sqrt(np.mean(np.diff(truths) ** 2)) / 2
    print(f"{len(errors)} decisions, {cubes} of the cube. The rollouts' own standard error is {1000 * noise:.1f}.\n")
    headings = "RMS error (95%)", "Share of the first look's", "Bias", "Blunders that are no error", "Median CPU ms"
    print_table(("In thousandths", *headings), rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="keeps the answers, so that a run goes on; delete it for a new engine")
    parser.add_argument("--decisions", type=int, default=200)
    parser.add_argument("--games", type=int, default=1296, help="in both rollouts together")
    parser.add_argument("--deep", action="store_true", help="also measure the second look of --depth 3")
    trial, names = "also measure this rollout, weighed against the first look", ("GAMES", "HORIZON")
    parser.add_argument("--trial", nargs=2, type=int, action="append", default=[], metavar=names, help=trial)
    arguments = parser.parse_args()
    main(arguments.file, arguments.decisions, arguments.games, arguments.deep, arguments.trial)
