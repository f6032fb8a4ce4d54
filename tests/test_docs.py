import re
import shlex
from pathlib import Path

from bgvision.analysis.notes.noted import noted_for
from bgvision.analysis.notes.notes_file import NAME

ROOT = Path(__file__).parents[1]


def test_the_python_example_runs(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(re.search(r"```python\n(.*?)```", (ROOT / "docs" / "api.md").read_text(encoding="utf-8"), re.S)[1], {})
    assert "XGID=" in capsys.readouterr().out


def test_the_hint_examples_run(bgvision):
    commands = re.findall(r"^bgvision (hint [^<\n]*)$", (ROOT / "docs" / "usage.md").read_text(encoding="utf-8"), re.M)
    quick = [[word.replace("1296", "4") for word in shlex.split(command)] for command in commands]
    assert [bgvision(*command).status for command in quick] == [0] * 5


def test_the_example_of_a_notes_file_is_read(tmp_path):
    example = re.search(r"```ini\n(.*?)```", (ROOT / "docs" / "usage.md").read_text(encoding="utf-8"), re.S)[1]
    (tmp_path / NAME).write_text(example)
    noted = noted_for(tmp_path / "12.jpg")
    assert (noted.options.match, noted.options.played, noted.numbered_from) == (7, "13/7 8/7", "top-right")


def test_links_between_pages_lead_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for target in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]+)', page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), (page.name, target)
