import sqlite3
import zipfile
from contextlib import closing

import pytest

import bgvision as package
from bgvision.reviewing.drills import DAY, after_answer, drills_of, due_drills
from bgvision.reviewing.summary import summary_of

FROM_THE_OTHER_SEAT = """\
5 point match
 Game 1
 A : 0                  B : 0
  1)                    13: 6/2
"""


def mistakes(path):
    return summary_of(package.review(path, depth=0))["mistakes"]


def notes_of(path):
    with zipfile.ZipFile(path) as archive, closing(sqlite3.connect(":memory:")) as collection:
        collection.deserialize(archive.read("collection.anki2"))
        return dict(collection.execute("select guid, flds from notes"))


def test_each_blunder_is_a_drill_with_its_task(short):
    assert [drill["task"] for drill in drills_of(mistakes(short))] == ["answer", "double", "play"]


def test_one_position_is_one_drill_from_either_seat(short, tmp_path):
    (tmp_path / "other.mat").write_text(FROM_THE_OTHER_SEAT)
    (again,) = drills_of(mistakes(tmp_path / "other.mat"))
    assert again["id"] == drills_of(mistakes(short))[-1]["id"]
    assert len(drills_of([*mistakes(short), again["mistake"]])) == 3


@pytest.mark.parametrize("change", [{"mark": "doubtful"}, {"too_close": True}])
def test_a_small_or_unsure_error_is_no_drill(short, change):
    assert drills_of(mistake | change for mistake in mistakes(short)) == []


def test_the_wait_grows_with_each_right_answer_and_a_miss_cuts_it_short():
    card, now, waits = None, 0, []
    for right in (True, True, True, False, True):
        card = after_answer(card, right, now)
        waits.append(card["due"] - now)
        now = card["due"]
    assert waits[3] < DAY == waits[0] == waits[4] < waits[1] < waits[2]


def test_cramming_does_not_put_a_drill_off():
    card = after_answer(None, True, 0)
    assert after_answer(card, True, 60) == card


def test_missed_drills_come_before_new_ones_and_learnt_ones_wait(short):
    new, learnt, missed = drills = drills_of(mistakes(short))
    cards = {learnt["id"]: after_answer(None, True, 0), missed["id"]: after_answer(None, False, 0)}
    assert due_drills(drills, cards, DAY / 2) == [missed, new]


def test_a_deck_made_again_keeps_its_notes_and_adds_the_new(bgvision, tmp_path, short, season):
    assert bgvision("review", "--depth", 0, short, "--anki", "deck.apkg").status == 0
    first = notes_of(tmp_path / "deck.apkg")
    assert bgvision("review", "--depth", 0, season, short, "--anki", "deck.apkg").status == 0
    assert len(first) == 3
    assert first.keys() < notes_of(tmp_path / "deck.apkg").keys()


def test_a_card_hides_the_answer_on_its_front_and_keeps_names_as_text(bgvision, tmp_path, short):
    bgvision("review", "--depth", 0, short, "--anki", "deck.apkg", "--kind", "checkers")
    (fields,) = notes_of(tmp_path / "deck.apkg").values()
    _, question, front, back = fields.split("\x1f")
    assert "<svg" in front and "arrow" not in front and "8/5 6/5" not in question + front
    assert "<td>8/5 6/5</td>" in back and "<img" not in fields
