import errno
import os

import pytest

from bgvision.errors import BgvisionError
from bgvision.system.files import check_writable, whole_file, write_whole


def names(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*"))


@pytest.mark.parametrize(
    ("accident", "raised"), [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(errno.ENOSPC, "Full"), BgvisionError)]
)
def test_an_accident_leaves_the_old_file_and_nothing_else(tmp_path, accident, raised):
    write_whole(tmp_path / "old", "kept")
    for name in ("old", "new"):
        with pytest.raises(raised), whole_file(tmp_path / name) as file:
            file.write(b"half")
            raise accident
    assert (names(tmp_path), (tmp_path / "old").read_text()) == (["old"], "kept")


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX links and modes")
def test_a_replaced_file_keeps_its_mode_and_the_links_to_it(tmp_path):
    (tmp_path / "real").touch(0o600)
    (tmp_path / "link").symlink_to("real")
    write_whole(tmp_path / "link", "new")
    assert ((tmp_path / "real").read_text(), (tmp_path / "real").stat().st_mode & 0o777) == ("new", 0o600)


def test_an_unwritable_place_is_known_beforehand(tmp_path):
    (tmp_path / "file").touch()
    check_writable(tmp_path / "fine")
    for path in (tmp_path / "file" / "page.html", tmp_path, tmp_path / ("n" * 300)):
        with pytest.raises(BgvisionError, match="cannot be written"):
            check_writable(path)
    assert names(tmp_path) == ["file"]
