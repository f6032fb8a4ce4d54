"""Each run is a new process on a small package of kernels that call one another across files."""

import os
import subprocess
import sys
import time

import pytest

from bgvision.engine.compiling.kernel_cache import UNUSED_DAYS

KERNEL = "from bgvision.engine.jit import lean_kernel\n{}\n@lean_kernel\ndef {}():\n    return {}\n"
PROGRAM = """
import numba, os
before = numba.config.CACHE_DIR, dict(os.environ)
from sums.outer import outer
print(outer())
assert (numba.config.CACHE_DIR, dict(os.environ)) == before
"""


@pytest.fixture
def package(tmp_path):
    folder = tmp_path / "install" / "sums"
    folder.mkdir(parents=True)
    (folder / "__init__.py").touch()
    (folder / "constants.py").write_text("TENS = 10\n")
    (folder / "inner.py").write_text(KERNEL.format("from sums.constants import TENS", "inner", "TENS + 1"))
    (folder / "outer.py").write_text(KERNEL.format("from sums.inner import inner", "outer", "inner()"))
    return folder


@pytest.fixture
def run(package, tmp_path):
    """The kernel's result, and whether it had to be compiled."""

    def run(**variables):
        homes = dict.fromkeys(("HOME", "XDG_CACHE_HOME"), str(tmp_path / "home"))
        environment = {**os.environ, **homes, "NUMBA_CACHE_DIR": "", **variables}
        command = [sys.executable, "-B", "-c", PROGRAM]
        done = subprocess.run(command, env=environment, cwd=package.parent, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return int(done.stdout), "Compiling" in done.stderr

    return run


def files(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def test_an_edit_in_another_file_is_seen_and_nothing_is_written_beside_the_source(run, package):
    assert [run(), run()] == [(11, True), (11, False)]
    (package / "inner.py").write_text((package / "inner.py").read_text().replace("+ 1", "+ 2"))
    assert run() == (12, True)
    (package / "constants.py").write_text("TENS = 20\n")
    assert run() == (22, True)
    assert {path.suffix for path in files(package.parent)} == {".py"}


def test_damaged_files_are_compiled_again_and_replaced(run, tmp_path):
    run()
    emptied, altered = files(tmp_path / "home")
    emptied.write_bytes(b"")
    altered.write_bytes(altered.read_bytes()[:-40] + bytes(40))
    assert [run(), run()] == [(11, True), (11, False)]


def test_numba_cache_dir_wins_and_only_keys_that_nobody_uses_are_dropped(run, tmp_path):
    chosen = tmp_path / "chosen"
    old, recent, foreign = chosen / "bgvision-kernels" / "old", chosen / "bgvision-kernels" / "recent", chosen / "other"
    for folder, days in ((old, UNUSED_DAYS + 1), (recent, UNUSED_DAYS - 1), (foreign, 1000)):
        folder.mkdir(parents=True)
        os.utime(folder, (time.time() - days * 24 * 3600,) * 2)
    run(NUMBA_CACHE_DIR=str(chosen))
    assert (len(files(chosen)), files(tmp_path / "home")) == (2, [])
    assert (old.exists(), recent.exists(), foreign.exists()) == (False, True, True)


def test_kernels_run_when_the_cache_cannot_be_written(run, tmp_path):
    (tmp_path / "home").touch()  # Permissions don't stop root, but a file in the folder's place does.
    assert run() == (11, True)
