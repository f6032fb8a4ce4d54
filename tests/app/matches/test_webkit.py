import json
import os
import subprocess
from pathlib import Path

import pytest

import bgvision

webdriver = pytest.importorskip("selenium.webdriver", reason="needs the browser extra")
wait = pytest.importorskip("selenium.webdriver.support.wait")
RECORD = "return document.querySelector('#match')?.dataset.record"


@pytest.fixture
def webkit(program):
    """Debian's WebKitGTK, which is Safari's engine, on a screen of its own."""
    driver_path, options = program("WebKitWebDriver"), webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    with subprocess.Popen([program("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver_path, env=environment)) as driver:
                driver.implicitly_wait(40)
                yield driver
        finally:
            screen.terminate()


def test_webkit_opens_and_reviews_a_match(webkit, new_host, site, opening, tmp_path):
    (path := tmp_path / "opening.mat").write_text(opening)
    webkit.get(new_host(site).address)
    webkit.find_element("css selector", "input#open").send_keys(str(path))
    review = json.loads(wait.WebDriverWait(webkit, 90).until(lambda page: page.execute_script(RECORD)))
    expected = [player.pr for player in bgvision.review(path).players]
    assert [player["pr"] for player in review["players"]] == pytest.approx(expected, abs=0.05)
    assert "3-1: 24/20" in webkit.find_element("css selector", ".errors").text
