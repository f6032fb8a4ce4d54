"""Getting the app onto a phone and keeping it there, from a host with a sub-path that redirects index.html."""

import json
import shutil

import pytest

import bgvision
from bgvision.app.site import LAZY_FILES

OPENING = "#XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
AS_PLAIN_HTTP = """
for (const name of ["clipboard", "serviceWorker", "share", "mediaDevices"]) delete Navigator.prototype[name];
delete window.caches;
delete Crypto.prototype.subtle;"""
LOADED = "getComputedStyle(document.body).getPropertyValue('--second') + ' ' + (window.second ?? '')"


@pytest.fixture(scope="module")
def second_version(new_version):
    return new_version(
        {"main.js": "window.second = 'script';", "style.css": "body{--second:style}", "engine.js": "// 2"}
    )


def test_it_works_offline_and_changes_version_whole_and_only_when_asked(
    new_phone, new_host, site, second_version, seat
):
    host, phone = new_host(site), new_phone()
    page, sent = phone.page, []
    page.context.on("request", lambda request: sent.append((request.method, request.url.removeprefix("blob:"))))
    page.goto(f"{host.address}index.html")
    page.locator("#offline[data-state=ready]").wait_for()
    assert host.requests.count("kit/reader.tflite") == 1
    assert not {"bgvision-kit.js", *LAZY_FILES} & set(host.requests)
    phone.open(OPENING)

    host.folder, host.broken = second_version, {"style.css"}
    update_fails = """async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        return new Promise((done) => (installing.onstatechange = () => done(installing.state)));
    }"""
    assert page.evaluate(update_fails) == "redundant"
    assert phone.button("Update").count() == 0

    host.broken = set()
    page.reload()
    phone.button("Update").wait_for()
    assert page.evaluate(LOADED) == " "
    assert host.requests.count("kit/reader.tflite") == 1

    host.stop()
    with page.expect_navigation():
        phone.tap("Update")
    assert (phone.advice(), page.evaluate(LOADED)) == ("8/5 6/5", "style script")
    assert len(page.evaluate("caches.keys()")) == 1
    page.goto(f"{host.address}index.html?from=home")
    phone.tap("Try a sample")
    assert phone.advice()
    origin = host.address.removesuffix("games/bg/")
    assert all(method == "GET" and url.startswith(origin) for method, url in sent)


def test_an_emptied_cache_is_filled_again_and_what_another_app_shares_opens(new_phone, new_host, site, seat):
    host, phone = new_host(site), new_phone()
    page = phone.page
    page.goto(host.address)
    page.locator("#offline[data-state=ready]").wait_for()
    page.evaluate("async () => { for (const name of await caches.keys()) await caches.delete(name); }")
    host.broken = {"style.css"}
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.locator("#offline[data-state=failed]").wait_for()
    host.broken = set()
    phone.tap("Try again")
    page.locator("#offline[data-state=ready]").wait_for()
    host.stop()

    target = json.loads((site / "app.webmanifest").read_text())["share_target"]
    form = '<form action="{action}" method="{method}" enctype="{enctype}"><input type="file" name="{name}"></form>'
    page.set_content(form.format(**target, **target["params"]["files"][0]))
    page.set_input_files("form input", seat)
    page.evaluate("document.forms[0].submit()")
    assert phone.advice() == bgvision.analyze(seat).moves[0].notation


def test_a_photo_that_waits_for_the_reader_keeps_no_link_waiting(new_phone, new_host, site, seat):
    host, phone = new_host(site), new_phone(service_workers="block")
    page, host.broken = phone.page, {"kit/reader.tflite"}
    page.goto(host.address)
    page.set_input_files("#open", seat)
    page.locator("#busy", has_text="The download failed").wait_for()
    phone.open(OPENING)
    assert phone.advice() == "8/5 6/5"


def test_on_plain_http_a_failed_or_stalled_download_can_be_retried(new_phone, new_host, site, browser):
    host, phone = new_host(site), new_phone(permissions=["clipboard-read"])
    page, host.broken = phone.page, {"kit/nets.bin"}
    page.add_init_script(AS_PLAIN_HTTP)
    page.clock.install()
    page.goto(host.address + OPENING)
    page.get_by_text("The download failed").wait_for()
    host.broken, host.stalled = set(), {"kit/nets.bin"}
    with page.expect_request("**/kit/nets.bin*"):
        phone.tap("Try again")
    page.clock.fast_forward(25_000)
    page.get_by_text("The download stalled").wait_for()
    host.stalled = set()
    phone.tap("Try again")
    assert phone.advice() == "8/5 6/5"

    with page.expect_file_chooser():
        phone.tap("Camera")
    phone.tap("More", "Copy XGID")
    other = page.context.new_page()
    other.goto(f"{host.address}notices.txt")
    assert other.evaluate("navigator.clipboard.readText()") == OPENING[1:]


def test_a_file_of_another_version_is_refused(new_phone, new_host, site, second_version, tmp_path):
    mixed = shutil.copytree(site, tmp_path / "site")
    shutil.copy(second_version / "engine.js", mixed)
    phone = new_phone()
    phone.page.goto(new_host(mixed).address)
    phone.page.get_by_text("updated or damaged during the download").wait_for()
    assert phone.button("Reload").is_visible()


def test_an_old_browser_is_told_so_and_downloads_no_models(new_phone, new_host, site):
    host, page = new_host(site), new_phone().page
    page.add_init_script("delete window.OffscreenCanvas")
    page.goto(host.address)
    assert page.get_by_text("This browser is too old").is_visible()
    assert not [name for name in host.requests if name.startswith("kit/")]


def test_a_program_can_wait_on_an_expression_and_an_inline_script_does_not_run(new_phone, new_host, site):
    page = new_phone(service_workers="block").page
    page.goto(new_host(site).address)
    page.evaluate("document.head.append(Object.assign(document.createElement('script'), { text: 'window.ran = 1' }))")
    page.wait_for_function("(window.looks = (window.looks ?? 0) + 1) > 2")
    assert page.evaluate("window.ran") is None


def test_a_reload_keeps_the_position_in_a_browser_that_stores_nothing(new_phone, new_host, site):
    phone = new_phone(service_workers="block")
    phone.page.add_init_script("IDBObjectStore.prototype.put = () => { throw new DOMException('Full'); }")
    phone.page.goto(new_host(site).address + OPENING)
    phone.page.get_by_text("will not keep the history").wait_for()
    phone.page.reload()
    assert (phone.advice(), phone.xgid()) == ("8/5 6/5", OPENING[1:])


def test_the_whole_first_screen_is_in_view_upright_and_sideways(new_phone, new_host, site):
    page = new_phone(service_workers="block").page
    page.goto(new_host(site).address)
    for width, height in ((375, 553), (667, 331)):
        page.set_viewport_size({"width": width, "height": height})
        title, last = (page.locator(f".pitch {part}").bounding_box() for part in ("h1", ".readiness"))
        assert title["y"] >= 0 and last["y"] + last["height"] <= height
