import numpy as np
import pytest

from bgvision.labeling.folder import load_folder
from bgvision.render.emphasis import Emphasis
from bgvision.render.library import RENDERERS, load_scenes, render_scenes
from bgvision.render.scene import render_board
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
    assert bgvision("train", "numerals", "dice", "mlp", "engine", "direction", *tiny).status == 0
    assert {path.stem for path in (tmp_path / "bgvision-models").glob("*.tflite")} == {
        "numerals",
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


def test_train_leaves_a_folder_of_other_files_alone(bgvision, tmp_path):
    (tmp_path / "bearoff.npz").write_text("mine")
    assert bgvision("train", "bearoff", "--out", tmp_path).status == 2
    assert (tmp_path / "bearoff.npz").read_text() == "mine"
