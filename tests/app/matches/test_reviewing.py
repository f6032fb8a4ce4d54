import io
import json
import re
import zipfile

import pytest

import bgvision
from bgvision.app.site import LAZY_FILES, PYTHON_FILES
from bgvision.game.files.reading import fingerprint, matches_in

expect = pytest.importorskip("playwright.sync_api", reason="needs the browser extra").expect
expect.set_options(timeout=40_000)


@pytest.fixture(scope="module")
def ann(new_player, opening):
    player = new_player()
    player.page.wait_for_selector(".empty")
    player.first_requests = set(player.host.requests)
    player.open("opening.mat", opening)
    player.review()
    return player


@pytest.fixture
def at_result(ann):
    ann.page.evaluate("location.hash = ''")
    ann.tap("Matches", re.compile("^Ann"))
    ann.review()
    return ann


def test_python_is_downloaded_by_the_first_match_and_no_sooner(ann):
    assert not ann.first_requests & set(LAZY_FILES)
    assert set(LAZY_FILES) & set(ann.host.requests) == set(PYTHON_FILES)


def test_the_worst_error_leads_to_its_turn_and_on_to_its_position(at_result):
    page = at_result.page
    page.locator(".errors button").first.tap()
    expect(page.locator("#turn")).to_contain_text("passes")
    at_result.tap("Earlier error", "Earlier error")
    expect(page.locator("#turn")).to_contain_text("3-1: 24/20")
    assert page.locator(".arrows").evaluate_all("(all) => all.map((play) => play.classList.length)") == [2, 1]
    at_result.tap("Open as a position")
    assert at_result.phone.advice() == "8/5 6/5"
    expect(page.locator("#cost")).to_contain_text("24/20")
    at_result.tap("Match", "Next")
    expect(page.locator("#turn")).to_contain_text("4-2: 8/4 6/4")


def test_a_tap_on_the_plot_goes_to_that_turn(at_result):
    plot = at_result.page.locator(".plot svg")
    plot.tap(position={"x": plot.bounding_box()["width"] * 0.47, "y": 20})
    expect(at_result.page.locator("#turn")).to_contain_text("6-1: 13/7 8/7")


def test_an_exported_match_has_the_same_turns(at_result, opening):
    at_result.tap("Export or share")
    for suffix in (".mat", ".sgf"):
        with at_result.page.expect_download() as download:
            at_result.tap(f"As {suffix}")
        assert download.value.suggested_filename == f"Ann v Bob{suffix}"
        [original], [exported] = (
            matches_in(data, "") for data in (opening.encode(), download.value.path().read_bytes())
        )
        assert fingerprint(exported.read.match) == fingerprint(original.read.match)


def test_each_figure_of_the_record_leads_to_its_errors(at_result):
    rating = at_result.review()["players"][0]["pr"]
    at_result.tap("Back", "Progress")
    shown = at_result.page.locator(".parts b").first.inner_text()
    assert float(shown) == pytest.approx(rating, abs=0.06)
    at_result.tap(re.compile("^Wrong double"), re.compile("Best: no double"))
    expect(at_result.page.locator("#turn")).to_contain_text("doubles")


def test_a_missed_drill_comes_back_sooner_than_one_played_rightly_on_the_board(at_result):
    page = at_result.page
    at_result.tap("Back", "Drills", "Start")
    for _ in range(2):
        if "double" in page.locator("h1").inner_text():
            at_result.tap("Double")
            page.wait_for_selector("#verdict[data-right=false]")
        else:
            at_result.tap(*(re.compile(f"^Point {point}:") for point in (8, 5, 6)))
            page.wait_for_selector("#verdict[data-right=true]")
        at_result.tap("Next")
    expect(page.locator(".drills")).to_contain_text("Nothing is due")
    missed, right = sorted(at_result.stored("drill"), key=lambda card: card["streak"])
    assert (missed["misses"], right["misses"]) == (1, 0)
    assert missed["due"] < right["due"] - 3600


def test_a_drill_answered_with_a_play_that_the_review_did_not_keep_gets_that_plays_loss(new_player, opening):
    player = new_player()
    player.open("one.mat", opening.partition("  2)")[0])
    xgid = player.review()["games"][0]["turns"][0]["xgid"]
    player.tap("Back", "Drills", "Start", "13/10 8/7")
    shown = player.page.inner_text("#verdict[data-right=false]")
    loss = bgvision.hint(xgid, played="13/10 8/7").to_json()["played"]["loss"]
    assert f"loses {loss:.3f}" in shown


def test_a_zip_loses_only_its_bad_file_and_its_names_stay_text(ann, opening):
    name = "<img src=x onerror=x()>"
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as season:
        season.writestr("again.mat", opening)
        season.writestr("<b>bad.txt", "A shopping list")
        season.writestr(
            "other.mat",
            opening.replace("Ann", "Zoë").replace("Bob", name).replace("31: 24/20", "31: 13/9").encode("utf-16"),
        )
    ann.open("season.zip", packed.getvalue())
    expect(ann.page.locator("#skipped")).to_contain_text("season.zip/<b>bad.txt")
    expect(ann.page.locator("#library .name")).to_have_text(["Zoë", name, "Ann", "Bob"])
    assert ann.page.locator(".app img").count() == 0


STALL_THE_ENGINES = """() => {
  const post = Worker.prototype.postMessage;
  let asked = 0;
  Worker.prototype.postMessage = function (message, ...rest) {
    if (message.job === "answer" && asked > 40) window.stalled = true;
    else post.call(this, message, ...rest);
    if (message.job === "answer") asked += message.input.length;
  };
}"""
"""Until the next reload, so that a review is still under way when it is stopped, however fast the machine."""


def test_a_review_that_was_stopped_and_closed_carries_on_to_the_command_lines(ann, practice, tmp_path):
    path = tmp_path / "first-game.mat"
    path.write_text(practice.read_text().partition(" Game 2")[0])
    page = ann.page
    page.evaluate(STALL_THE_ENGINES)
    ann.open(path.name, path.read_text())
    expect(page.locator(".turns button").first).to_contain_text("3-1: 8/5 6/5")
    page.wait_for_function("() => window.stalled && document.querySelector('#match progress')?.value > 0")
    ann.tap("Stop")
    page.wait_for_function("() => !document.querySelector('#match progress')")
    ann.stored("answers")  # A read waits for the writes before it.
    page.reload()
    page.locator("#match").get_by_role("button", name="Carry on").wait_for()
    assert page.locator("#match[data-record]").count() == 0
    assert max(len(kept["answers"]) for kept in ann.stored("answers")) > 25
    ann.tap("Carry on")
    ours, theirs = ann.review(), json.loads(json.dumps(bgvision.review(path).to_json()))
    assert [player["pr"] for player in ours["players"]] == pytest.approx([p["pr"] for p in theirs["players"]], abs=0.05)
    for key in ("xgid", "played", "best", "mark"):
        assert [turn[key] for turn in ours["games"][0]["turns"]] == [turn[key] for turn in theirs["games"][0]["turns"]]
    assert [p["luck"] for p in ours["players"]] == pytest.approx([p["luck"] for p in theirs["players"]], abs=0.01)
