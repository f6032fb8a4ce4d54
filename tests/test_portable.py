"""The portable core runs on the phone, where there is no numba, no OpenCV, no thread and no file."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import bgvision

ROOT = Path(bgvision.__file__).parent
MATCH = Path(__file__).parents[1] / "sample_matches" / "practice.mat"
WITHOUT_NUMPY = ("game/**/*.py", "reviewing/*.py")
WITH_NUMPY = (
    "film/decoding/**/*.py",
    *(f"film/watching/{name}.py" for name in ("stills", "looks", "aligning")),
    "portable/**/*.py",
)
FOR_THE_HOST = {ROOT / "reviewing" / "api.py", ROOT / "portable" / "archive.py"}
BLOCKED = ["numba", "llvmlite", "cv2", "av", "ai_edge_litert", "PIL", "diskcache", "loky", "bgvision.system"]
LIKE_A_PHONE = """
import _thread, importlib, json, os, sys, threading

blocked, modules, match = json.load(sys.stdin)
sys.modules.update(dict.fromkeys(blocked))

def refuse(what):
    print("forbidden:", what, file=sys.stderr, flush=True)
    os._exit(1)  # No `except` can hide it.

def audit(event, details):
    if event in ("subprocess.Popen", "os.fork", "os.posix_spawn", "os.exec", "os.system"):
        refuse(event)
    if event not in ("open", "os.mkdir"):
        return
    caller = sys._getframe(1)
    while caller.f_globals["__name__"].startswith("pathlib"):
        caller = caller.f_back
    if caller.f_globals["__name__"].startswith("bgvision"):
        refuse((event, details[0]))

_thread.start_new_thread = threading.Thread.start = lambda *_: refuse("a thread")
sys.addaudithook(audit)
for module in modules:
    importlib.import_module(module)
"""
READ_AND_ASK = """
from bgvision.game.files.reading import read_one
from bgvision.game.files.writing import match_text
from bgvision.reviewing.grading import Effort, Grading

read = read_one(match_text(read_one(match.encode()).match, "sgf").encode())
assert len(Grading("match", read, Effort(), {}).questions()) > 10
"""


def files_in(patterns):
    return sorted({path for pattern in patterns for path in ROOT.glob(pattern)} - FOR_THE_HOST)


def modules_in(patterns):
    return [
        ".".join(path.relative_to(ROOT.parent).with_suffix("").parts).removesuffix(".__init__")
        for path in files_in(patterns)
    ]


def run_like_a_phone(modules, code="", blocked=()):
    given = json.dumps([[*BLOCKED, *blocked], modules, MATCH.read_text()])
    return subprocess.run([sys.executable, "-c", LIKE_A_PHONE + code], input=given, capture_output=True, text=True)


def test_a_match_is_read_written_and_put_to_the_engine_without_even_numpy():
    run = run_like_a_phone(modules_in(WITHOUT_NUMPY), READ_AND_ASK, blocked=["numpy"])
    assert run.returncode == 0, run.stderr


def test_film_decoding_and_what_the_page_calls_need_only_numpy():
    modules = modules_in(WITH_NUMPY)
    run = run_like_a_phone(modules)
    assert run.returncode == 0 and len(modules) > 20, run.stderr


def test_the_core_names_no_host_module_even_inside_a_function():
    host = (*BLOCKED, "threading", "concurrent", "multiprocessing", "subprocess", "tempfile", "shutil", "platformdirs")
    for path in files_in((*WITHOUT_NUMPY, *WITH_NUMPY)):
        text = path.read_text(encoding="utf-8")
        assert not set(re.findall(r"^\s*(?:from|import) (bgvision\.system|\w+)", text, re.M)) & set(host), path
        assert not re.findall(r"(?<![.\w])open\(|\.(?:read|write)_(?:text|bytes)\(", text), path


@pytest.mark.parametrize(
    ("code", "complaint"),
    [
        ("import bgvision.engine.neural", "ModuleNotFoundError"),
        ("threading.Thread().start()", "forbidden"),
        ("__name__ = 'bgvision.game'; open(sys.executable)", "forbidden"),
    ],
)
def test_what_a_phone_lacks_is_refused_here_too(code, complaint):
    run = run_like_a_phone([], code)
    assert run.returncode == 1 and complaint in run.stderr
