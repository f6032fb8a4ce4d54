import gzip
import shutil
import signal
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path

import pytest

from bgvision.app.bundle import WEB
from bgvision.app.site import APP_FILES, built_code

ROOT = Path(__file__).parents[2]


def test_the_server_is_on_loopback_and_has_only_the_site(site):
    command = [sys.executable, "-m", "bgvision", "app", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address, fetch = (
                server.stdout.readline().strip(),
                urllib.request.build_opener(urllib.request.ProxyHandler({})).open,
            )
            assert address.startswith("http://127.0.0.1:")
            assert fetch(address).read() == (site / "index.html").read_bytes()
            headers = fetch(urllib.request.Request(f"{address}main.js", headers={"Accept-Encoding": "gzip"})).headers
            assert (headers["Content-Encoding"], headers["Cache-Control"]) == ("gzip", "no-cache")
            with pytest.raises(urllib.error.HTTPError, match="404"):
                fetch(f"{address}../pyproject.toml")
            server.send_signal(signal.SIGINT)
            assert server.wait(30) == 0
        finally:
            server.kill()


def test_a_first_visit_downloads_at_most_ten_point_three_megabytes(site):
    files = ("index.html", "service-worker.js", *APP_FILES)
    assert sum(len(gzip.compress((site / name).read_bytes(), 6)) for name in files) <= 10.3e6


def test_the_site_carries_the_notices_of_what_it_bundles(site):
    notices = (site / "notices.txt").read_text(encoding="utf-8")
    for words in ("@litertjs/core", "Google LLC", "END OF TERMS AND CONDITIONS", "preact", "Neil Kazaross"):
        assert words in notices
    assert (WEB / "core" / "LICENSE").read_bytes() == (ROOT / "LICENSE").read_bytes()


def test_without_node_a_wheel_works_and_a_source_install_names_the_cure(site, bgvision, monkeypatch, tmp_path):
    built = built_code()
    monkeypatch.setattr("bgvision.app.site.user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr(shutil, "which", lambda _: None)
    run = bgvision("app", "--out", "site")
    assert (run.status, "nodejs.org" in run.err) == (1, True)
    monkeypatch.setattr("bgvision.app.site.PREBUILT", built)
    assert bgvision("app", "--out", "site").status == 0
    assert (tmp_path / "site" / "index.html").read_bytes() == (site / "index.html").read_bytes()
