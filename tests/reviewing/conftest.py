from dataclasses import replace
from pathlib import Path

import pytest

from bgvision.game.files.writing import match_text
from bgvision.reviewing.host.match_file import open_match

SAMPLE = Path(__file__).parents[2] / "sample_matches" / "practice.mat"
NAME = '<img src=x onerror="alert(1)">'
SHORT = f"""\
; [Event "<b>Club</b>"]
5 point match

 Game 1
 {NAME} : 0           White : 0
  1) 31: 6/2                     61: 13/7 8/7
; </script><script>alert(2)</script>
  2)  Doubles => 2                Drops
      Wins 1 point
"""


@pytest.fixture(autouse=True)
def kept_folder(monkeypatch, tmp_path):
    monkeypatch.setattr("bgvision.reviewing.host.kept.folder", lambda: tmp_path / "kept")
    return tmp_path / "kept"


@pytest.fixture(scope="session")
def sample():
    return SAMPLE


@pytest.fixture
def short(tmp_path):
    """Three blunders: a play, a double and a pass."""
    (tmp_path / "short.mat").write_text(SHORT)
    return tmp_path / "short.mat"


@pytest.fixture
def season(tmp_path):
    """Three of the sample's games as three matches. The files' order is not that of their dates."""
    match, folder = open_match(SAMPLE).match, tmp_path / "season"
    folder.mkdir()
    for k, name, month in ((0, "Ann", 3), (1, "ann", 1), (3, "A. Smith", 2)):
        one = replace(
            match, players=("Bob", name), games=match.games[k : k + 1], tags=(("EventDate", f"2025.{month}.9"),)
        )
        (folder / f"{k}.mat").write_text(match_text(one, "mat"))
    return folder
