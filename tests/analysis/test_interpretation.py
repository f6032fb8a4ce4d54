"""From a reading to a state, with readings made by hand."""

import re
from dataclasses import replace
from itertools import product

import pytest

from bgvision.analysis.from_photo import interpret
from bgvision.analysis.options import QUADRANTS, Options
from bgvision.analysis.side_names import colour_word, luma
from bgvision.analysis.viewpoint import Viewpoint, with_counts
from bgvision.errors import BgvisionError
from bgvision.game.position import Position
from bgvision.game.side import Side
from bgvision.report.diagram import paints
from bgvision.report.page import card
from bgvision.report.text import text_report
from bgvision.report.words import stakes_of
from bgvision.vision.graph import geometry
from bgvision.vision.reading import Alternative, Die, DoublingCube, Layout, Reading

MIDDLE_GAME = Position.from_points({24: 1, 21: 1, 13: 4, 8: 2, 6: 4, 5: 3}, {24: 2, 13: 3, 8: 3, 7: 2, 6: 3, 5: 2})
WHITE, BLACK, RED = (240, 240, 240), (20, 20, 20), (200, 0, 0)


def die(value, half="right", colour=RED, confidence=1.0):
    return Die((0, 0), 10, value, confidence, half, colour)


def answer(position=MIDDLE_GAME, home="bottom-right", flags=None, **seen):
    outline = geometry.outline_of(geometry.split_board(geometry.rectangle(0, 0, 100, 100)))
    layout = Viewpoint(home).layout(position, Side.LIGHT)
    reading = Reading(outline, layout, 1.0, True, (), (), (), (), (die(3), die(1)), None, WHITE, BLACK, RED)
    return interpret("photo", replace(reading, **seen), Options(**{"depth": 0, **(flags or {})}))


def kinds(notes):
    return [note.kind for note in notes]


@pytest.mark.parametrize(("home", "half"), list(product(QUADRANTS, ("left", "right"))))
def test_direction_comes_from_the_position_and_the_turn_from_the_half_rolled_in(home, half):
    found = answer(home=home, dice=(die(3, half), die(1, half)))
    light_rolled = home.startswith("bottom") == (half == "right")
    assert (found.light_home, found.on_roll) == (home, "light" if light_rolled else "dark")
    assert found.state.position == (MIDDLE_GAME if light_rolled else MIDDLE_GAME.flipped())
    assert found.xgid.split(":")[3] == ("1" if half == "right" else "-1")
    assert found.layout_sure
    assert not found.doubts


def test_the_bottom_right_view_is_numbered_as_players_expect():
    layout = Viewpoint("bottom-right").layout(Position.start(), Side.LIGHT)
    assert layout == Layout((5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2), (-5, 0, 0, 0, 3, 0, 5, 0, 0, 0, 0, -2))


def test_an_opening_roll_goes_to_the_higher_die():
    assert answer(Position.start(), dice=(die(6, "left"), die(1, "right"))).on_roll == "dark"
    assert answer(Position.start(), dice=(die(2, "left"), die(5, "right"))).on_roll == "light"


def test_dice_of_the_other_sides_colour_are_a_doubt():
    found = answer(dice=(die(3, colour=BLACK), die(1, colour=BLACK)))
    assert (found.on_roll, kinds(found.doubts), found.layout_sure) == ("light", ["turn"], True)


@pytest.mark.parametrize(
    "dice", [(die(3),), (die(3), die(1), die(2, "left"), die(2, "left")), (die(3), die(1, confidence=0.2))]
)
def test_dice_that_make_no_clear_roll_give_a_doubt_and_no_advice(dice):
    found = answer(dice=dice)
    assert (found.dice, found.dice_sure, found.moves, found.cube_action) == (None, False, (), None)
    assert "dice" in kinds(found.doubts)
    assert answer(dice=dice, flags={"dice": (6, 5)}).moves


@pytest.mark.parametrize("seen", [{"flaws": ("blurred",)}, {"flaws": ("small",)}, {"hidden": (("top", 3),)}])
def test_no_dice_is_a_doubt_where_they_could_have_been_missed(seen):
    found = answer(dice=(), **seen)
    assert (found.dice, found.dice_sure, "dice" in kinds(found.doubts)) == (None, False, True)
    assert answer(**seen).dice_sure


def test_a_pair_beside_the_board_is_a_roll_that_may_have_been_put_away():
    found = answer(dice=(die(3, None), die(1, None)))
    assert (found.dice, found.dice_sure, "dice" in kinds(found.doubts)) == ((3, 1), False, True)
    assert answer(dice=(die(3, None), die(1, None)), drawn=True).dice_sure


