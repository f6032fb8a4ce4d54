"""From a match, or its file, to its review."""

import os
from pathlib import Path

from bgvision.analysis.advising import neural_engine
from bgvision.analysis.options import Options
from bgvision.errors import BgvisionError
from bgvision.game.match import Match, MatchRead
from bgvision.reviewing.grading import Effort, Grading, Progress
from bgvision.reviewing.host.answering import finished
from bgvision.reviewing.host.match_file import open_match
from bgvision.reviewing.questions import Answer
from bgvision.reviewing.result import Review


def silent(stage: str, done: int, total: int) -> None:
    pass


def review_read(
    source: str, read: MatchRead, options: Options, jobs: int | None = None, progress: Progress = silent
) -> Review:
    answers: dict[str, Answer] = {}
    grading = Grading(source, read, Effort(options.depth, options.rollout, options.seed), answers)
    return finished(grading, answers, neural_engine(options.models_folder), jobs, progress)


def review_file(path: Path, options: Options, jobs: int | None = None, progress: Progress = silent) -> Review:
    """A file that holds no match gives a review with only an error."""
    try:
        read = open_match(path)
    except BgvisionError as error:
        return Review(str(path), error=error)
    return review_read(str(path), read, options, jobs, progress)


def review(
    match: str | os.PathLike[str] | Match,
    *,
    depth: int = 2,
    rollout: int | None = None,
    seed: int = 0,
    models: str | Path | None = None,
) -> Review:
    """Grade a `.mat` file, or a match from an earlier review.

    Raises `BgvisionError` when nothing can be graded. A file that is cut short or garbled is graded up to that line,
    and the review's `error` names it.
    """
    options = Options(depth=depth, rollout=rollout, seed=seed, models=models)
    if isinstance(match, Match):
        result = review_read("match", MatchRead(match), options)
    elif isinstance(match, str | os.PathLike):
        result = review_file(Path(match), options)
    else:
        raise BgvisionError("bad_option", f"A match cannot be a {type(match).__name__}; give the path of a .mat file.")
    if result.error and not any(result.decisions()):
        raise result.error
    return result
