import re

import pytest

import bgvision

STALL_THE_FIRST_VERSION = """
window.asked = [];
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message, ...rest) {
  if (message.job === "answer" && asked.length > 3 && !window.second) return;
  if (message.job === "answer") asked.push(...message.input.map(({ key }) => key));
  post.call(this, message, ...rest);
};"""


@pytest.fixture(scope="module")
def offline(new_player, opening):
    """A player who has reviewed one match, and whose host has since gone."""
    player = new_player(offline=True)
    player.open("opening.mat", opening)
    player.review()
    player.tap("Back", "Position")
    player.page.wait_for_selector("#offline[data-state=ready]")
    player.host.stop()
    player.page.reload()
    return player


def test_a_backup_brings_a_reviewed_match_to_a_new_phone(offline, new_player):
    offline.tap("About and backup")
    with offline.page.expect_download() as download:
        offline.tap("Back up everything")
    other = new_player()
    other.open("backup.txt", download.value.path().read_bytes())
    other.tap(re.compile("^Ann"))
    assert other.turns()[0] == "24/20"
    assert "pyodide.asm.wasm" not in other.host.requests


def test_after_the_first_match_another_is_reviewed_offline(offline, opening):
    offline.open("other.mat", opening.replace("31: 24/20", "31: 13/9"))
    assert offline.turns()[0] == "13/9"


@pytest.mark.parametrize("new_engine", [False, True])
def test_an_update_in_mid_review_loses_nothing(new_player, new_version, opening, tmp_path, new_engine):
    player = new_player(offline=True)
    page, path = player.page, tmp_path / "renamed.mat"
    page.add_init_script(STALL_THE_FIRST_VERSION)
    page.reload()
    player.tap("Position")
    page.wait_for_selector("#offline[data-state=ready]")
    player.open("opening.mat", opening)
    player.tap("Names, length and score")
    page.get_by_label("Light's name").fill("Zoe")
    player.tap("Save")
    while not (answered := {key for kept in player.stored("answers") for key in kept["answers"]}):
        page.wait_for_timeout(200)

    player.host.folder = new_version({"main.js": "window.second = true;", "engine.js": "// 2" * new_engine})
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    player.phone.button("Update").wait_for()
    assert page.locator("#match[data-record]").count() == 0
    player.host.stop()
    with page.expect_navigation():
        player.tap("Update")

    path.write_text(opening.replace("Ann", "Zoe"))
    assert [(each["name"], each["pr"]) for each in player.review()["players"]] == [
        (each["name"], pytest.approx(each["pr"], abs=0.05)) for each in bgvision.review(path).to_json()["players"]
    ]
    assert answered & set(page.evaluate("asked")) == (answered if new_engine else set())
    assert [len(match["undo"]) for match in player.stored("match")] == [1]
