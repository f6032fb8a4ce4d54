import re

import pytest

expect = pytest.importorskip("playwright.sync_api", reason="needs the browser extra").expect
expect.set_options(timeout=40_000)

TURNS = ["24/20", "8/4 6/4", "13/7 8/7", "24/13", "double", "pass"]
FILL_THE_DISK = """() => {
    window.put ??= IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...given) {
        const request = put.apply(this, given);
        if (window.full) this.transaction.abort();
        return request;
    };
    window.full = true;
}"""


@pytest.fixture(scope="module")
def player(new_player):
    return new_player()


@pytest.fixture
def editor(player, opening):
    """At the first turn of a match that is opened anew."""
    player.open("opening.mat", opening)
    player.page.wait_for_selector("#match .ratings")
    player.review()
    player.page.locator(".errors button", has_text="24/20").tap()
    player.tap("Edit")
    return player


def entries(match):
    return match["record"]["games"][0]["entries"]


def test_a_turn_that_no_longer_fits_is_marked_and_kept_until_the_edit_is_undone(editor):
    editor.edit("Next", "Delete the turn")
    expect(editor.page.locator("#turn")).to_contain_text(re.compile(r"6-1: 13/7 8/7.*Does not fit"))
    assert len(entries(editor.stored("match")[-1])) == len(TURNS) - 1
    editor.edit("Undo", "Done")
    assert editor.turns() == TURNS


def test_a_roll_and_its_play_are_changed_by_moving_checkers(editor):
    editor.edit("Change the roll", "6-2", *(re.compile(f"^Point {point}:") for point in (24, 16)), "Done")
    assert editor.turns() == ["24/16", *TURNS[1:]]


def test_a_match_is_entered_from_nothing(player):
    player.page.evaluate("location.hash = ''")
    player.tap("Matches", "Enter a match")
    for label, text in {"Light's name": "Cy", "Match length": "5", "Dark starts at": "1"}.items():
        player.page.get_by_label(label).fill(text)
    player.tap("Save")
    player.edit("Dark", "3-1", "8/5 6/5", "6-5", "24/13", "Double", "Take", "Resign", "A gammon")
    player.edit("Start the next game", "4-2", "An illegal play", re.compile("^Point 13:"), re.compile("^Point 8:"))
    player.edit("Finish the play", "Done")
    assert player.turns() == ["8/5 6/5", "24/13", "double", "take", "resign", "13/8"]
    review = player.review()
    assert [(each["name"], each["score"], each["illegal"]) for each in review["players"]] == [
        ("Cy", 4, 1),
        ("Dark", 1, 0),
    ]


def test_an_edit_on_a_full_disk_is_held_until_there_is_room(editor):
    editor.page.evaluate(FILL_THE_DISK)
    editor.edit("Delete the turn")
    expect(editor.page.get_by_role("alert").filter(has_text="will not store")).to_be_visible()
    assert len(entries(editor.stored("match")[-1])) == len(TURNS)
    editor.page.evaluate("full = false")
    editor.tap("Try again")
    expect(editor.page.get_by_text("will not store")).to_be_hidden()
    assert len(entries(editor.stored("match")[-1])) == len(TURNS) - 1


def test_two_tabs_that_edit_one_match_keep_both_versions(editor):
    # The other tab's edit is stored while this one is frozen, and so hears nothing of it.
    theirs = editor.stored("match")[-1]
    theirs |= {"changed": theirs["changed"] + 1, "record": theirs["record"] | {"players": ["Ann", "Robert"]}}
    editor.page.evaluate(
        """(match) => new Promise((done) => {
            indexedDB.open("bgvision").onsuccess = ({ target }) => {
                const all = target.result.transaction("history", "readwrite").objectStore("history");
                all.put(match, `match ${match.id}`).onsuccess = () => done();
            };
        })""",
        theirs,
    )
    editor.edit("Delete the turn")
    expect(editor.page.get_by_text("kept as a copy")).to_be_visible()
    kept = {match["record"]["players"][1]: len(entries(match)) for match in editor.stored("match")[-2:]}
    assert kept == {"Bob": len(TURNS) - 1, "Robert": len(TURNS)}
