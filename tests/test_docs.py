import re
import shlex
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_python_example_runs(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(re.search(r"```python\n(.*?)```", (ROOT / "docs" / "api.md").read_text(encoding="utf-8"), re.S)[1], {})
    assert "XGID=" in capsys.readouterr().out


def test_the_hint_examples_run(bgvision):
    commands = re.findall(r"^bgvision (hint [^<\n]*)$", (ROOT / "docs" / "usage.md").read_text(encoding="utf-8"), re.M)
    assert [bgvision(*shlex.split(command)).status for command in commands] == [0, 0]


def test_links_between_pages_lead_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for target in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]+)', page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), (page.name, target)
