"""From a match, or its file, to its review."""

import os
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path

from bgvision.analysis.advising import neural_engine
from bgvision.analysis.options import Options
from bgvision.errors import BgvisionError
from bgvision.game.match import Match, MatchRead
from bgvision.game.rules import with_rules
from bgvision.reviewing.effort import Effort
from bgvision.reviewing.grading import Grading, Progress
from bgvision.reviewing.host.answering import finished
from bgvision.reviewing.host.kept import kept_answers
from bgvision.reviewing.host.match_file import open_match
from bgvision.reviewing.questions import Answer
from bgvision.reviewing.result import Review


def silent(stage: str, done: int, total: int) -> None:
    pass


def under_rules(read: MatchRead, options: Options) -> MatchRead:
    """With the options' rules in place of the file's."""
    crawford = options.crawford
    rules = {"jacoby": options.jacoby, "beavers": options.beavers, "crawford": crawford, "crawford_game": crawford}
    return replace(read, match=with_rules(read.match, **rules))


def review_read(
    source: str,
    read: MatchRead,
    options: Options,
    jobs: int | None = None,
    progress: Progress = silent,
    cache: bool = True,
    second_look: bool = False,
) -> Review:
    effort, models = Effort(options.depth, options.rollout, options.seed, second_look), options.models_folder
    with kept_answers(read.match, models) if cache else nullcontext(dict[str, Answer]()) as answers:
        return finished(Grading(source, read, effort, answers), answers, partial(neural_engine, models), jobs, progress)


def review(
    match: str | os.PathLike[str] | Match,
    *,
    depth: int = 2,
    rollout: int | None = None,
    second_look: bool = False,
    seed: int = 0,
    models: str | Path | None = None,
    jacoby: bool | None = None,
    beavers: bool | None = None,
    crawford: bool | None = None,
    cache: bool = True,
) -> Review:
    """Grade a match file, or a match from an earlier review. A rule that is left as None is the file's.

    Raises `BgvisionError` when nothing can be graded. A file that is cut short or garbled is graded as far as it can
    be read, and the review's `error` names the place.
    """
    options = Options(
        depth=depth, rollout=rollout, seed=seed, models=models, jacoby=jacoby, beavers=beavers, crawford=crawford
    )
    if isinstance(match, Match):
        source, read = "match", MatchRead(match)
    elif isinstance(match, str | os.PathLike):
        source, read = str(Path(match)), open_match(Path(match))
    else:
        raise BgvisionError("bad_option", f"A match cannot be a {type(match).__name__}; give the path of a match file.")
    result = review_read(source, under_rules(read, options), options, cache=cache, second_look=second_look)
    if result.error and not any(result.decisions()):
        raise result.error
    return result
