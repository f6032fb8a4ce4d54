"""The decoder as a recorder uses it: a moment at a time."""

from dataclasses import replace

import numpy as np
import pytest

from bgvision.film.decoding.decoder import Decoder
from bgvision.film.decoding.moment import HOMES, Moment
from bgvision.film.decoding.seeing.views import SLOT_OF_POINT
from bgvision.film.decoding.writing.doubts import PROVING_RUN
from bgvision.game.position import Position
from bgvision.game.side import Side
from bgvision.render.films.script import Table, Thrown
from bgvision.vision.reading import QUADRANTS, SLOTS, slot_of_point

from .scenes import FIVE_POINT, START, THEIR_BAR_POINT, TWO_TURNS, moved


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


@pytest.mark.parametrize(("run", "doubted"), [(4, True), (PROVING_RUN + 2, False)])
def test_a_position_that_is_picked_up_and_soon_lost_again_is_doubted_throughout(
    run, doubted, first_turns, tables_of, moments_of, decoded
):
    (game,) = (match := first_turns(30)).games
    turns = tuple(turn for turn in game.turns if turn.move)[7 : 7 + run]
    stretch = tables_of(replace(match, games=(replace(game, turns=turns),)))
    moments = moments_of([*stretch[:1] * 4, *stretch, *[None] * 6, *TWO_TURNS[:1] * 4, *TWO_TURNS])
    second = [turn for turn in decoded(moments).record().match.games[0].turns if turn.move][1]
    assert ("only a few turns" in (second.doubt or "")) == doubted


def test_an_opening_play_that_is_taken_back_is_no_game_of_its_own(moments_of, decoded):
    thrown, tried = TWO_TURNS[2], moved(START, (13, -1), (10, 1), (24, -1), (23, 1))
    tables = [*TWO_TURNS[:3], *[Table(tried, thrown.dice)] * 6, *[thrown] * 6, *TWO_TURNS[3:]]
    (game,) = decoded(moments_of(tables)).record().match.games
    assert [turn.move.result for turn in game.turns[:1]] == [FIVE_POINT] and len(game.turns) == 2


def test_a_play_that_lies_long_may_still_be_taken_back(moments_of, decoded):
    before = moved(THEIR_BAR_POINT, (24, -2), (25, 1), (23, 1), (19, 1), (22, -1))
    entered, dice = moved(before, (25, -1), (22, 2), (0, -1)), (Thrown((3, 2), 1, 7),)
    tried, made = moved(entered, (13, -1), (11, 1)), moved(entered, (6, -1), (4, 1))
    pondered = [Table(board, dice) for board in (before, *[tried] * 5, before, entered, made, made)]
    pondered.insert(6, None)  # The hand that takes it back hides the board, so any reply might have been made.
    (game,) = decoded(moments_of([Table(before)] * 4 + pondered + [Table(made)] * 2)).record().match.games
    assert [turn.move.result for turn in game.turns] == [made]
