"""The decoder as a recorder uses it: a moment at a time."""

import numpy as np
import pytest

from bgvision.film.decoding.decoder import Decoder
from bgvision.film.decoding.moment import HOMES, Moment
from bgvision.film.decoding.seeing.throws import DiceHabits, ThrowFinder
from bgvision.film.decoding.seeing.views import SLOT_OF_POINT
from bgvision.game.position import Position
from bgvision.game.side import Side
from bgvision.render.films.script import Table, Thrown
from bgvision.vision.reading import QUADRANTS, SLOTS, slot_of_point

from .scenes import FIVE_POINT, START, THEIR_BAR_POINT, TWO_TURNS, game_of, moved


def plays(match):
    return [(turn.state.board, turn.move.result) for game in match.games for turn in game.turns if turn.move]


@pytest.fixture
def opening(first_turns):
    return first_turns(12)


@pytest.fixture
def moments(opening, tables_of, moments_of):
    return moments_of(tables_of(opening))


def test_slots_are_numbered_as_the_reader_numbers_them():
    assert HOMES == QUADRANTS
    for home in HOMES:
        assert SLOT_OF_POINT[home].tolist() == [SLOTS.index(slot_of_point(home, Side.LIGHT, k)) for k in range(26)]


def test_turns_are_settled_as_the_film_goes_on_and_never_change(engine, moments, opening):
    decoder, true = Decoder(engine), plays(opening)
    for moment in moments:
        decoder.add(moment)
        so_far = plays(decoder.record().match)
        assert so_far[: decoder.settled] == true[: decoder.settled]
        assert len(so_far) - decoder.settled <= 4
    assert decoder.settled >= len(true) - 4 and decoder.status == "following"


def test_a_decoder_that_is_saved_and_resumed_gives_the_same_record(engine, moments, decoded):
    decoder = Decoder(engine)
    for number, moment in enumerate(moments):
        decoder.add(Moment.from_bytes(moment.to_bytes()))
        if number % 7 == 0:
            decoder = Decoder.resumed(engine, decoder.checkpoint())
    decoder.finish()
    assert decoder.record() == decoded(moments).record()


def test_memory_is_flat_while_nothing_is_played(engine, moments):
    decoder, sizes = Decoder(engine), []
    for moment in moments[:20]:
        decoder.add(moment)
    for _ in range(2):
        for _ in range(120):
            decoder.add(moments[19]._replace(time=float(len(decoder))))
        sizes.append(len(decoder.checkpoint()))
    assert sizes[1] - sizes[0] < 120 * 50


def test_it_says_when_the_board_is_out_of_view_and_marks_the_gap(engine, first_turns, tables_of, moments_of):
    tables, decoder, statuses = tables_of(first_turns(22)), Decoder(engine), []
    third = len(tables) // 3
    for moment in moments_of([None] * 3 + tables[:third] + [None] * 6 + tables[2 * third :]):
        decoder.add(moment)
        statuses.append(decoder.status)
    gaps = [
        turn
        for game, places in pairs(decoder.record())
        for turn, place in zip(game.turns, places, strict=True)
        if place.gap
    ]
    assert statuses[0] == statuses[3 + third + 5] == "no_board" and statuses[-1] == "following"
    assert len(gaps) == 1 and "could not be followed" in gaps[0].doubt


def test_it_is_lost_while_the_board_makes_no_sense_and_follows_again_after(engine, first_turns, tables_of, moments_of):
    tables, decoder, statuses = tables_of(first_turns(22)), Decoder(engine), []
    third, rng = len(tables) // 3, np.random.default_rng(0)
    muddles = [Table(Position((0, *rng.permutation(START.counts[1:25]).tolist(), 0))) for _ in range(8)]
    for moment in moments_of(tables[:third] + muddles + tables[2 * third :]):
        decoder.add(moment)
        statuses.append(decoder.status)
    assert "lost" not in statuses[:third] and "lost" in statuses[third:] and statuses[-1] == "following"


def pairs(record):
    return zip(record.match.games, record.places, strict=True)


def test_the_colour_groups_may_come_in_either_order_and_in_any_light(moments, opening, decoded):
    def changed(number, moment):
        costs = moment.costs[[*range(24), 25, 24], ::-1]
        swapped = moment._replace(costs=costs, colours=moment.colours[::-1]) if number % 4 == 3 else moment
        return swapped._replace(colours=swapped.colours * (1 if number < 20 else np.array([0.2, 0.17, 0.1])))

    assert plays(decoded([changed(*pair) for pair in enumerate(moments)]).record().match) == plays(opening)


def test_checkers_that_stay_keep_their_side_when_glare_turns_the_colours_round(moments, opening, decoded):
    usual, glare = np.array([(110, 80, 60), (88, 64, 48)]), np.array([(120, 90, 70), (124, 93, 72)])
    glaring = [moment._replace(colours=glare if 15 < k < 30 else usual) for k, moment in enumerate(moments)]
    assert plays(decoded(glaring).record().match) == plays(opening)


def test_a_die_that_one_frame_misreads_is_outvoted_by_the_others(moments_of, decoded):
    moments = moments_of([TWO_TURNS[0], *[TWO_TURNS[2]] * 3, *TWO_TURNS[3:]])
    unclear = moments[1].dice * (1, 1, 1, 0.7)
    unclear[0, 2] = 5
    moments[1] = moments[1]._replace(dice=unclear)
    turn = decoded(moments).record().match.games[0].turns[0]
    assert (turn.dice, turn.doubt) == ((3, 1), None)


