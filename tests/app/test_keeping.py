"""What a player has stored: a released app's history, two tabs, the match in progress, and backups."""

import io
import json
from pathlib import Path

import pytest
from PIL import Image

RELEASED = [json.loads(line) for line in Path(__file__).with_name("released-history.jsonl").read_text().splitlines()]
BOARD = "-b----E-C---eE---c-e----B-"
AT_A_SCORE = f"XGID={BOARD}:0:0:1:31:2:1:0:7:10"
STORE = """(records) => new Promise((done) => {
    const bytes = (_, value) =>
        value?.base64 ? Uint8Array.from(atob(value.base64), (c) => c.charCodeAt(0)).buffer : value;
    const opening = indexedDB.open("bgvision");
    opening.onupgradeneeded = () => opening.result.createObjectStore("history");
    opening.onsuccess = () => {
        const store = opening.result.transaction("history", "readwrite").objectStore("history");
        for (const [key, value] of JSON.parse(records, bytes)) store.put(value, key);
        store.transaction.oncomplete = done;
    };
})"""
AS_IPHONE = "navigator.standalone = false; navigator.storage.persist = async () => (window.askedToPersist = true);"


@pytest.fixture(scope="module")
def address(new_host, site):
    """Without the reader, which takes seconds to start."""
    host = new_host(site)
    host.broken = {"kit/reader.tflite"}
    return host.address


@pytest.fixture
def phone(new_phone):
    phone = new_phone(service_workers="block")
    yield phone
    phone.page.context.close()


def open_from_history(phone, row):
    phone.page.get_by_role("button", name="History").tap()
    phone.page.locator("#history button").nth(row).tap()


def paste(phone, text):
    phone.tap("Paste")
    phone.page.fill("#pasted", text)
    phone.tap("Open")


def match_in_progress(phone):
    phone.tap("Home")
    return phone.page.inner_text("#in-progress > span")


def assert_the_released_history_is_whole(phone):
    page = phone.page
    assert page.inner_text("#in-progress > span") == "Match to 7: light 2, dark 3"
    open_from_history(phone, 1)
    assert "24/20" in page.inner_text("#cost[data-loss]")
    open_from_history(phone, 0)
    assert phone.xgid() == "XGID=---BBBC-Bb-A-A---cbcbb-Aa-:1:-1:-1:42:3:2:0:7:10"
    assert page.locator("#to-check").count() == 0
    page.locator(".switch image[href^=blob]").wait_for()
    assert (
        page.evaluate("""async () => (await createImageBitmap(await (
        await fetch(document.querySelector(".switch image").getAttribute("href"))).blob())).width""")
        == 720
    )
    phone.tap("Undo", "Undo", "Undo")
    assert phone.xgid() == "XGID=---BBBC-Bb-B-A---cbcbb-Aa-:0:0:-1:42:3:2:0:7:10"


def test_a_released_history_opens_whole_and_a_backup_takes_it_to_another_phone(phone, new_phone, address):
    page, other = phone.page, new_phone(service_workers="block")
    page.goto(f"{address}notices.txt")
    page.evaluate(STORE, json.dumps(RELEASED))
    page.goto(address)
    phone.tap("About and backup")
    with page.expect_download() as download:
        phone.tap("Back up everything")
    backup = download.value.path().read_bytes()
    phone.tap("Close")
    assert_the_released_history_is_whole(phone)

    def restore(on, content):
        on.page.set_input_files("#open", {"name": "backup.txt", "mimeType": "text/plain", "buffer": content})

    other.page.goto(address)
    restore(other, b"".join(backup.splitlines(keepends=True)[:-2]))
    other.page.get_by_text("cut short or damaged, so nothing was restored").wait_for()
    assert other.button("History").is_visible()
    restore(other, backup)
    other.button("History (2)").wait_for()
    assert_the_released_history_is_whole(other)

    restore(other, backup)
    other.page.get_by_text("The backup is restored").wait_for()
    assert other.button("Cube: centred").is_visible(), "Restoring must not take back what was changed later."
    other.page.context.close()


def test_a_pasted_score_stays_and_a_link_or_an_old_position_leaves_it_alone(phone, address):
    phone.page.goto(address)
    paste(phone, f"XGID={BOARD}:0:0:1:42:0:0:0:5:10")
    phone.tap("Home")
    paste(phone, AT_A_SCORE)
    assert match_in_progress(phone) == "Match to 7: light 2, dark 1"
    open_from_history(phone, 1)
    phone.tap("Stakes: Match to 5: light 0, dark 0", "Dark has 3", "Done")
    phone.open(f"XGID={BOARD}:0:0:1:65:0:0:0:0:10")
    phone.tap("Stakes: Money", "Match to 9", "Done")
    assert match_in_progress(phone) == "Match to 7: light 2, dark 1"


def test_the_pasted_text_of_a_match_goes_to_the_matches(phone, address):
    phone.page.goto(address)
    paste(phone, " 1 point match\n\n Game 1\n Ann : 0        Bob : 0\n  1) 31: 8/5 6/5      42: 8/4 6/4\n")
    phone.page.get_by_text("Ann").first.wait_for()


def test_two_tabs_see_each_others_history_and_add_to_each_others_corrections(phone, address):
    first, second = phone.page, phone.page.context.new_page()
    second.goto(address)
    first.goto(address)
    paste(phone, AT_A_SCORE)
    second.get_by_role("button", name="History (1)").tap()
    second.locator("#history button").tap()
    # Deaf from here on, as a tab is that the phone has frozen.
    for page in (first, second):
        page.evaluate("BroadcastChannel.prototype.postMessage = () => {}; 0")
    phone.tap("Stakes: Match to 7: light 2, dark 1", "Dark has 4", "Done")
    for name in ("Roll: 3-1", "6-5"):
        second.get_by_role("button", name=name, exact=True).press("Enter")
    second.wait_for_url(f"**/#XGID={BOARD}:0:0:1:65:2:4:0:7:10")
    first.reload()
    assert (phone.advice(), match_in_progress(phone)) == ("24/13", "Match to 7: light 2, dark 4")


def test_an_iphone_is_led_to_install_first_and_a_photo_asks_for_lasting_storage(phone, new_host, site, seat):
    page = phone.page
    page.add_init_script(AS_IPHONE)
    page.goto(new_host(site).address)
    assert "Add to Home Screen" in page.inner_text("#install")
    Image.open(seat).reduce(2).save(photo := io.BytesIO(), "JPEG")
    phone.show({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": photo.getvalue()})
    assert page.evaluate("window.askedToPersist")
