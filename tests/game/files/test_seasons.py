"""Zips and folders, and the limits on sizes."""

import gzip
import io
import zipfile
import zlib

import pytest

from bgvision.game.files import bgf, xg
from bgvision.game.files.limits import LARGEST_FILE, LARGEST_MAT
from bgvision.game.files.reading import matches_in
from bgvision.reviewing.host.match_file import matches_at


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def codes(found):
    return {one.source: one.error and one.error.code for one in found}


@pytest.fixture
def season(random_match, saved):
    match = random_match(3)
    return {
        "a.mat": saved(match, "xg"),
        "b.xg": saved(match, "xg")[:9000],
        "c.sgf": bytes(LARGEST_FILE + 1),
        "may/d.TXT": saved(match, "mat"),
        "photo.jpg": b"\xff\xd8",
        "__MACOSX/._a.mat": b"\0",
    }


EXPECTED = {"a.mat": None, "b.xg": "damaged", "c.sgf": "too_large", "may/d.TXT": None}


def test_a_bad_file_in_a_zip_costs_only_itself(season):
    assert codes(matches_in(zipped(season), "z")) == {f"z/{name}": code for name, code in EXPECTED.items()}


def test_a_bad_file_in_a_folder_costs_only_itself(season, tmp_path):
    for name, content in season.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    assert codes(matches_at(tmp_path)) == {str(tmp_path / name): code for name, code in EXPECTED.items()}


def test_damage_inside_a_zip_costs_only_that_file(season):
    data = bytearray(zipped(dict.fromkeys(("a.xg", "b.xg"), season["a.mat"])))
    data[100] ^= 0xFF
    assert codes(matches_in(bytes(data), "z")) == {"z/a.xg": "damaged", "z/b.xg": None}


def test_a_season_with_no_match_says_so(tmp_path):
    assert codes(matches_in(zipped({"photo.jpg": b""}), "z")) == {"z": "not_a_match"}
    assert codes(matches_at(tmp_path)) == {str(tmp_path): "not_a_match"}


REFUSED = {
    "cut zip": (lambda: zipped({"a.mat": b"7 point match"})[:-30], "damaged"),
    "zip in a zip": (lambda: zipped({"a.zip": zipped({})}), "not_a_match"),
    "unbounded packing": (lambda: zipped({"a.mat": b"7 point match"}, zipfile.ZIP_BZIP2), "cannot_read"),
    "long text": (lambda: b"7 point match\n" + b"x" * LARGEST_MAT, "too_large"),
    "many lines": (lambda: b"7 point match\nGame 1\n" + b"Takes\n" * 50_000, "too_large"),
    "many games": (lambda: b"0 point match\n" + b"Game 1\nA:0 B:0\n" * 1001, "too_large"),
    "endless number": (lambda: b'{"format":"BGF"}\n' + gzip.compress(b":)\n\0\x24" + b"\1" * 10**6), "damaged"),
    "many values": (lambda: b'{"format":"BGF"}\n' + gzip.compress(b":)\n\0\xf8" + b"\xc0" * 10**6), "too_large"),
    "many nodes": (lambda: b"(;FF[4]GM[6]" + b";" * 300_000, "too_large"),
    "xg that swells": (
        lambda: b"RGMH".ljust(8232, b"\0") + zlib.compress(bytes(xg.LARGEST_CONTENTS + 1), 1),
        "too_large",
    ),
    "xg of zeros": (lambda: b"RGMH".ljust(8232, b"\0") + zlib.compress(bytes(2**20)), "damaged"),
    "bgf that swells": (lambda: b'{"format":"BGF"}\n' + gzip.compress(bytes(bgf.LARGEST_CONTENTS + 1), 1), "too_large"),
    "bgf nested deep": (lambda: b'{"format":"BGF"}\n' + gzip.compress(b":)\n\0" + b"\xf8" * 9999), "damaged"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_is_past_a_limit_is_refused(name):
    make, code = REFUSED[name]
    assert list(codes(matches_in(make(), "a")).values()) == [code]
