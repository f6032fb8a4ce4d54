import json
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest

from bgvision.cli import main
from bgvision.labeling.folder import load_folder

SAMPLES = Path(__file__).parents[1] / "sample_images"
BROWSER_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("BGVISION_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"Skips are not allowed here: {report.longrepr}"
    return report


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def answers(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def bgvision(capsys, monkeypatch, tmp_path):
    """Runs the command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return Run(status, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def samples():
    return SAMPLES


@pytest.fixture(scope="session")
def seat():
    """A render from a player's seat, with a roll."""
    return SAMPLES / "seat.jpg"


@pytest.fixture(scope="session")
def seat_labels():
    return next(photo.labels for photo in load_folder(SAMPLES) if photo.path.stem == "seat")


@pytest.fixture(scope="session")
def program():
    """Finds a system program, or skips the test."""

    def find(name):
        path = shutil.which(name, path=os.environ.get("PATH", "") + os.pathsep + "/usr/games")
        return path or pytest.skip(f"needs the program {name}")

    return find


@pytest.fixture
def train_extra():
    for module in ("torch", "sklearn"):
        pytest.importorskip(module, reason="needs the train extra")


@pytest.fixture(scope="module")
def browser(program):
    api = pytest.importorskip("playwright.sync_api", reason="needs the browser extra")
    path = program("chromium")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=BROWSER_FLAGS)
