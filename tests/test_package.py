import ast
import subprocess
import sys
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import bgvision
from bgvision.model_files import SHIPPED_MODELS

HEAVY = ("torch", "sklearn", "bgvision.training", "bgvision.render", "pillow_heif")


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
        ("from bgvision.cli import main; main(['analyze', '--depth', '0', {seat!r}])", ("av", "loky", *HEAVY)),
    ],
)
def test_imports_point_one_way_and_stay_light(code, forbidden, seat):
    assert not loaded_by(code.format(seat=str(seat))) & set(forbidden)


def test_every_public_name_exists():
    assert [getattr(bgvision, name).__name__ for name in bgvision.__all__] == bgvision.__all__


def test_all_models_together_are_at_most_10_megabytes():
    assert sum(file.stat().st_size for file in SHIPPED_MODELS.iterdir()) <= 10_000_000


def imports_of(path):
    """Anywhere in the file: inside a function or only for typing, an import still ties two modules together."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def import_graph(depth=None):
    """What each of our modules imports of ours, with the names cut to `depth` parts."""
    root = Path(bgvision.__file__).parent
    files = {
        ".".join(path.relative_to(root.parent).with_suffix("").parts).removesuffix(".__init__"): path
        for path in root.rglob("*.py")
        if path != root / "__init__.py"  # That one loads its names on first use.
    }
    graph = defaultdict(set)
    for module, path in files.items():
        for name in imports_of(path):
            target = name if name in files else name.rpartition(".")[0]
            importer, imported = (".".join(each.split(".")[:depth]) for each in (module, target))
            if target in files and importer != imported:
                graph[importer].add(imported)
    return graph


@pytest.mark.parametrize("depth", [2, None], ids=["packages", "modules"])
def test_there_is_no_import_circle(depth):
    assert len(list(TopologicalSorter(import_graph(depth)).static_order())) > 10


@pytest.mark.parametrize(
    ("package", "allowed"),
    [
        ("system", "errors"),
        ("game", "errors"),
        ("engine", "errors system model_files game"),
        ("vision", "errors system model_files game"),
        ("analysis", "errors system model_files game engine vision"),
    ],
)
def test_a_package_imports_only_those_below_it(package, allowed):
    imported = {name.removeprefix("bgvision.") for name in import_graph(2)[f"bgvision.{package}"]}
    assert imported and imported <= set(allowed.split())


def test_the_library_changes_nothing_for_the_rest_of_the_process(seat):
    script = f"""
import logging, os, signal, warnings, bgvision, bgvision.analysis.from_photo, ai_edge_litert.interpreter
def forbidden(*_, **__):
    raise SystemExit("process-wide state was changed")
os.dup2 = logging.disable = signal.signal = warnings.simplefilter = warnings.filterwarnings = forbidden
bgvision.analyze({str(seat)!r}, hint=False)
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr


def test_an_answer_says_how_likely_any_layout_is(seat):
    answer = bgvision.analyze(seat, hint=False)
    other = bgvision.analyze(seat, hint=False, set="7=1,8=4")
    assert 0 >= answer.log_likelihood(answer.layout) > answer.log_likelihood(other.layout) + 2
    assert other.log_likelihood(other.layout) == answer.log_likelihood(other.layout)
    assert bgvision.hint(answer.xgid, hint=False).log_likelihood(answer.layout) is None
