"""Two raw nets against short rollouts of rival plays from fresh games, which no training has seen.

The shipped net picks the plays, and the net in --models rolls them out, on a GPU if there is one.
"""

from pathlib import Path

import numpy as np
from engine_common import flags

from bgvision.engine.encoding import OUTCOME_POINTS
from bgvision.engine.evaluator import Evaluator, load_evaluator, new_cache
from bgvision.model_files import find_model
from bgvision.system.processes import default_workers, map_on_threads
from bgvision.training.engine.classes import CLASSES, position_classes
from bgvision.training.engine.foresight import EngineJudge, Judge, Lessons, batch_of_lessons, followed
from bgvision.training.engine.model import best_device, saved_models
from bgvision.training.engine.recipe import Nets
from bgvision.training.engine.teachers import raw_outcomes

CLOSE = 0.08


def equities(engine: Evaluator, counts: np.ndarray) -> np.ndarray:
    return (raw_outcomes(engine, new_cache(), counts.reshape(-1, 26)) @ OUTCOME_POINTS).reshape(-1, 2)


def judge_in(models: Path | None) -> Judge:
    main, small = (model.to(best_device()) for model in saved_models(find_model("engine.npz", models)))
    return Nets(main, small, load_evaluator(models)).judge()


def held_out(picker: Evaluator, judge: Judge, pairs: int, games: int) -> Lessons:
    """Training's seeds are all far higher than these."""
    found: list[np.ndarray] = []
    while sum(map(len, found)) < pairs:
        counts = batch_of_lessons(EngineJudge(picker), picker.pruning_net, len(found)).counts[::3]
        gaps = np.abs(np.diff(equities(picker, counts)))[:, 0]
        found.append(counts[(gaps > 1e-5) & (gaps < CLOSE)])
    counts, size = np.concatenate(found)[:pairs], judge.games

    def rolled(job: tuple[int, int, int]) -> np.ndarray:
        game, side, first = job  # Both plays get the same seed, and so the same first dice.
        rng = np.random.default_rng([game, first])
        return followed(judge, counts[first : first + size, side], rng, fade=1)[0].outcomes[:, 0, 0]

    jobs = [(game, side, first) for game in range(games) for side in range(2) for first in range(0, pairs, size)]
    outcomes = np.concatenate(list(map_on_threads(rolled, jobs, default_workers())))
    return Lessons(counts, outcomes.reshape(games, 2, pairs, 6).mean(0).swapaxes(0, 1))


def report(name: str, found: np.ndarray, lessons: Lessons) -> None:
    truth, back = (
        lessons.outcomes @ OUTCOME_POINTS,
        position_classes(lessons.counts[:, 0]) == CLASSES.index("back game"),
    )
    error, back_error = (1000 * np.sqrt(np.mean((found - truth)[rows] ** 2)) for rows in (~back, back))
    loss = 1000 * np.mean(truth[np.arange(len(truth)), found.argmin(1)] - truth.min(1))
    print(f"{name}: error {error:.1f}, back games {back_error:.1f}, choice loss {loss:.2f}")


if __name__ == "__main__":
    arguments = flags(__doc__, pairs=2048, games=48)
    lessons = held_out(load_evaluator(), judge_in(arguments.models), arguments.pairs, arguments.games)
    for name, models in (("Shipped", None), ("In --models", arguments.models)):
        report(name, equities(load_evaluator(models), lessons.counts), lessons)
