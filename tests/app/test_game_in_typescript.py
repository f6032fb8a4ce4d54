"""The library's IDs, moves and rules of the cube, held to Python's."""

import json
from urllib.parse import quote

import numpy as np
import pytest

from bgvision.errors import BgvisionError
from bgvision.game.gnubg_id import to_gnubg_id
from bgvision.game.ids import parse_id
from bgvision.game.moves import legal_moves
from bgvision.game.position import Position
from bgvision.game.state import GameState
from bgvision.game.xgid import to_xgid
from bgvision.training.engine.decisions import CORPUS

BOARD = "-b----E-C---eE---c-e----B-"
XGID, GNUBG_ID = f"XGID={BOARD}:1:-1:-1:52:2:1:0:9:10", "sGfwATDgc+RBIA:cInlABAAEAAE"
PASTED = [
    *(form.format(written) for written in (XGID, XGID[5:], GNUBG_ID) for form in ("{}", " “{}”.\r\n", "See {} now")),
    *(f"https://example.org/#{quote(written, safe='')}" for written in (XGID, GNUBG_ID)),
    *(XGID.replace("--", dash) for dash in ("\u2014", "\u2013", "&mdash;", "&#45;\\-")),
    *(f"XGID={BOARD}:{fields}" for fields in ("0:0:1:d:0:0:3:0", "0:0:1:13:6:2:1:7:10", "1:1:1:B:0:0:2:0:6")),
    *(f"XGID={BOARD}:{fields}" for fields in ("0:0:0:31:0:0:0:0:10", "0:0:1:17:0:0:0:0:10", "0:0:1:31:7:0:0:7:10")),
    *(XGID.replace("E", "F"), XGID[:-12], f"{XGID} # a note", f"{XGID}\n\nX:Player 1   O:Player 2\nCube: 2"),
    *(GNUBG_ID[:14], GNUBG_ID[:-2], f"GNUBGID {GNUBG_ID}", f"{XGID}\n{GNUBG_ID}", "", "backgammon players"),
    f"{XGID}\nGNUBGID {to_gnubg_id(parse_id(XGID))}",
    " GNU Backgammon  Position ID: {}\n                 Match ID   : {}\n +13-14-15-".format(*GNUBG_ID.split(":")),
    "Match ID: {1}\nPosition ID: {0}".format(*GNUBG_ID.split(":")),
]
READ = "(text) => { try { return lib.toXgid(lib.gameOf(lib.parseId(text))) } catch ({ message }) { return message } }"


@pytest.fixture(scope="module")
def page(browser, new_host, site):
    page = browser.new_page()
    page.goto(f"{new_host(site).address}notices.txt")
    page.evaluate("async () => { window.lib = await import('./bgvision-kit.js') }")
    return page


def test_pasted_ids_are_read_or_refused_as_the_command_line_does(page):
    for text in PASTED:
        try:
            expected = to_xgid(parse_id(text))
        except BgvisionError as error:
            expected = str(error)
        assert page.evaluate(READ, text).partition(";")[0] == expected.partition(";")[0], text


def test_the_moves_and_ids_of_random_games_are_pythons(page):
    rng, state = np.random.default_rng(0), GameState(Position.start())
    for _ in range(200):
        position, dice = state.position, tuple(rng.integers(1, 7, 2).tolist())
        moves = legal_moves(position, dice)
        found = page.evaluate("([p, dice]) => lib.legalMoves(p, dice).map((m) => m.result)", [position.counts, dice])
        assert sorted(map(tuple, found)) == sorted(move.result.counts for move in moves)
        assert page.evaluate(READ, to_gnubg_id(state)) == to_xgid(state)
        state = state.after(moves[rng.integers(len(moves))]) if moves else GameState(state.board, -state.turn)
        state = GameState(Position.start()) if state.board.is_finished else state


def test_after_crawford_waiting_is_never_rated_above_a_double_and_take(page):
    boards = dict.fromkeys(row["xgid"].split(":")[0] for row in json.loads(CORPUS.read_text())["decisions"][::12])
    xgids = [f"{board}:0:0:1:00:{k % 6}:6:0:7:10" for k, board in enumerate(boards)]
    waiting = """async (xgids) => {
        const [engine, found] = [await lib.loadEngine("./kit/"), []];
        for (const xgid of xgids) {
            const { cube } = await lib.advise(engine, lib.parseId(xgid));
            if (cube.noDouble > cube.doubleTake) found.push(xgid);
        }
        return found;
    }"""
    assert len(xgids) > 100 and page.evaluate(waiting, xgids) == []
