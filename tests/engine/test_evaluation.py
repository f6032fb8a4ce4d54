import os
import shutil
import subprocess
import sys
from itertools import pairwise

import numpy as np
import pytest

from bgvision.engine.bearoff import MOST_ROLLS, SCALE, home_index
from bgvision.engine.boards import WIDTH, to_board
from bgvision.engine.encoding import INPUTS, cumulative, describe, slot_inputs
from bgvision.engine.evaluator import evaluate, load_evaluator, new_cache
from bgvision.engine.nets.net import forward, new_memory
from bgvision.engine.nets.rounding import build_net
from bgvision.engine.pubeval import WINNING_SCORE, pubeval_score
from bgvision.errors import BgvisionError
from bgvision.game.moves import legal_moves
from bgvision.game.position import Position
from bgvision.model_files import SHIPPED_MODELS, record_models
from bgvision.training.engine.bearoff_table import build_table
from bgvision.training.engine.duels import against_pubeval
from bgvision.training.engine.play import played_positions
from bgvision.vision.models import load_model

EVALUATOR = load_evaluator()


def chances(mover, opponent):
    outcomes = np.zeros(6, np.float32)
    evaluate(EVALUATOR, new_cache(), to_board(Position.from_points(mover, opponent)), outcomes)
    return cumulative(outcomes)


def test_pubeval_gives_its_published_scores():
    start = Position.start()
    after = next(move.result for move in legal_moves(start, (3, 1)) if str(move) == "8/5 6/5")
    assert pubeval_score(start, start) == pytest.approx(6.84055)
    assert pubeval_score(start, after) == pytest.approx(10.34311)
    assert pubeval_score(start, Position.from_points({}, {6: 15})) == WINNING_SCORE


def net_outcomes(net, counts, memory=None):
    outcomes = np.zeros((len(counts), 6), np.float32)
    for board, row in zip(np.pad(counts, ((0, 0), (0, WIDTH - 26))), outcomes, strict=True):
        forward(net, new_memory() if memory is None else memory, board, row)
    return outcomes


def heaped_positions(count):
    """Each side's checkers on a few points or the bar, which no game reaches and which strain the sums most."""
    rng, counts = np.random.default_rng(0), np.zeros((count, 26), np.int8)
    for row in counts:
        points = rng.permutation(np.arange(1, 25))
        for sign, places in ((1, [*points[:2], 25]), (-1, [*points[2:4], 0])):
            np.add.at(row, rng.choice(rng.choice(places, 2), rng.choice([15, 15, 8, 1])), sign)
    return counts


