import json
from pathlib import Path

import pytest

OPENING = """ 3 point match

 Game 1
 Ann : 0                                  Bob : 0
  1) 31: 24/20                            42: 8/4 6/4
  2) 61: 13/7 8/7                         65: 24/13
  3)  Doubles => 2                         Drops
      Wins 1 point
"""


@pytest.fixture(scope="session")
def opening():
    """Ann's first play, her double and Bob's pass are blunders."""
    return OPENING


@pytest.fixture(scope="session")
def practice():
    return Path(__file__).parents[3] / "sample_matches" / "practice.mat"


class Player:
    """Someone who has come to the app for its matches."""

    def __init__(self, phone, host):
        self.phone, self.page, self.host, self.tap = phone, phone.page, host, phone.tap
        self.page.goto(f"{host.address}#matches")

    def open(self, name, content):
        buffer = content if isinstance(content, bytes) else content.encode()
        self.page.wait_for_selector(".app")
        self.page.set_input_files("input#open", {"name": name, "mimeType": "", "buffer": buffer})

    def review(self):
        return json.loads(self.page.locator("#match[data-record]").get_attribute("data-record"))

    def turns(self):
        return [turn["played"] or turn["action"] for game in self.review()["games"] for turn in game["turns"]]

    def edit(self, *buttons):
        """Each tap waits until the edit before it has been replayed."""
        for button in buttons:
            self.page.wait_for_selector(".editor[aria-busy=false]")
            self.tap(button)
        self.page.wait_for_selector("main:not([aria-busy=true])")

    def stored(self, kind):
        script = """(kind) => new Promise((done) => {
            indexedDB.open("bgvision").onsuccess = ({ target }) => {
                const all = target.result.transaction("history").objectStore("history");
                all.getAll(IDBKeyRange.bound(`${kind} `, `${kind}!`)).onsuccess = (read) => done(read.target.result);
            };
        })"""
        return self.page.evaluate(script, kind)


@pytest.fixture(scope="module")
def new_player(new_phone, new_host, site):
    def new(offline=False):
        """Only the copy for offline use needs the reader, which is slow to start."""
        host = new_host(site)
        host.broken |= set() if offline else {"kit/reader.tflite"}
        return Player(new_phone(service_workers="allow" if offline else "block"), host)

    return new
