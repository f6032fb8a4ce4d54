"""Answer a review's questions with the numba engine, on every core."""

from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from functools import partial
from typing import TYPE_CHECKING

from bgvision.reviewing.grading import Grading, Progress
from bgvision.reviewing.questions import Answer, Question, cube_answer, plays_answer
from bgvision.reviewing.result import Review
from bgvision.system.processes import map_on_threads

if TYPE_CHECKING:
    from bgvision.engine.neural import NeuralEngine


def answer(engine: "NeuralEngine", question: Question, cores: int | None = 1) -> Answer:
    """A rollout that Ctrl-C cut short is no answer, so the interrupt is raised again."""
    state, playout = question.state, question.rollout
    if question.kind == "luck":
        return {"luck": engine.luck(state, question.opening)}
    if question.kind == "plays":
        ranked = engine.rank_moves(state, question.depth, played=question.played)
        if playout:
            ranked = engine.roll_out_moves(state, ranked, played=question.played, cores=cores, **asdict(playout))
        found, rollout = plays_answer(ranked, question.played), ranked[0].rollout if ranked else None
    else:
        action = engine.cube_action(state, question.depth)
        assert action, "Only a cube that can be turned is asked about."
        if playout:
            action = engine.roll_out_cube(
                state, action, playout.games, playout.seed, horizon=playout.horizon, cores=cores
            )
        found, rollout = cube_answer(action), action.rollout
    if rollout and rollout.interrupted:
        raise KeyboardInterrupt
    return found


def finished(
    grading: Grading,
    answers: dict[str, Answer],
    engine: Callable[[], "NeuralEngine"],
    jobs: int | None,
    progress: Progress,
) -> Review:
    """`answers` is the grading's own. Ctrl-C in the second look gives the review as it stands.

    The engine is loaded only if there is something to ask.
    """
    try:
        while questions := grading.questions():
            progress(*grading.progress())
            if questions[0].rollout and not questions[0].rollout.horizon:
                # A long rollout shares the cores out itself, since only the main thread hears Ctrl-C.
                found: Iterator[Answer] = (answer(engine(), question, jobs) for question in questions)
            else:
                found = map_on_threads(partial(answer, engine()), questions, jobs)
            for question, each in zip(questions, found, strict=True):
                answers[question.key] = each
                progress(*grading.progress())
    except KeyboardInterrupt:
        stage, done, total = grading.progress()
        if stage == "turns":
            raise
        review, note = grading.review(), f"The second look was stopped after the worst {done} of {total} errors."
        return replace(review, notes=(*review.notes, note), interrupted=True)
    return grading.review()
