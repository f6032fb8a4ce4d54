import pytest
from PIL import Image

from bgvision.errors import BgvisionError
from bgvision.report.files import save_picture
from bgvision.system.files import MARK
from bgvision.system.outputs import STAMP, write_output

START = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
HINT = ("hint", "--depth", "0")


def test_an_unchanged_output_is_replaced_even_after_it_was_moved(tmp_path):
    write_output(tmp_path / "first", f"; {STAMP}\nold", failed=False)
    moved = (tmp_path / "first").rename(tmp_path / "moved")
    assert write_output(moved, [f"; {STAMP}\n", b"new"], failed=False)
    assert moved.read_text().endswith("new")


@pytest.mark.parametrize(
    "edit", [lambda text: text.replace("8/5", "8/4"), lambda text: f"mine{text}", lambda text: text[:-1], lambda _: ""]
)
def test_an_output_that_the_user_corrected_is_kept(tmp_path, edit):
    path = tmp_path / "match.mat"
    write_output(path, f"; {STAMP}\n31: 8/5 6/5\n", failed=False)
    path.write_text(corrected := edit(path.read_text()))
    with pytest.raises(BgvisionError, match="choose another name"):
        write_output(path, STAMP, failed=False)
    assert path.read_text() == corrected


def test_an_output_with_no_digest_is_kept_since_a_correction_would_not_show(tmp_path):
    (path := tmp_path / "match.mat").write_text(f'; [Generator "{MARK}"]\n')
    with pytest.raises(BgvisionError, match="may have been changed"):
        write_output(path, STAMP, failed=False)


def test_a_failed_run_takes_a_free_name_but_replaces_nothing(tmp_path):
    path = tmp_path / "match.mat"
    assert write_output(path, f"{STAMP} first", failed=True)
    assert not write_output(path, f"{STAMP} second", failed=True)
    assert path.read_text().endswith("first")


@pytest.mark.parametrize("name", ["out.png", "out.jpg"])
def test_a_picture_is_valid_with_its_digest_and_can_be_drawn_again(tmp_path, name):
    for width in (8, 9):
        save_picture(Image.new("RGB", (width, 8)), tmp_path / name)
    with Image.open(tmp_path / name) as picture:
        picture.verify()
        assert picture.width == 9


@pytest.mark.parametrize("ids", [["XGID=typo"], [START, "XGID=typo"]])
def test_a_mistyped_input_leaves_the_last_page(bgvision, tmp_path, caplog, ids):
    bgvision(*HINT, START, "--report", "page.html")
    page = (tmp_path / "page.html").read_bytes()
    run = bgvision(*HINT, *ids, "--report", "page.html")
    assert (run.status, (tmp_path / "page.html").read_bytes()) == (1, page)
    assert "page.html is left as it was" in caplog.text and "Wrote" not in run.err


def test_a_photo_with_no_board_does_not_keep_a_folders_page_from_being_renewed(bgvision, tmp_path, seat):
    Image.new("RGB", (320, 240)).save(tmp_path / "wall.png")
    bgvision(*HINT, START, "--report", "page.html")
    bgvision("analyze", "--no-hint", seat, "wall.png", "--report", "page.html")
    assert "wall.png" in (tmp_path / "page.html").read_text()
