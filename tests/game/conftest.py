import random
from dataclasses import replace
from functools import cache

import pytest

from bgvision.game.files.header import STARTS
from bgvision.game.match import SEATS, Match, Rules
from bgvision.game.moves import Move, Step, legal_moves
from bgvision.game.notation import play_of
from bgvision.game.replay import Replay, opening_state

NAMES = [
    "Black",
    "White 2",
    "Zoë Müller",
    "31 wins",
    "; <b>&",
    "Game 1",
    "[Ann] \\ (1984)",
    "a name that is longer than the whole left column",
]
REMARKS = {(1, 2): {"doubt": "A hand hid it."}, (1, 3): {"comment": 'Bold [sic]: "6/off" \\ é'}}


def random_play(chance, position, dice):
    moves = legal_moves(position, dice) or [Move((), position)]
    source = position.rearmost
    target = source + chance.choice([-7, -4, 2])
    if chance.random() < 0.02 and 0 < target < 25 and position.counts[target] >= 0 and source - target not in dice:
        play = play_of(position, dice, (Step(source, target, False),))
        return play if "as much" not in (play.illegal or "") else moves[0]
    return chance.choice(moves)


def random_game(chance, start, gaps):
    replay = Replay(replace(start, turn=chance.choice(SEATS)))
    if chance.random() < 0.2:
        replay.set_up(board=STARTS["nackgammon"], **({} if start.crawford else {"cube": 2, "cube_owner": start.turn}))
    while replay.winner is None:
        state, dice = replay.state, (chance.randint(1, 6), chance.randint(1, 6))
        if state.offer:
            if state.offer != "B" and chance.random() < 0.3:
                replay.drop()
            else:
                replay.take(redoubled=state.beavers and state.offer != "R" and chance.random() < 0.5)
        elif replay.turns and not state.why_no_double() and state.cube < 16 and chance.random() < 0.03:
            replay.double()
        elif replay.turns and chance.random() < 0.01:
            replay.resign(chance.randint(0, 1), state.cube * chance.randint(1, 3))
        else:
            if chance.random() < 0.005 and gaps and replay.turns and not replay.turns[-1].illegal:
                replay.set_up(board=state.board.flipped(), turn=chance.choice(SEATS))
                state = replay.state
            replay.play(dice, random_play(chance, state.position, dice))
            replay.turns[-1] = replace(replay.turns[-1], **REMARKS.get(dice, {}))
    return replay.game()


@pytest.fixture(scope="session")
def random_match():
    """Makes a match with beavers, illegal plays, set-up starts and resignations. With `gaps` it jumps, as films do."""

    @cache
    def make(seed, gaps=False):
        chance = random.Random(seed)
        length = chance.choice([0, 0, 1, 3, 5])
        rules = Rules(length, chance.random() < 0.8, not length and chance.random() < 0.5, not length, 6 + seed % 5)
        tags = (("Event", 'The "club" night'), ("EventDate", "2026.01.06"))
        match = Match(tuple(chance.sample(NAMES, 2)), rules, tags=tags, comments=("Café",))
        while max(match.score) < length if length else len(match.games) < 2:
            game = random_game(chance, opening_state(rules, match.score, match.games), gaps)
            match = replace(match, games=(*match.games, game))
        return match

    return make


@pytest.fixture(scope="session")
def facts():
    """Gives what two readings of a match must share. Steps may be written in any order, so a play is its position."""

    def of(match):
        def plain(turn):
            return replace(turn, move=turn.move and turn.move.result, illegal=bool(turn.illegal))

        games = [replace(game, turns=list(map(plain, game.turns))) for game in match.games]
        return replace(match, games=games)

    return of
