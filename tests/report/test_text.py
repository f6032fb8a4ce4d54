import re
import sys
from dataclasses import replace

import pytest

import bgvision
from bgvision.cli.output import wants_colour
from bgvision.report.picture import panels
from bgvision.report.text import text_report

ON_THE_BAR = "XGID=a-----G-C---eB---c-e--a--B:1:-1:1:31:0:0:0:0:10"
DIAGRAM = """\
 13 14 15 16 17 18      19 20 21 22 23 24
+------------------+---+------------------+
| O  .  .  .  X  . |   | X  .  .  X  .  . |  X top: 147 pips
| O           X    |   | X                |    home top-right
|             X    |   | X                |
|                  | O | X                |
|                  | O | X                |
|                  |bar|                  |
| X                | X | 7                |
| X                |   | O                |
| X           O    |   | O                |
| X           O    |   | O                |  O bottom: 142 pips, 1 off
| X  .  .  .  O  . |   | O  .  .  .  .  . |    home bottom-right, on roll
+------------------+---+------------------+
 12 11 10  9  8  7       6  5  4  3  2  1
"""


@pytest.fixture(scope="module")
def analysis():
    return bgvision.hint(ON_THE_BAR, depth=0)


def test_the_diagram_shows_tall_points_the_bar_and_checkers_off(analysis):
    assert DIAGRAM in text_report(analysis)


def test_the_text_is_ascii_and_colour_adds_nothing_else(analysis):
    coloured = text_report(analysis, colour=True)
    assert coloured.isascii()
    assert re.sub(r"\x1b\[[0-9;]*m", "", coloured) == text_report(analysis) != coloured


def test_colour_needs_a_terminal_and_obeys_no_color(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    for terminal in (False, True):
        monkeypatch.setattr(sys.stdout, "isatty", lambda terminal=terminal: terminal)
        assert wants_colour() == terminal
    monkeypatch.setenv("NO_COLOR", "1")
    assert not wants_colour()


def test_control_characters_in_a_name_are_spelt_out(analysis):
    assert text_report(replace(analysis, source="a\x1b[2J\udcff.jpg")).startswith("a\\x1b[2J\\udcff.jpg\n")


def test_the_drawn_diagram_gains_arrows_with_a_move(analysis):
    def arrow_pixels(shown):
        return sum(count for count, colour in panels(shown, None)[0].getcolors(10**6) if colour == (20, 120, 255))

    assert arrow_pixels(replace(analysis, moves=())) == 0 < arrow_pixels(analysis)
