import json
from dataclasses import replace

import pytest

from bgvision.analysis.advising import neural_engine
from bgvision.reviewing.effort import Effort
from bgvision.reviewing.grading import Grading
from bgvision.reviewing.host.answering import answer
from bgvision.reviewing.host.match_file import open_match


def shortened(read, turns):
    first = read.match.games[0]
    return replace(read, match=replace(read.match, games=(replace(first, turns=first.turns[:turns]),)))


@pytest.fixture(scope="module")
def read(sample):
    return shortened(open_match(sample), 12)


def finish(grading, answers):
    """Through JSON and last question first, as another engine might."""
    asked = 0
    while questions := grading.questions():
        for question in reversed(questions):
            json.dumps(question.to_json())
            answers[question.key] = json.loads(json.dumps(answer(neural_engine(None), question)))
        asked += len(questions)
    return asked


@pytest.fixture(scope="module")
def whole(read):
    answers = {}
    grading = Grading("m", read, Effort(), answers)
    finish(grading, answers)
    return grading.review(), answers


def test_the_turns_show_before_any_answer(read):
    grading = Grading("m", read, Effort(), {})
    assert [graded.turn for graded in grading.review().games[0]] == list(read.match.games[0].turns)
    assert grading.progress() == ("turns", 0, 12)
    assert not any(grading.review().decisions())
    assert grading.review().course == []


def test_a_stopped_review_carries_on_from_its_answers_to_the_same_grades(read, whole):
    review, answers = whole
    kept = dict(list(answers.items())[::2])
    grading = Grading("m", read, Effort(), kept)
    assert finish(grading, kept) == len(answers) // 2
    assert grading.review() == review


def test_the_grades_fill_in_from_the_first_turn(read, whole):
    review, answers = whole
    kept = {}
    grading = Grading("m", read, Effort(), kept)
    kept.update((question.key, answers[question.key]) for question in grading.questions())
    kept.update((question.key, answers[question.key]) for question in grading.questions()[:10])
    _, done, _ = grading.progress()
    assert 0 < done < 12
    assert [graded.luck for graded in grading.review().games[0]] == [
        graded.luck if k < done else None for k, graded in enumerate(review.games[0])
    ]


def test_an_edited_match_asks_only_about_what_changed(read, whole):
    assert Grading("m", shortened(read, 9), Effort(), whole[1]).questions() == []