@pytest.mark.parametrize(
    "seen", [{"drawn": True}, {"dice_ruled_out": False}, {"dice": (die(3, None), die(1, None), die(2, None))}]
)
def test_a_cube_action_is_not_stated_as_sure_where_there_may_be_a_roll(seen):
    found = answer(**{"dice": (), **seen})
    assert (found.dice, found.dice_sure, kinds(found.doubts)) == (None, False, ["dice"])
    assert found.cube_action and "If there is none:" in text_report(found)


def test_a_programs_four_dice_are_a_double():
    assert answer(dice=(die(4),) * 4, drawn=True).dice == (4, 4)


def test_numbers_printed_from_the_top_put_the_top_player_on_roll():
    found = answer(dice=(), drawn=True, numbering=(0, 1, 0, 0))
    assert (found.on_roll, found.opponent_cube_action) == ("dark", None)
    assert "printed numbers" in found.assumptions[0].message


def test_with_no_dice_both_sides_get_a_cube_action():
    found = answer(dice=())
    assert (found.dice, found.dice_sure) == (None, True)
    assert found.cube_action.no_double != found.opponent_cube_action.no_double
    assert answer(dice=(), flags={"on_roll": "dark"}).cube_action == found.opponent_cube_action


@pytest.mark.parametrize(
    ("home", "face", "depth", "confidence", "cube", "doubted"),
    [
        ("bottom-right", 64, 0.5, 1.0, {"value": 1, "owner": "centre"}, False),
        ("bottom-right", 2, 0.9, 1.0, {"value": 2, "owner": "light"}, False),
        ("top-left", 4, 0.9, 1.0, {"value": 4, "owner": "dark"}, False),
        ("top-left", 4, 0.1, 0.7, {"value": 4, "owner": "light"}, True),
        ("bottom-right", 8, 0.5, 1.0, {"value": 1, "owner": "centre"}, False),
        ("bottom-right", 16, 0.3, 0.6, {"value": 1, "owner": "centre"}, False),
        ("bottom-right", 16, 0.1, 0.6, {"value": 1, "owner": "centre"}, True),
    ],
)
def test_the_cube_belongs_to_the_player_it_lies_near(home, face, depth, confidence, cube, doubted):
    found = answer(home=home, cube=DoublingCube((0, 0), 10, face, confidence, depth))
    assert (found.to_json()["cube"], "cube" in kinds(found.doubts)) == (cube, doubted)


def test_a_doubt_names_its_point_and_its_flag_settles_it():
    seen = {"confidence": 0.6, "sure": False, "alternatives": (Alternative(("bottom", 6), 3, 0.4),)}
    found = answer(**seen)
    (doubt,) = found.doubts
    assert doubt.message.startswith("The 6 point may hold 3 light, not 4 light. The best move ")
    assert (doubt.flag, doubt.slot, doubt.alternative, found.layout_sure) == (
        "--set 6=light:3",
        ("bottom", 6),
        3,
        False,
    )
    corrected = answer(flags={"set": "6=light:3"}, **seen)
    assert corrected.layout == with_counts(found.layout, {("bottom", 6): 3})
    assert doubt.same_best_move == (corrected.moves[0].notation == found.moves[0].notation)
    assert answer(flags={"set": "6=4"}, **seen).layout_sure


def test_an_alternative_that_needs_room_comes_with_the_change_that_makes_it():
    rivals = (Alternative(("bottom", 6), 5, 0.35), Alternative(("bottom", 7), 2, 0.3))
    assert answer(confidence=0.6, alternatives=rivals).doubts[0].flag == "--set 6=light:5,5=light:2"


def test_set_uses_the_numbering_of_the_player_on_roll():
    found = answer(flags={"on_roll": "dark", "set": "6=2, bar=dark:1"})
    assert (found.state.position.counts[6], found.state.position.counts[25], found.layout.bar_dark) == (2, 1, 1)


def test_a_short_side_is_doubted():
    short = answer(Position.from_points({24: 2, 13: 4, 8: 3, 6: 5}, {24: 2, 13: 5, 8: 3, 6: 5}))
    assert (kinds(short.doubts), short.layout_sure) == (["missing_checkers"], False)


BEAR_OFF = Position.from_points({6: 2, 4: 3, 1: 2}, {5: 4, 3: 3, 2: 2})


@pytest.mark.parametrize(
    ("seen", "doubts"), [({}, 2), ({"borne_off": (8, 0)}, 1), ({"borne_off": (8, 6)}, 0), ({"drawn": True}, 0)]
)
def test_a_bear_off_is_doubted_unless_it_was_counted_or_is_a_drawing(seen, doubts):
    assert kinds(answer(BEAR_OFF, flags={"light_home": "bottom-right"}, **seen).doubts) == ["missing_checkers"] * doubts


def test_the_flag_of_an_uncounted_bear_off_confirms_it():
    found = answer(BEAR_OFF, flags={"light_home": "bottom-right"})
    assert found.doubts[1].message.startswith("Dark shows 9, and the other 6 are taken as borne off")
    flags = {"light_home": "bottom-right", "set": ",".join(doubt.flag.removeprefix("--set ") for doubt in found.doubts)}
    confirmed = answer(BEAR_OFF, flags=flags)
    assert (confirmed.layout, confirmed.layout_sure) == (found.layout, True)


