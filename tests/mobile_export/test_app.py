import json
import shutil
import subprocess
import sys
import urllib.error
import urllib.request

import numpy as np
import pytest

import bgvision
from bgvision.engine.evaluator import load_evaluator
from bgvision.game.moves import legal_moves
from bgvision.game.position import Position
from bgvision.game.state import GameState
from bgvision.game.xgid import to_xgid
from bgvision.training.engine.play import played_positions

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True, "device_scale_factor": 2}
LOAD_LIBRARY = """async () => {
    window.lib = await import("./bgvision-kit.js");
    window.kit = await lib.loadKit(new URL("kit/", location.href), "litert_wasm_compat_internal.js");
}"""
READ = """async (bytes) => {
    const reading = await lib.readPhoto(kit, await lib.decodePhoto(new Blob([new Uint8Array(bytes)])));
    const { game } = await lib.guessGame(kit, reading);
    const moves = await lib.rankMoves(kit, lib.positionOf(game, game.onRoll), game.dice);
    return { reading, xgid: lib.toXgid(game), moves };
}"""
AS_PLAIN_HTTP = "for (const name of ['clipboard', 'serviceWorker', 'share']) delete Navigator.prototype[name];"


@pytest.fixture(scope="module")
def start_app(program):
    program("npm")
    servers = []

    def start():
        servers.append(subprocess.Popen([sys.executable, "-m", "bgvision", "app", "--port", "0"], stdout=-1, text=True))
        return servers[-1], servers[-1].stdout.readline().strip()

    yield start
    for server in servers:
        server.kill()
        server.communicate()


@pytest.fixture(scope="module")
def address(start_app):
    return start_app()[1]


@pytest.fixture(scope="module")
def library(browser, address):
    page = browser.new_context(service_workers="block").new_page()
    page.goto(f"{address}site.js")
    page.evaluate(LOAD_LIBRARY)
    return page


def test_the_library_reproduces_the_golden_values(library, kit):
    expected = json.loads((kit / "golden" / "expected.json").read_text())
    found = library.evaluate(READ, list((kit / "golden" / "photo.png").read_bytes()))
    reading = found["reading"]
    assert np.abs(np.subtract(reading["halves"], expected["outline"]["halves"])).max() < 1.5
    assert np.abs(np.subtract(reading["countChances"], expected["count_chances"])).max() < 0.05
    assert reading["layout"] == expected["layout"]
    assert sorted(die["value"] for die in reading["dice"]) == sorted(die["value"] for die in expected["dice"])
    assert found["xgid"] == expected["xgid"]
    assert found["moves"][0]["notation"] == expected["moves"][0]["move"]
    assert found["moves"][0]["equity"] == pytest.approx(expected["moves"][0]["equity"], abs=0.002)


def test_the_library_moves_as_python_does_through_whole_games(library):
    rng = np.random.default_rng(0)
    for counts in played_positions(load_evaluator().pruning_net, 160, seed=3)[::4].tolist():
        position, dice = Position(tuple(counts)), tuple(rng.integers(1, 7, 2).tolist())
        legal = library.evaluate("([p, dice]) => lib.legalMoves(p, dice).map((move) => move.result)", [counts, dice])
        assert sorted(map(tuple, legal)) == sorted(move.result.counts for move in legal_moves(position, dice))
        ranked = library.evaluate("([p, dice]) => lib.rankMoves(kit, p, dice)", [counts, dice])
        ours = bgvision.hint(to_xgid(GameState(position, dice=dice)), depth=1, cubeless=True, top=0).moves
        assert not legal or next(move.loss for move in ours if move.notation == ranked[0]["notation"]) < 0.002


def show_photo(page, photo):
    page.set_input_files("#choose", photo)
    page.locator("#moves button").first.wait_for(timeout=120_000)


def test_on_a_phone_photo_correction_move_copy_and_again_offline(browser, start_app, seat, tmp_path):
    server, address = start_app()
    page = browser.new_context(**PHONE, permissions=["clipboard-read", "clipboard-write"]).new_page()
    requests = []
    page.context.on("request", lambda request: requests.append((request.method, request.url[: len(address)])))
    page.goto(address)
    show_photo(page, seat)
    read = bgvision.analyze(seat, depth=1, cubeless=True, cube=1)
    assert page.inner_text("#xgid") == read.xgid
    assert page.inner_text("#headline").endswith(read.moves[0].notation)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    page.screenshot(path=tmp_path / "read.png")

    page.get_by_role("button", name="Point 6:").tap()
    page.get_by_role("button", name="One fewer").tap()
    page.screenshot(path=tmp_path / "correcting.png")
    page.get_by_role("button", name="Done").tap()
    page.tap("#dice")
    for name in ("Die 1: 6", "Die 2: 5", "Done"):
        page.get_by_role("button", name=name).tap()
    corrected = bgvision.analyze(
        seat, depth=1, cubeless=True, cube=1, dice=(6, 5), set=f"6={read.state.position.counts[6] - 1}"
    )
    page.get_by_role("heading", name=f"65: {corrected.moves[0].notation}").wait_for()
    page.tap("#copy")
    page.get_by_text("Copied").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == corrected.xgid
    page.screenshot(path=tmp_path / "corrected.png", full_page=True)
    page.tap("#turn")
    assert page.inner_text("#xgid").split(":")[3] != corrected.xgid.split(":")[3]
    page.tap("#direction")
    page.get_by_role("button", name="top left", exact=True).tap()
    assert page.inner_text("#direction-value") == "top left"

    page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    server.kill()
    server.wait()
    page.reload()
    show_photo(page, seat)
    assert page.inner_text("#xgid") == read.xgid
    assert set(requests) == {("GET", address)}


def test_reading_copying_and_errors_work_without_secure_context_features(browser, address, seat):
    context = browser.new_context(**PHONE, permissions=["clipboard-read"])
    page, other = context.new_page(), context.new_page()
    page.add_init_script(AS_PLAIN_HTTP)
    page.goto(address)
    page.set_input_files("#choose", seat.with_suffix(".json"))
    page.get_by_text("cannot open that file").wait_for(timeout=120_000)
    show_photo(page, seat)
    page.bring_to_front()
    page.tap("#copy")
    page.get_by_text("Copied").wait_for()
    assert page.is_hidden("#share")
    other.goto(f"{address}site.js")
    other.bring_to_front()
    assert other.evaluate("navigator.clipboard.readText()") == page.inner_text("#xgid")


def test_the_server_is_on_loopback_and_has_only_the_site(address):
    assert address.startswith("http://127.0.0.1:")
    with pytest.raises(urllib.error.HTTPError, match="404"):
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{address}../pyproject.toml")


def test_without_node_the_cure_is_named(bgvision, monkeypatch, tmp_path):
    monkeypatch.setattr("bgvision.app.site.user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr(shutil, "which", lambda _: None)
    run = bgvision("app", "--out", "site")
    assert (run.status, "nodejs.org" in run.err) == (1, True)
