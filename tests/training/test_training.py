from itertools import pairwise

import numpy as np
import pytest

from bgvision.engine.encoding import OUTCOME_POINTS
from bgvision.engine.evaluator import load_evaluator, load_layers, new_cache
from bgvision.engine.net import build_net
from bgvision.errors import BgvisionError
from bgvision.labeling.folder import load_folder
from bgvision.model_files import SHIPPED_MODELS
from bgvision.render.emphasis import Emphasis
from bgvision.render.library import RENDERERS, load_scenes, render_scenes
from bgvision.render.scene import render_board
from bgvision.training.engine import dataset
from bgvision.training.engine.classes import CLASSES, position_classes
from bgvision.training.engine.duels import against_pubeval
from bgvision.training.engine.play import played_positions
from bgvision.training.engine.td import random_net, train_td
from bgvision.training.engine.teachers import labeller_for, raw_outcomes
from bgvision.training.labelled import example_from, save_labelled
from bgvision.training.plan import Budget


def test_a_seed_fixes_its_scene_and_rendering_resumes(tmp_path):
    render_scenes(tmp_path, "board", 2)
    (shard,) = tmp_path.iterdir()
    written = shard.stat().st_mtime_ns
    render_scenes(tmp_path, "board", 2)
    first, second = load_scenes(tmp_path, "board")
    assert shard.stat().st_mtime_ns == written
    assert second.picture.tobytes() == RENDERERS["board"](1).picture.tobytes() != first.picture.tobytes()


def test_emphasised_scenes_show_their_hard_case():
    piled, steep = (
        [render_board(seed, pixels=10_000, emphasis=emphasis) for seed in range(8)]
        for emphasis in (Emphasis.PILES, Emphasis.RIM)
    )
    assert np.median([(render.checkers[render.checkers[:, 3] < 24, 4] > 1).sum() for render in piled]) > 10
    assert min(render.measures[2] for render in steep) > 30


def test_a_render_keeps_its_position_through_a_label_file(tmp_path):
    renders = [render_board(seed, pixels=60_000) for seed in range(12)]
    for number, render in enumerate(renders):
        save_labelled(render, tmp_path / f"{number}.jpg")
    for render, labelled in zip(renders, load_folder(tmp_path), strict=True):
        assert sorted(example_from(labelled).counts()) == sorted(render.counts())


def test_td_learns_from_random_weights_and_resumes(tmp_path):
    train_td(tmp_path / "td.npz", 500, hidden=16)
    net, curve = train_td(tmp_path / "td.npz", 1500, hidden=16)
    assert curve[:, 0].tolist() == [500, 1500]
    assert against_pubeval(net, 300, 0)[0] > against_pubeval(random_net(16, 0), 300, 0)[0] + 0.7


def test_varied_games_reach_every_class_of_position():
    counts = played_positions(load_evaluator().pruning_net, 20_000, seed=0, varied=True)
    assert np.bincount(position_classes(counts), minlength=len(CLASSES)).min() > 200


@pytest.mark.parametrize("teacher", ["both", "gnubg", "sage", "search"])
def test_each_teacher_labels_for_the_player_on_roll(teacher, tmp_path):
    if teacher != "search":
        pytest.importorskip("bgsage", reason="needs the teachers extra")
    dataset.generate(tmp_path, 300, labeller_for(teacher, load_evaluator()))
    counts, outcomes = dataset.load(tmp_path)
    on_roll = raw_outcomes(load_evaluator(), new_cache(), counts)
    waiting = np.roll(raw_outcomes(load_evaluator(), new_cache(), -counts[:, ::-1]), 3, axis=1)
    near, far = (np.median(np.abs(outcomes - ours).sum(1)) for ours in (on_roll, waiting))
    assert near < 0.6 * far
    if teacher != "gnubg":  # Its raw net is the furthest from ours.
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
def test_fitting_lowers_the_loss_and_a_finished_checkpoint_is_only_loaded(tmp_path):
    import torch

    from bgvision.training.fitting import Schedule, fit

    inputs = torch.randn(64, 16, generator=torch.Generator().manual_seed(0))
    first, second, losses = torch.nn.Linear(16, 16), torch.nn.Linear(16, 16), []

    def batch_losses(_):
        losses.append((first(inputs) - inputs).square().mean())
        return {"copy": losses[-1]}

    fit(first, batch_losses, Schedule(Budget(80), 0.03), tmp_path / "fit.npz")
    fit(second, pytest.fail, Schedule(Budget(80), 0.03), tmp_path / "fit.npz")
    assert (len(losses), losses[-1] < losses[0]) == (80, True)
    assert torch.equal(first.weight, second.weight)


@pytest.mark.usefixtures("train_extra")
def test_train_writes_models_that_analyze_uses(bgvision, seat, tmp_path):
    tiny = (
        "--steps",
        "3",
        "--rounds",
        "2",
        "--scenes",
        "4",
        "--positions",
        "600",
        "--games",
        "50",
        "--teacher",
        "search",
    )
    assert bgvision("train", "piles", "dice", "mlp", "engine", "direction", *tiny).status == 0
    assert {path.stem for path in (tmp_path / "bgvision-models").glob("*.tflite")} == {
        "piles",
        "dice",
        "mlp",
        "engine",
        "direction",
    }
    flags = ("--json", "--dice", "31", "--light-home", "bottom-right", "--on-roll", "light", "--depth", "0")
    shipped, trained = (
        bgvision("analyze", seat, *flags, *more).answers[0] for more in ((), ("--models", "bgvision-models"))
    )
    assert trained["layout"] == shipped["layout"]
    assert trained["moves"][0]["equity"] != shipped["moves"][0]["equity"]


@pytest.mark.usefixtures("train_extra")
def test_a_net_thinned_from_a_teacher_starts_near_it(tmp_path):
    import torch

    from bgvision.training.engine import strehl
    from bgvision.training.engine.supervised import EngineModel, dense_inputs

    torch.manual_seed(0)
    teacher = torch.nn.Sequential(*(torch.nn.Linear(*sizes) for sizes in pairwise(strehl.SIZES)))
    state = {name: tensor * 2.5 for name, tensor in teacher.state_dict().items()}
    state["4.bias"] = torch.tensor([0, -3, -6, -3, -6.0])
    torch.save({"state_dict": state}, tmp_path / "teacher.pt")
    layers, counts = strehl.load_strehl(tmp_path / "teacher.pt"), played_positions(load_evaluator().net, 4000, 0)
    student = EngineModel.from_layers(strehl.thinned(layers, (480, 400, 200, 100), counts))
    inputs, possible = map(torch.from_numpy, dense_inputs(counts))
    wins = student(inputs, torch.ones_like(possible)).softmax(1)[:, :3].sum(1).detach()
    assert np.corrcoef(wins, strehl.strehl_outcomes(layers, counts)[:, :3].sum(1))[0, 1] > 0.9
    with pytest.raises(BgvisionError, match="not Strehl's net"):
        strehl.load_strehl(tmp_path)


def test_train_leaves_a_folder_of_other_files_alone(bgvision, tmp_path):
    (tmp_path / "bearoff.npz").write_text("mine")
    assert bgvision("train", "bearoff", "--out", tmp_path).status == 2
    assert (tmp_path / "bearoff.npz").read_text() == "mine"
