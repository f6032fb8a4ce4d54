import re
import zipfile

import pytest

from bgvision.render.films.shooting import write_video

PATIENCE = 120_000


@pytest.fixture(scope="module")
def phone(new_phone, new_host, site, pictures, filmed, tmp_path_factory):
    """It has opened a film in two files, which were chosen in the wrong order."""
    folder, (_, shooting, _) = tmp_path_factory.mktemp("film"), filmed
    for name, turns in (("part 9.mp4", pictures[:2]), ("part 10.mp4", pictures[2:])):
        write_video((picture for turn in turns for picture in turn for _ in range(5)), folder / name, shooting)
    phone = new_phone(service_workers="block")
    phone.page.set_default_timeout(PATIENCE)
    phone.page.goto(new_host(site).address)
    phone.page.set_input_files("input#open", [folder / "part 10.mp4", folder / "part 9.mp4"])
    return phone


def test_a_film_in_two_files_becomes_one_reviewed_match(phone, filmed, turns_on):
    plays, _, unseen = filmed
    turns = turns_on(phone.page)
    assert [turn["played"] for turn in turns] == plays
    assert [k for k, turn in enumerate(turns) if turn["doubt"]] == [unseen]
    assert all(turn["loss"] is not None for turn in turns)


def test_a_correction_replaces_its_turn_and_travels_in_the_saved_film(phone, filmed, turns_on):
    page, (plays, _, unseen) = phone.page, filmed
    rolls = [turn["dice"] for turn in turns_on(page)]
    rolls[unseen] = [3, 2] if rolls[unseen] == [4, 1] else [4, 1]
    phone.tap("1 turn to check")
    page.wait_for_function("() => document.querySelector('#stills canvas')?.width > 300")
    phone.tap(re.compile("{}-{}".format(*rolls[unseen])), "It was this", "See the review")
    with page.expect_download() as download:
        phone.tap("Export with the pictures", "As .bgfilm")
    assert any(name.startswith("stills/") for name in zipfile.ZipFile(download.value.path()).namelist())

    page.set_input_files(
        "input#open", {"name": "a.bgfilm", "mimeType": "", "buffer": download.value.path().read_bytes()}
    )
    page.get_by_text("a.bgfilm", exact=True).wait_for()
    assert [(t["dice"], t["played"], t["doubt"]) for t in turns_on(page)] == [
        (roll, play, None) for roll, play in zip(rolls, plays, strict=True)
    ]


def test_a_file_that_the_browser_cannot_decode_gets_one_sentence(phone, turns_on):
    turns_on(phone.page)
    phone.page.set_input_files("input#open", {"name": "old.avi", "mimeType": "", "buffer": b"RIFF" + bytes(5000)})
    assert "open an MP4, MOV or WebM file" in phone.page.inner_text("#skipped")
