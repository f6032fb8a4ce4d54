"""The review of one stored match, which the page feeds with its engine's answers."""

import json

from bgvision.errors import BgvisionError
from bgvision.game.match import MatchRead
from bgvision.game.record import replayed
from bgvision.portable.views import Json, match_view
from bgvision.reviewing.effort import Effort
from bgvision.reviewing.grading import Grading
from bgvision.reviewing.questions import Answer
from bgvision.reviewing.summary import summary_of


class MatchReview:
    def __init__(self, record: Json, source: str, notes: list[str], error: Json | None) -> None:
        """`notes` and `error` are those of reading the match's file."""
        self._record, self._replay = record, replayed(record)
        self._answers: dict[str, Answer] = {}
        read = MatchRead(self._replay.match, BgvisionError(**error) if error else None, tuple(notes))
        self._grading = Grading(source, read, Effort(), self._answers)

    def view(self) -> Json:
        stage, done, _ = self._grading.progress()
        return match_view(self._record, self._replay, self._grading.review(), done if stage == "turns" else None)

    def advance(self, answers: dict[str, Answer], ask: bool, show: bool) -> Json:
        """With `ask`, no questions means that the review is final."""
        self._answers.update(answers)
        return {
            "questions": [question.to_json() for question in self._grading.questions()] if ask else [],
            "progress": dict(zip(("stage", "done", "total"), self._grading.progress(), strict=True)),
            "view": self.view() if show else None,
        }

    def finish(self) -> Json:
        """A turn that does not fit may have left wrong positions behind it, so such a match has no digest to study."""
        review = self._grading.review()
        fits = not any(entry.misfit for game in self._replay.games for entry in game.entries)
        digest = summary_of(review) if fits else None
        view = match_view(self._record, self._replay, review, None) | {"report": json.dumps(review.to_json())}
        return {"view": view, "digest": digest}
