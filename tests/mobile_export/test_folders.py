import pytest

from bgvision.errors import BgvisionError
from bgvision.mobile_export import folders
from bgvision.system.files import UNFINISHED


def generate(target, **files):
    with folders.generated_folder(target) as staging:
        for name, text in files.items():
            (staging / name).write_text(text)


def held(folder):
    return {path.name: path.read_text() for path in folder.iterdir() if path.name != folders.LISTING}


@pytest.mark.parametrize("writes", range(5))
def test_an_interrupted_run_does_not_block_the_next(writes, tmp_path, monkeypatch):
    generate(tmp_path, a="1", b="1", gone="1")
    write_whole, allowed = folders.write_whole, iter(range(writes))

    def interrupted(path, content):
        if next(allowed, None) is None:
            (tmp_path / f"{UNFINISHED}0").write_text("half")
            raise KeyboardInterrupt
        write_whole(path, content)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(folders, "write_whole", interrupted)
        generate(tmp_path, a="2", b="2", c="2")
    generate(tmp_path, a="3", b="3")
    assert held(tmp_path) == {"a": "3", "b": "3"}


def test_a_file_that_is_no_longer_made_stays_if_the_user_changed_it(tmp_path):
    generate(tmp_path, a="1", changed="1", unchanged="1")
    for name in ("changed", "own"):
        (tmp_path / name).write_text("mine")
    generate(tmp_path, a="2")
    assert held(tmp_path) == {"a": "2", "changed": "mine", "own": "mine"}


def test_every_file_in_the_way_is_named_and_nothing_is_written(tmp_path):
    mine = {"a": "mine", "b": "mine", "same": "1"}
    for name, text in mine.items():
        (tmp_path / name).write_text(text)
    with pytest.raises(BgvisionError, match=r"a is not as bgvision left it \(nor is b\);"):
        generate(tmp_path, a="1", b="1", c="1", same="1")
    assert held(tmp_path) == mine


def test_the_kit_inside_a_site_can_be_made_again_alone(tmp_path):
    with folders.generated_folder(tmp_path) as staging:
        (staging / "kit").mkdir()
        (staging / "kit" / "a").write_text("1")
    generate(tmp_path / "kit", a="2")
    assert held(tmp_path / "kit") == {"a": "2"}


def test_a_folder_that_is_no_longer_made_is_removed(tmp_path):
    with folders.generated_folder(tmp_path) as staging:
        (staging / "gone").mkdir()
        (staging / "gone" / "a").write_text("1")
    generate(tmp_path, a="2")
    assert not (tmp_path / "gone").exists()