def test_hidden_points_are_named_and_a_poor_photo_gets_advice():
    hidden, retake = answer(confidence=0.5, hidden=(("bottom", 11), ("top", 0)), flaws=("dark",)).doubts
    assert hidden.message.endswith("1, 13.")
    assert "turn on a lamp" in retake.message


@pytest.mark.parametrize(
    ("position", "code"), [(Position((0,) * 26), "no_checkers"), (Position.from_points({3: 2}, {}), "game_over")]
)
def test_a_board_with_no_game_keeps_its_layout_beside_the_error(position, code):
    found = answer(position)
    assert (found.error.code, found.layout.total(Side.LIGHT)) == (code, 15 - position.off)


def test_scores_go_to_the_named_colours_whoever_sits_at_the_bottom():
    found = answer(home="top-right", flags={"match": 7, "score": {"light": 3, "dark": 6}, "crawford": True})
    assert found.xgid.endswith(":6:3:1:7:10")


def test_a_doubt_holds_the_change_that_its_flag_prints():
    (doubt,) = answer(confidence=0.6, sure=False, alternatives=(Alternative(("bottom", 6), 3, 0.4),)).doubts
    assert (doubt.change.corrections, doubt.change.flag) == (((6, Side.LIGHT, 3),), doubt.flag)


def test_a_played_choice_makes_an_unseen_turn_a_doubt():
    assert kinds(answer(dice=(), flags={"played": "double"}).doubts) == ["turn"]


GREEN_AND_RED = {"light_colour": (76, 106, 44), "dark_colour": (142, 35, 23)}


def test_equally_bright_sides_are_named_by_colour_wherever_the_player_reads():
    position = Position.from_points({24: 2, 13: 4, 8: 3, 6: 5}, {24: 2, 13: 5, 8: 3, 6: 5})
    seen = {"confidence": 0.6, "alternatives": (Alternative(("bottom", 6), 6, 0.4),), **GREEN_AND_RED}
    found = answer(position, flags={"match": 7}, cube=DoublingCube((0, 0), 10, 2, 0.7, 0.1), **seen)
    text = text_report(found) + card(found, [])
    assert "Green to play 31" in text and "may hold 6 green" in text and "cube 2, red's" in text
    assert not re.findall(r"\b(?:light(?!-home)|dark)\b", text, re.IGNORECASE)


def test_the_json_keeps_light_and_dark_and_adds_their_names():
    form = answer(**GREEN_AND_RED).to_json()
    assert (form["on_roll"], form["names"]) == ("light", {"light": "green", "dark": "red"})
    assert form["colours"] == {"light": [76, 106, 44], "dark": [142, 35, 23]}


@pytest.mark.parametrize("colours", [(WHITE, BLACK), (WHITE, RED), ((199, 155, 97), (184, 127, 92))])
def test_sides_that_differ_mostly_in_brightness_stay_light_and_dark(colours):
    assert answer(light_colour=colours[0], dark_colour=colours[1]).names == {"light": "light", "dark": "dark"}


def test_flags_take_the_colours_names():
    def flags(light, dark):
        return {"on_roll": dark, "cube_owner": light, "match": 7, "score": {dark: 2}, "set": f"6=2,bar={dark}:1"}

    by_colour, plain = (answer(flags=flags(*names), **GREEN_AND_RED) for names in (("green", "red"), ("light", "dark")))
    assert by_colour.xgid == plain.xgid != answer(**GREEN_AND_RED).xgid


def test_a_colour_that_neither_side_has_is_refused():
    with pytest.raises(BgvisionError, match="look green and red, so 'blue'"):
        answer(flags={"on_roll": "blue"}, **GREEN_AND_RED)


@pytest.mark.parametrize("colours", [((140, 123, 108), (194, 174, 163)), ((199, 155, 97), (184, 127, 92))])
def test_the_diagram_paints_light_plainly_lighter_than_dark(colours):
    light, dark = paints(*colours)
    assert luma(light) > luma(dark) + 80


def test_the_diagram_keeps_the_colours_that_name_the_sides():
    assert [colour_word(paint) for paint in paints((37, 64, 23), (71, 8, 11))] == ["green", "red"]


def test_money_play_and_an_unseen_cube_are_said_to_be_assumed_and_are_no_doubt():
    found = answer()
    assert stakes_of(found) == "Money (assumed: no score was given); cube 1, centred (assumed: none was seen)"
    assert {"stakes", "cube"} <= set(kinds(found.assumptions)) and not found.doubts
    assert stakes_of(answer(flags={"match": 0, "cube": 1})) == "Money; cube 1, centred"
