import base64
import re

import pytest
from PIL import Image

AWKWARD_NAME = "<img src=x onerror=alert(1)> & 'zé'.jpg"


@pytest.fixture
def page_file(bgvision, seat, seat_labels, tmp_path):
    exif = Image.Exif()
    exif.get_ifd(0x8825)[27] = "secret place"
    Image.open(seat).save(tmp_path / AWKWARD_NAME, exif=exif, quality=92)
    Image.open(seat).crop((0, 0, seat_labels.halves[1, 2, 0] - 130, 9999)).crop((0, 0, 1300, 1100)).save(
        tmp_path / "cut.jpg"
    )
    Image.new("RGB", (400, 300)).save(tmp_path / "table.jpg")
    assert b"secret place" in (tmp_path / AWKWARD_NAME).read_bytes()
    bgvision("analyze", AWKWARD_NAME, "table.jpg", "cut.jpg", "--depth", "0", "--report", "page.html")
    return tmp_path / "page.html"


def test_the_page_is_self_contained_and_carries_no_metadata(page_file):
    html = page_file.read_text(encoding="utf-8")
    pictures = [base64.b64decode(data) for data in re.findall(r'src="data:image/jpeg;base64,([^"]+)"', html)]
    assert len(pictures) == html.count("<img") >= 3
    assert not any(b"Exif" in picture or b"secret place" in picture for picture in pictures)


def test_in_a_browser_names_stay_text_sure_photos_come_last_and_copy_works(page_file, browser):
    page = browser.new_context(permissions=["clipboard-read", "clipboard-write"]).new_page()
    page.goto(page_file.as_uri())
    assert page.locator("bdi").all_inner_texts()[-1] == AWKWARD_NAME
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")
    page.get_by_role("button").last.click()
    page.get_by_text("Copied").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == page.locator(".id code").last.inner_text()
