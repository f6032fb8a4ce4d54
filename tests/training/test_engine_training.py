from itertools import pairwise

import numpy as np
import pytest

from bgvision.engine.encoding import OUTCOME_POINTS
from bgvision.engine.evaluator import load_evaluator, load_layers, new_cache
from bgvision.engine.nets.rounding import build_net
from bgvision.errors import BgvisionError
from bgvision.model_files import SHIPPED_MODELS
from bgvision.training.engine import dataset
from bgvision.training.engine.classes import CLASSES, position_classes
from bgvision.training.engine.duels import against_pubeval
from bgvision.training.engine.foresight import EngineJudge
from bgvision.training.engine.play import played_positions
from bgvision.training.engine.td import random_net, train_td
from bgvision.training.engine.teachers import labeller_for, raw_outcomes
from bgvision.training.plan import Plan


def test_td_learns_from_random_weights_and_resumes(tmp_path):
    train_td(tmp_path / "td.npz", 500, hidden=16)
    net, curve = train_td(tmp_path / "td.npz", 1500, hidden=16)
    assert curve[:, 0].tolist() == [500, 1500]
    assert against_pubeval(net, 300, 0)[0] > against_pubeval(random_net(16, 0).rounded(), 300, 0)[0] + 0.7


def test_varied_games_reach_every_class_of_position():
    counts = played_positions(load_evaluator().pruning_net, 20_000, seed=0, varied=True)
    assert np.bincount(position_classes(counts), minlength=len(CLASSES)).min() > 200


@pytest.mark.parametrize("teacher", ["both", "gnubg", "sage", "search"])
def test_each_teacher_labels_for_the_player_on_roll(teacher, tmp_path):
    if teacher != "search":
        pytest.importorskip("bgsage", reason="needs the teachers extra")
    dataset.generate(tmp_path, 3000, labeller_for(teacher, load_evaluator()))
    counts, outcomes = dataset.load(tmp_path)
    on_roll = raw_outcomes(load_evaluator(), new_cache(), counts)
    waiting = np.roll(raw_outcomes(load_evaluator(), new_cache(), -counts[:, ::-1]), 3, axis=1)
    near, far = (np.median(np.abs(outcomes - ours).sum(1)) for ours in (on_roll, waiting))
    assert near < 0.6 * far
    assert near < 0.05


def test_its_own_search_shows_a_net_that_it_overrates_the_player_on_roll():
    engine, (*hidden, (weights, bias)) = load_evaluator(), load_layers(SHIPPED_MODELS / "engine.npz", "main")
    vain = engine._replace(net=build_net([*hidden, (weights, bias + 0.3 * (OUTCOME_POINTS > 0))]))
    counts, labels = labeller_for("search", vain)(1500, 0)
    sound, own = (raw_outcomes(judge, new_cache(), counts) for judge in (engine, vain))
    assert abs(((labels - sound) @ OUTCOME_POINTS).mean()) < 0.35 * ((own - sound) @ OUTCOME_POINTS).mean()


def test_a_foreign_file_of_positions_is_refused(tmp_path):
    np.savez(tmp_path / "other.npz", boards=np.zeros(3))
    with pytest.raises(BgvisionError, match=r"other\.npz"):
        dataset.load(tmp_path)


@pytest.mark.usefixtures("train_extra")
def test_a_net_thinned_from_a_teacher_starts_near_it(tmp_path):
    import torch

    from bgvision.training.engine import strehl
    from bgvision.training.engine.model import EngineModel

    torch.manual_seed(0)
    teacher = torch.nn.Sequential(*(torch.nn.Linear(*sizes) for sizes in pairwise(strehl.SIZES)))
    state = {name: tensor * 2.5 for name, tensor in teacher.state_dict().items()}
    state["4.bias"] = torch.tensor([0, -3, -6, -3, -6.0])
    torch.save({"state_dict": state}, tmp_path / "teacher.pt")
    layers, counts = strehl.load_strehl(tmp_path / "teacher.pt"), played_positions(load_evaluator().net, 4000, 0)
    student = EngineModel.from_layers(strehl.thinned(layers, (480, 400, 200, 100), counts))
    wins = student(torch.from_numpy(counts)).exp()[:, :3].sum(1).detach()
    assert np.corrcoef(wins, strehl.strehl_outcomes(layers, counts)[:, :3].sum(1))[0, 1] > 0.9
    with pytest.raises(BgvisionError, match="not Strehl's net"):
        strehl.load_strehl(tmp_path)


@pytest.mark.usefixtures("train_extra")
def test_the_gpus_judge_sees_what_the_engines_does():
    from bgvision.training.engine.batches import BatchJudge
    from bgvision.training.engine.model import saved_models

    engine, rng = load_evaluator(), np.random.default_rng(0)
    boards = np.pad(played_positions(engine.pruning_net, 600, seed=1)[::4], ((0, 0), (0, 6)))
    rolls = rng.integers(21, size=len(boards))
    ours, batched = (
        judge(boards, rolls, rng) for judge in (EngineJudge(engine), BatchJudge(engine.bearoff, *saved_models()))
    )
    assert np.abs((ours.mean - batched.mean) @ OUTCOME_POINTS).mean() < 0.002
    assert np.abs((ours.raw - batched.raw) @ OUTCOME_POINTS).mean() < 0.002
    for ply in (ours, batched):
        judged = (raw_outcomes(engine, new_cache(), ply.pairs.reshape(-1, 26)) @ OUTCOME_POINTS).reshape(-1, 2)
        assert 0.005 < np.median(judged[:, 1] - judged[:, 0]) < 0.06, "The rival is usually a little worse."


@pytest.mark.usefixtures("train_extra")
def test_rounds_of_learning_mend_a_spoilt_net_and_resume(tmp_path, monkeypatch):
    from bgvision.training.engine import learning, recipe
    from bgvision.training.engine.model import save_engine

    *hidden, (weights, bias) = layers = load_layers(SHIPPED_MODELS / "engine.npz", "pruning")
    plan = Plan(tmp_path / "out", tmp_path, "search", steps=60, from_shipped=True, positions=4000, rounds=2)
    spoilt = [*hidden, (weights, bias + np.float32(0.5) * (OUTCOME_POINTS > 0))]
    save_engine(plan.checkpoint("engine-search"), spoilt, layers, rounds=1)
    monkeypatch.setattr(learning, "PAIRS_A_BATCH", 512)
    monkeypatch.setattr(learning, "WARM_UP_STEPS", 1)
    monkeypatch.setattr(recipe, "PRUNING_STEPS", 2)
    monkeypatch.setattr(recipe, "SEARCH_RATE", 0.006)
    learnt, engine = recipe.learn(plan).main.layers(), load_evaluator()
    counts = played_positions(engine.pruning_net, 1000, seed=2)
    sound, before, after = (
        raw_outcomes(engine._replace(net=build_net(net)), new_cache(), counts) @ OUTCOME_POINTS
        for net in (layers, spoilt, learnt)
    )
    assert abs((after - sound).mean()) < 0.5 * (before - sound).mean()
    assert [len(bias) for _, bias in learnt] == [len(bias) for _, bias in spoilt]
