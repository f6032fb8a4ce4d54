import json

import pytest

from bgvision.errors import BgvisionError
from bgvision.game.record import record_of, replayed


def play(player, dice, *steps):
    return {"player": player, "action": "play", "dice": list(divmod(dice, 10)), "steps": [list(step) for step in steps]}


def record(*games, length=3):
    games = [{"entries": list(entries)} for entries in games]
    return {
        "format": "bgvision-match",
        "version": 1,
        "players": ["Ann", "Bo"],
        "rules": {"length": length},
        "games": games,
    }


def misfits(stored):
    return [k for game in replayed(stored).games for k, entry in enumerate(game.entries) if entry.misfit]


GAME = [
    play(1, 31, (8, 5), (6, 5)),
    play(0, 65, (24, 13)),
    play(1, 21, (13, 11), (11, 10)),
    play(0, 43, (13, 9), (13, 10)),
    play(1, 42, (10, 6), (8, 6)),
    {"player": 0, "action": "double"},
    {"player": 1, "action": "take"},
    {"player": 1, "action": "resign", "level": 1},
]


@pytest.mark.parametrize("seed", range(8))
def test_a_record_holds_its_match_whole(random_match, facts, seed):
    stored = json.loads(json.dumps(record_of(random_match(seed, gaps=True))))
    assert facts(replayed(stored).match) == facts(random_match(seed, gaps=True))
    assert not misfits(stored)


def test_a_record_of_the_first_version_opens():
    match = replayed(record(GAME, GAME[:2])).match
    assert (match.players, match.score, match.games[1].start.crawford) == (("Ann", "Bo"), (2, 0), True)
    assert record_of(match)["games"][1] == {"entries": [GAME[0], play(0, 65, (24, 18), (18, 13))]}


def test_a_changed_roll_marks_only_its_own_play():
    assert misfits(record([GAME[0] | {"dice": [6, 1]}, *GAME[1:]])) == [0]


def test_an_illegal_play_that_stood_is_a_turn():
    (game,) = replayed(record([GAME[0] | {"dice": [6, 1], "illegal": True}, *GAME[1:]])).match.games
    assert (len(game.turns), bool(game.turns[0].illegal)) == (len(GAME), True)


def test_a_changed_play_marks_the_later_play_that_needed_it():
    edited = record([*GAME[:2], play(1, 21, (24, 21)), *GAME[3:]])
    (game,) = replayed(edited).games
    assert misfits(edited) == [4] and "10 point" in game.entries[4].misfit
    assert [entry.turn for entry in game.entries] == [0, 1, 2, 3, None, 4, 5, 6]


def test_a_deleted_turn_marks_the_player_who_then_moves_twice():
    (game,) = replayed(record([GAME[0], *GAME[2:]])).games
    assert [entry.misfit for entry in game.entries if entry.misfit] == ["It is Ann's turn; insert one or delete this."]


def test_turns_after_an_inserted_ending_are_marked():
    assert misfits(record([*GAME[:5], {"player": 0, "action": "resign"}, *GAME[5:]])) == [6, 7, 8]


def test_a_shorter_match_marks_the_games_after_it_is_won():
    result = replayed(record(GAME, GAME[:2], length=2))
    assert len(result.match.games) == 1
    assert all("already won" in entry.misfit for entry in result.games[1].entries)


def test_a_match_can_be_entered_from_nothing():
    assert replayed(record()).match.games == ()
    (game,) = replayed(record(GAME[:6])).games
    assert (game.player, game.end.offer, game.winner) == (1, "D", None)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": 2}, "later version"),
        ({"games": None}, "damaged"),
        ({"games": [{"entries": [play(0, 71)]}]}, "damaged"),
        ({"games": [{"entries": [play(2, 21)]}]}, "damaged"),
        ({"games": [{"entries": [play(0, 21, (30, 1))]}]}, "damaged"),
    ],
)
def test_a_record_that_cannot_be_replayed_is_refused(change, words):
    with pytest.raises(BgvisionError, match=words):
        replayed(record(GAME) | change)