def throw_among(*rows):
    finder = ThrowFinder(DiceHabits())
    finder.add(0, Moment(0.0, hidden=np.zeros(26, bool), dice=np.array(rows, float)))
    return finder.until(0, 1)[0].throw


def test_dice_that_touch_are_trusted_less_and_one_die_found_twice_is_no_pair():
    assert throw_among((3, 6, 5, 0.93), (5, 6, 2, 1)).sure
    assert not throw_among((3, 6, 5, 0.93), (3.4, 6, 2, 1)).sure
    assert throw_among((3, 6, 5, 0.99), (3.05, 6, 5, 0.9)).faces == (5,)


def test_unclear_dice_speak_against_a_roll_only_if_neither_face_fits():
    unclear = throw_among((3, 6, 3, 0.45), (5, 6, 2, 0.45))
    assert unclear.speaks_against((6, 1)) and not unclear.speaks_against((6, 2))


def test_the_players_may_change_direction_between_games(first_turns, tables_of, moments_of, decoded):
    opening = first_turns(6)
    one, other = (moments_of(tables_of(opening), home=home) for home in ("bottom-right", "top-left"))
    record = decoded(one + [moment._replace(time=moment.time + 99) for moment in other]).record()
    assert record.light_homes == ("bottom-right", "top-left") and plays(record.match) == 2 * plays(opening)


def test_turns_that_no_picture_shows_apart_are_doubted(opening, moments_of, decoded):
    turns = [turn for turn in opening.games[0].turns if turn.move]
    tables = [Table(turn.state.board) for turn in turns[::2] for _ in range(2)]
    found = decoded([moment._replace(time=moment.time / 4) for moment in moments_of(tables)]).record()
    assert all(turn.doubt for game in found.match.games for turn in game.turns if turn.move)
    assert "too fast" in found.remarks[-1]


def test_when_much_of_a_film_is_doubted_all_of_it_is(first_turns, tables_of, moments_of, decoded):
    clear, turns = tables_of(first_turns(4)), [turn for turn in first_turns(24).games[0].turns[5:] if turn.move]
    glimpses = [table for turn in turns for table in (*[None] * 6, *[Table(turn.state.board)] * 3)]
    alone, among = (decoded(moments_of(tables)).record().match.games[0] for tables in (clear, clear + glimpses))
    assert not alone.turns[0].doubt and "so much of the film" in among.turns[0].doubt


def test_an_unseen_roll_is_doubted_where_other_dice_were_thrown(moments_of, decoded):
    tables = game_of(((3, 1), FIVE_POINT), (None, THEIR_BAR_POINT))
    assert not decoded(moments_of(tables)).record().match.games[0].turns[1].doubt
    moments = moments_of([*tables[:5], Table(FIVE_POINT, (Thrown((5, 4), -1, 9),)), *tables[5:]])
    moments[5] = moments[5]._replace(dice=moments[5].dice * (1, 1, 1, 0.9))
    assert "other dice" in decoded(moments).record().match.games[0].turns[1].doubt


def test_a_pattern_that_is_seen_again_and_again_on_one_spot_is_no_throw(moments_of):
    finder, empty = ThrowFinder(DiceHabits()), moments_of(TWO_TURNS)[0]
    patterned = empty._replace(dice=np.array([(2.7, 10.6, 4, 0.85), (9.7, 10.7, 4, 0.85)]))
    for number in range(80):
        finder.add(number, empty if number % 8 else patterned)
    assert [option.throw.first for option in finder.until(80, 8)] == [0, 8]


def test_a_die_that_is_misread_beside_a_hand_makes_no_second_throw(moments_of):
    finder, clear = ThrowFinder(DiceHabits()), moments_of(TWO_TURNS)[2]
    covered = clear._replace(hidden=np.arange(26) < 3, dice=np.c_[clear.dice[:, :2], (3, 3), (1, 0.96)])
    for number, moment in enumerate((covered, clear, clear)):
        finder.add(number, moment)
    assert [option.throw.faces for option in finder.until(2, 3)] == [(3, 1)]


def test_an_opening_play_that_is_taken_back_is_no_game_of_its_own(moments_of, decoded):
    thrown, tried = TWO_TURNS[2], moved(START, (13, -1), (10, 1), (24, -1), (23, 1))
    tables = [*TWO_TURNS[:3], *[Table(tried, thrown.dice)] * 6, *[thrown] * 6, *TWO_TURNS[3:]]
    (game,) = decoded(moments_of(tables)).record().match.games
    assert [turn.move.result for turn in game.turns[:1]] == [FIVE_POINT] and len(game.turns) == 2


def test_an_early_play_that_its_clear_dice_forbid_is_illegal_once_the_dice_have_proved_right(
    first_turns, tables_of, moments_of, decoded
):
    moments = moments_of(tables_of(opening := first_turns(40)))
    first = next(moment.dice for moment in moments if len(moment.dice))
    other = first + np.outer([1 if first[0, 2] < 4 else -3, 0], [0, 0, 1, 0])
    moments = [moment._replace(dice=other) if np.array_equal(moment.dice, first) else moment for moment in moments]
    soon, later = (decoded(part).record().match.games[0].turns[0] for part in (moments[:20], moments))
    assert sorted(soon.dice) == sorted(opening.games[0].turns[0].dice) and sorted(later.dice) == sorted(other[:, 2])
    assert soon.doubt and later.doubt
