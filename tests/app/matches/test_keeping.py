import re

import pytest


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