@pytest.mark.parametrize(("heaped", "usual", "most"), [(False, 0.0002, 0.008), (True, 0.0005, 0.02)])
def test_the_tflite_net_agrees_with_the_integer_one(heaped, usual, most):
    counts = heaped_positions(1920) if heaped else played_positions(EVALUATOR.pruning_net, 6400, seed=5, varied=True)
    outcomes, model = net_outcomes(EVALUATOR.net, counts), load_model("engine")
    from_graph = np.vstack([model(batch)["probabilities"] for batch in np.split(counts, len(counts) // 64)])
    errors = np.abs(from_graph - cumulative(outcomes))
    assert errors.mean() < usual
    assert errors.max() < most
    assert outcomes.min() >= 0
    assert np.allclose(outcomes.sum(1), 1, atol=1e-5)


@pytest.mark.parametrize("hidden", [(80,), (100, 12), (64, 20, 70)])
def test_a_net_of_any_shape_keeps_its_chances_when_rounded(hidden):
    rng, start = np.random.default_rng(0), to_board(Position.start())
    layers = [(rng.normal(0, 0.15, shape), rng.normal(0, 0.3, shape[1])) for shape in pairwise((INPUTS, *hidden, 6))]
    describe(start, np.zeros(3, np.int16), slots := np.zeros(WIDTH, np.int8))
    sums = slot_inputs()[np.arange(WIDTH), slots].sum(0)[:INPUTS] @ layers[0][0] + layers[0][1]
    for weights, bias in layers[1:]:
        sums = sums.clip(0) @ weights + bias
    assert net_outcomes(build_net(layers), start[None, :26])[0] == pytest.approx(
        np.exp(sums) / np.exp(sums).sum(), abs=1e-3
    )


def test_a_first_layer_updated_from_the_last_board_equals_a_fresh_one():
    counts = np.vstack([played_positions(EVALUATOR.pruning_net, 500, seed=5, varied=True), heaped_positions(100)])
    for net in (EVALUATOR.net, EVALUATOR.pruning_net):
        assert (net_outcomes(net, counts, new_memory()) == net_outcomes(net, counts)).all()


def test_a_processor_without_avx2_gives_the_same_bits(tmp_path):
    counts = heaped_positions(200)
    np.save(tmp_path / "boards.npy", np.pad(counts, ((0, 0), (0, WIDTH - 26))))
    program = """
import numpy as np
from bgvision.engine.evaluator import load_evaluator
from bgvision.engine.nets.net import forward, new_memory
outcomes = np.zeros((2, 200, 6), np.float32)
for net, rows in zip(load_evaluator(), outcomes):
    for board, row in zip(np.load("boards.npy"), rows):
        forward(net, new_memory(), board, row)
np.save("outcomes.npy", outcomes)
"""
    subprocess.run(
        [sys.executable, "-c", program], env=os.environ | {"NUMBA_CPU_NAME": "generic"}, cwd=tmp_path, check=True
    )
    assert (np.load(tmp_path / "outcomes.npy") == [net_outcomes(net, counts) for net in EVALUATOR[:2]]).all()


def test_no_gammon_is_possible_against_a_side_that_has_borne_off():
    _, gammon, backgammon, gammoned, _ = chances({6: 5, 5: 5, 24: 5}, {24: 1, 3: 13})
    assert gammon == backgammon == 0 < gammoned


def test_no_backgammon_is_possible_in_a_race_once_the_home_is_left():
    _, gammon, backgammon, _, _ = chances({2: 3}, {18: 15})
    assert (gammon, backgammon) == (pytest.approx(1, abs=0.02), 0)


@pytest.mark.parametrize(
    ("loser", "lost"), [({6: 14}, [0, 0]), ({18: 15}, [1, 0]), ({19: 1, 6: 14}, [1, 1]), ({25: 15}, [1, 1])]
)
def test_a_finished_game_is_scored_exactly(loser, lost):
    assert chances(loser, {}).tolist() == [0, 0, 0, *lost]


@pytest.mark.parametrize(("mover", "rolls_that_win"), [({6: 1}, 27), ({5: 1, 2: 1}, 19), ({2: 2}, 26), ({1: 4}, 6)])
def test_last_roll_positions_have_their_known_chances(mover, rolls_that_win):
    assert chances(mover, {1: 1})[0] == pytest.approx(rolls_that_win / 36, abs=1e-4)


def test_the_bearoff_table_counts_gammons():
    assert chances({1: 2}, {6: 15})[1] == pytest.approx(1)
    assert chances({6: 15}, {1: 2})[3] == pytest.approx(1 - 17 / 36, abs=1e-4)


def test_the_shipped_bearoff_table_is_the_one_that_our_code_builds():
    assert np.abs(build_table().astype(int) - EVALUATOR.bearoff).max() <= 1
    row = EVALUATOR.bearoff[home_index(to_board(Position.from_points({6: 15}, {})), False)[0]]
    assert row[:MOST_ROLLS] @ np.arange(MOST_ROLLS) / SCALE == pytest.approx(12.266, abs=0.002)


def test_the_raw_net_beats_pubeval_clearly():
    assert against_pubeval(EVALUATOR.net, 600, seed=1)[0] > 0.45


def other_arrays(path):
    np.savez(path, columns=np.zeros((40, 3)), main_weights_0=np.zeros((7, 6)), main_bias_0=np.zeros(6))


@pytest.mark.parametrize("name", ["engine.npz", "bearoff.npz"])
@pytest.mark.parametrize("damage", ["empty", "cut short", "altered", "other arrays"])
@pytest.mark.parametrize(("shipped", "cure"), [(True, "install bgvision again"), (False, "make it again")])
def test_a_damaged_file_gets_one_sentence(name, damage, shipped, cure, tmp_path, monkeypatch):
    for each in ("engine.npz", "bearoff.npz"):
        shutil.copy(SHIPPED_MODELS / each, tmp_path)
    data = (tmp_path / name).read_bytes()
    (tmp_path / name).write_bytes(
        {"cut short": data[:-999], "altered": data[:999] + bytes(99) + data[1098:]}.get(damage, b"")
    )
    if damage == "other arrays":
        other_arrays(tmp_path / name)
    record_models(tmp_path, name)
    if shipped:
        monkeypatch.setattr("bgvision.engine.nets.saved_arrays.SHIPPED_MODELS", tmp_path)
    with pytest.raises(BgvisionError, match=f"{name}.*; {cure}"):
        load_evaluator(tmp_path)
