import subprocess
import sys

import pytest

import bgvision
from bgvision.model_files import SHIPPED_MODELS

HEAVY = ("torch", "sklearn", "bgvision.training", "pillow_heif")


def loaded_by(code):
    script = f"import sys\ntry:\n    {code}\nfinally:\n    print(*sys.modules, file=sys.stderr)"
    return set(
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stderr.split()
    )


@pytest.mark.parametrize(
    ("code", "forbidden"),
    [
        ("from bgvision.cli import main; main(['--help'])", ("numpy", "PIL")),
        ("import bgvision.game.ids", ("numpy", "bgvision.engine", "bgvision.vision")),
        ("import bgvision.engine.neural", ("bgvision.vision", "bgvision.analysis", *HEAVY)),
        ("import bgvision.vision.reader", ("bgvision.engine", "bgvision.analysis", *HEAVY)),
        ("import bgvision; bgvision.analyze({seat!r}, hint=False)", ("numba", *HEAVY)),
    ],
)
def test_imports_point_one_way_and_stay_light(code, forbidden, seat):
    assert not loaded_by(code.format(seat=str(seat))) & set(forbidden)


def test_every_public_name_exists():
    assert [getattr(bgvision, name).__name__ for name in bgvision.__all__] == bgvision.__all__


def test_all_models_together_are_at_most_10_megabytes():
    assert sum(file.stat().st_size for file in SHIPPED_MODELS.iterdir()) <= 10_000_000
