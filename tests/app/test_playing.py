"""The app as a player uses it, on one small phone that keeps its history from test to test."""

import base64
import io
import re

import pillow_heif
import pytest
from PIL import Image

import bgvision

BOARD = "-b----E-C---eE---c-e----B-"
FAKE_CAMERA = """
window.scene = { photo: null, shaking: false, allowed: true };
navigator.mediaDevices.getUserMedia = async () => {
    if (!scene.allowed) throw new DOMException("", "NotAllowedError");
    const pen = Object.assign(document.createElement("canvas"), { width: 1600, height: 1200 }).getContext("2d");
    const stream = (scene.stream = pen.canvas.captureStream());
    let frame = 0;
    (function draw() {
        pen.fillRect(0, 0, 1600, 1200);
        if (scene.photo) pen.drawImage(scene.photo, scene.shaking ? 40 * Math.sin(frame++) : 0, 0, 1600, 1200);
        if (stream.active) setTimeout(draw, 100);
    })();
    return stream;
};"""
AS_BLOB = "new Blob([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], { type: 'image/png' })"
POINT_AT = f"async (data) => Object.assign(scene, {{ photo: await createImageBitmap({AS_BLOB}), shaking: true }})"
# Keeps the reader's work back, as a slow phone would, until `release()`.
HOLD_READINGS = """() => {
    const [post, held] = [Worker.prototype.postMessage, (window.held = [])];
    Worker.prototype.postMessage = function (request, moved) {
        request.job === "read" ? held.push(() => post.call(this, request, moved)) : post.call(this, request, moved);
    };
    window.release = () => {
        Worker.prototype.postMessage = post;
        for (const send of held) send();
    };
}"""
# Gives the shown position's stored reading the doubts that a clean render doesn't raise.
ADD_DOUBTS = """() => new Promise((done) => {
    indexedDB.open("bgvision").onsuccess = ({ target }) => {
        const store = target.result.transaction("history", "readwrite").objectStore("history");
        store.get(`entry ${history.state.id}`).onsuccess = ({ target: { result: entry } }) => {
            const { seen } = entry, place = seen.layout.findIndex((count) => count === 3);
            Object.assign(seen, { layoutSure: false, homeSure: false, rollSure: false, confidence: 0.6 });
            Object.assign(seen, { hidden: [], flaws: [], cube: { ...seen.cube, sure: true } });
            seen.alternatives = [{ place, count: 2, chance: 0.3 }];
            for (const turn of Object.values(seen.turns)) turn.sure = false;
            store.put(entry, `entry ${entry.id}`).transaction.oncomplete = done;
        };
    };
})"""


@pytest.fixture(scope="module")
def phone(new_phone, new_host, site):
    phone = new_phone(service_workers="block", permissions=["clipboard-read", "clipboard-write"])
    phone.page.add_init_script(FAKE_CAMERA)
    phone.page.goto(new_host(site).address)
    return phone


def advice_for(xgid):
    answer = bgvision.hint(xgid)
    return answer.moves[0].notation if answer.moves else answer.cube_action.verdict if answer.cube_action else ""


def test_the_sample_gets_the_command_lines_answer_with_an_arrow_for_each_die(phone, seat):
    phone.tap("Try a sample")
    expected = bgvision.analyze(seat)
    assert (phone.advice(), phone.xgid()) == (expected.moves[0].notation, expected.xgid)
    assert "to play {}-{}".format(*expected.dice) in phone.page.inner_text("#answer")
    assert phone.page.locator(".board .diagram .arrow").count() == 2
    phone.tap("Show the photo")
    width = phone.page.locator(".board .photo").bounding_box()["width"]
    assert phone.page.locator(".board .photo .arrow").count() == 2
    assert phone.page.locator("#assumed").inner_text().startswith("Assumed: money play")
    phone.tap(re.compile("^Point 6:"))
    assert phone.page.inner_text(".sheet h2").startswith("Point 6:")
    phone.tap("Close", "Zoom in")
    phone.page.wait_for_function(f"() => document.querySelector('.photo').getBoundingClientRect().width > {width + 50}")


@pytest.mark.parametrize(
    "xgid",
    [
        f"XGID={BOARD}:1:-1:-1:64:2:4:0:7:10",
        f"XGID={BOARD}:0:0:1:21:6:3:1:7:10",
        "XGID=-a-B-CC-B---cC---c-cBbc---:1:1:1:00:3:3:0:7:10",
        "XGID=--BBBBC--------A--cbbbbcC-:0:0:1:D:0:0:1:0:10",
        f"XGID={BOARD}:1:-1:1:00:0:0:0:0:10",
    ],
)
def test_a_link_opens_its_whole_state(phone, xgid):
    phone.open(xgid)
    assert (phone.advice(), phone.xgid()) == (advice_for(xgid), xgid)


def test_a_photos_link_opens_with_the_same_sides_at_the_same_corners(phone, seat):
    def board():
        return phone.page.locator(".board .diagram").inner_html(), phone.page.inner_text("#answer")

    phone.show(seat)
    phone.advice()
    from_photo, link = board(), phone.page.evaluate("location.hash")
    phone.tap("Home")
    phone.open(link)
    assert (phone.advice() and board(), phone.page.locator(".switch").count()) == (from_photo, 0)


def test_a_position_is_set_up_by_hand(phone):
    def point(number):
        return re.compile(f"^Point {number}:")

    phone.tap("Home", "Set up by hand", "Empty board", point(6), point(6), point(1), re.compile("^Add dark"), point(24))
    phone.tap("Take away", point(1), "Set the roll", "6-6")
    assert (phone.advice(), phone.xgid()) == ("6/off(2)", "XGID=------B-----------------a-:0:0:1:66:0:0:0:0:10")


def test_a_picture_is_pasted_from_the_clipboard(phone, seat):
    Image.open(seat).reduce(2).save(picture := io.BytesIO(), "PNG", compress_level=1)
    copy = f"async (data) => navigator.clipboard.write([new ClipboardItem({{ 'image/png': {AS_BLOB} }})])"
    phone.page.evaluate(copy, base64.b64encode(picture.getvalue()).decode())
    phone.tap("More", "Paste", "Paste from the clipboard")
    assert phone.advice() == bgvision.analyze(seat).moves[0].notation


def test_a_broken_link_is_explained_and_a_pasted_id_opens(phone):
    phone.open(f"XGID={BOARD}:0:0:1:71:0:0:0:0:10")
    assert "dice field" in phone.page.inner_text("#error")
    assert phone.page.locator("#answer").count() == 0
    phone.tap("Dismiss", "Paste")
    phone.page.fill("#pasted", "Position ID: 4HPwATDgc/ABMA\nMatch ID   : cInlABAAEAAE")
    phone.tap("Open")
    assert (phone.advice(), phone.xgid()) == ("8/5 6/5", f"XGID={BOARD}:0:0:1:31:2:1:0:7:10")
    phone.tap("More", "Copy XGID", "Close")
    assert phone.page.evaluate("navigator.clipboard.readText()") == phone.xgid()


def test_a_play_made_on_the_diagram_and_a_cube_choice_get_their_cost(phone):
    phone.open(xgid := f"XGID={BOARD}:0:0:1:61:0:0:0:0:10")
    phone.tap("I played", re.compile("^Point 24:"), re.compile("^Point 18:"), re.compile("^Point 6:"))
    cost = phone.page.locator("#cost[data-loss]")
    assert "24/18 6/5" in cost.inner_text()
    expected = bgvision.hint(xgid, played="24/18 6/5").played.loss
    assert float(cost.get_attribute("data-loss")) == pytest.approx(expected, abs=0.003)

    phone.tap(re.compile("^Show all"))
    assert cost.get_attribute("data-loss") in phone.page.locator("#moves li", has_text="24/18 6/5").inner_text()

    phone.tap("Roll: 6-1", "No roll yet: the cube action")
    assert (phone.advice(), cost.count()) == ("no double", 0)
    phone.tap("I played", "Double")
    expected = bgvision.hint(phone.xgid(), played="double").played.loss
    assert float(cost.get_attribute("data-loss")) == pytest.approx(expected, abs=0.003)


def test_a_rollout_shows_its_error_as_it_runs_stops_and_gives_the_command_lines_figures(phone):
    page = phone.page
    phone.open(xgid := "XGID=--BBBBC-B-B------bbbcbbb--:0:0:1:00:0:0:0:0:10")
    phone.tap("Roll out 5184 games")
    page.locator(".equities", has_text="±").wait_for()
    assert page.locator("#answer[data-advice]").count() == 0
    phone.button("Stop").press("Enter")
    phone.advice()
    games = int(page.get_attribute("#rollout", "data-games"))
    expected = bgvision.hint(xgid, rollout=games).cube_action
    assert games < 5184
    assert f"{abs(expected.no_double):.3f}\t± {expected.rollout.standard_error:.3f}" in page.inner_text(".equities")


def test_each_bad_file_has_its_own_message_and_the_last_advice_gives_way(phone, seat):
    phone.open(xgid := f"XGID={BOARD}:0:0:1:42:0:0:0:0:10")
    pillow_heif.from_pillow(Image.new("RGB", (256, 256))).save(heic := io.BytesIO())
    files = {"empty": b"", "cannot open that file": b"Notes", "cut short": seat.read_bytes()[:40_000]}
    Image.new("RGB", (640, 480), "grey").save(wall := io.BytesIO(), "JPEG")
    for words, content in (files | {"HEIC": heic.getvalue(), "No backgammon board": wall.getvalue()}).items():
        phone.page.set_input_files("#choose", {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": content})
        phone.page.locator("#error", has_text=words).wait_for()
    assert phone.page.locator("#answer").count() == 0
    phone.page.go_back()
    assert (phone.advice(), phone.xgid()) == ("8/4 6/4", xgid)


def is_in_view(page, selector):
    return page.evaluate(
        """(selector) => {
            const box = document.querySelector(selector).getBoundingClientRect();
            const panel = document.querySelector(".panel").getBoundingClientRect();
            return box.top >= panel.top && box.bottom <= panel.bottom && box.right <= innerWidth;
        }""",
        selector,
    )


def test_doubts_stay_in_view_and_open_until_they_are_settled(phone, seat):
    page = phone.page
    phone.tap("Home", "End it")
    phone.show(seat)
    phone.advice()
    page.evaluate(ADD_DOUBTS)
    page.reload()
    read, chips = (phone.advice(), phone.xgid()), page.locator("#to-check .chip:not(.all-right)")
    point = re.compile("^Point .*doubted")
    for width, height in ((553, 375), (667, 331), (375, 553)):
        page.set_viewport_size({"width": width, "height": height})
        assert (chips.count(), is_in_view(page, "#answer"), is_in_view(page, "#to-check")) == (4, True, True), width
        phone.tap(point)
        sheet, board = (page.locator(part).bounding_box() for part in (".sheet", ".board"))
        assert sheet["y"] >= board["y"] + board["height"] or sheet["x"] >= board["x"] + board["width"]
        assert "may hold 2 light, not 3 light" in page.inner_text(".note")
        page.keyboard.press("Enter")
        phone.tap("Close")

    phone.button(re.compile("^Check Turn")).dblclick()
    page.locator(".weight", has_text="The advice depends on it. Dark on roll:").wait_for()
    assert page.locator(".note image[href^=blob]").count() == 1
    page.go_back()
    assert (chips.count(), phone.advice(), phone.xgid()) == (4, *read)

    phone.tap(point, "2 light")
    assert phone.advice() == advice_for(phone.xgid()) and phone.xgid() != read[1]
    assert phone.button(re.compile("^Check Only 14 light")).is_visible()
    phone.tap("Undo", "All is right")
    assert (chips.count(), phone.advice(), phone.xgid()) == (0, *read)


def test_another_board_keeps_the_score_but_not_the_cube_and_a_reload_or_back_loses_nothing(phone, seat, samples):
    page = phone.page
    phone.show(seat)
    phone.tap("Stakes: Money", "Match to 7", "Dark has 3", "Done", "Cube: centred", "Light's at 2")
    table = {"match": 7, "score": {"light": 0, "dark": 3}, "cube": 2, "cube_owner": "light"}
    first = bgvision.analyze(seat, **table, hint=False).xgid
    assert phone.xgid() == first
    phone.show(samples / "on-the-bar.jpg")
    second = bgvision.analyze(samples / "on-the-bar.jpg", match=7, score=table["score"], hint=False).xgid
    phone.advice()
    page.reload()
    assert phone.xgid() == second
    page.locator(".switch image[href^=blob]").wait_for()
    page.go_back()
    assert phone.xgid() == first
    phone.tap("Undo")
    assert phone.button("Cube: centred").is_visible()


def test_the_viewfinder_shoots_only_once_the_board_is_there_and_still(phone, seat):
    page = phone.page
    phone.open(f"XGID={BOARD}:0:0:1:53:0:0:0:0:10")
    phone.tap("Camera")
    page.locator("#hint", has_text="Point the camera at the whole board").wait_for()
    point_camera_at(phone, seat)
    page.locator("#outline polygon").first.wait_for()
    page.wait_for_timeout(1500)
    assert page.locator("video").count() == 1
    page.evaluate("scene.shaking = false")
    phone.advice()
    assert phone.xgid().split(":")[0] == board_of(seat)
    page.wait_for_function("() => !scene.stream.active")


def board_of(photo):
    return bgvision.analyze(photo, hint=False).xgid.split(":")[0]


def point_camera_at(phone, photo):
    phone.page.evaluate(POINT_AT, base64.b64encode(photo.read_bytes()).decode())


def test_the_shutter_overrules_the_automatic_shot_and_its_last_tap_is_answered(phone, seat, samples):
    page = phone.page
    phone.tap("Home")
    before = int(re.search(r"\d+", phone.button(re.compile("^History")).inner_text())[0])
    page.evaluate(HOLD_READINGS)
    point_camera_at(phone, seat)
    page.evaluate("scene.shaking = false")
    phone.tap("Photograph a board")
    page.wait_for_function("() => held.length === 1")
    phone.tap("Shoot now")
    point_camera_at(phone, samples / "on-the-bar.jpg")
    page.evaluate(
        "new Promise((done) => setTimeout(() => document.querySelector('video').requestVideoFrameCallback(done), 600))"
    )
    phone.tap("Shoot now")
    page.wait_for_function("() => held.length === 3")
    page.evaluate("release()")
    phone.advice()
    assert phone.xgid().split(":")[0] == board_of(samples / "on-the-bar.jpg")
    phone.tap("Home")
    assert phone.button(f"History ({before + 2})").is_visible()


def test_a_paused_camera_resumes_and_a_banner_covers_none_of_its_controls(phone):
    page = phone.page
    page.evaluate("scene.photo = null")
    phone.tap("Photograph a board")
    page.wait_for_function("() => document.querySelector('video').videoWidth")
    page.evaluate("document.querySelector('video').pause()")
    page.wait_for_function("() => !document.querySelector('video').paused")
    phone.tap("Shoot now")
    banner, camera = (page.locator(part).bounding_box() for part in ("#error", ".camera"))
    assert banner["y"] + banner["height"] <= camera["y"]
    phone.tap("Close")


def test_without_permission_a_file_is_the_way_in(phone, seat):
    phone.open(f"XGID={BOARD}:0:0:1:54:0:0:0:0:10")
    phone.page.evaluate("scene.allowed = false")
    phone.tap("Camera")
    phone.page.get_by_text("The camera is not allowed").wait_for()
    with phone.page.expect_file_chooser() as chooser:
        phone.tap("Choose a photo")
    chooser.value.set_files(seat)
    assert phone.advice() == advice_for(phone.xgid())


def test_the_history_is_exported_and_cleared(phone):
    page = phone.page
    phone.open(xgid := f"XGID={BOARD}:0:0:1:65:0:0:0:0:10")
    phone.tap("History")
    with page.expect_download() as download:
        phone.tap("Export as XGIDs")
    lines = download.value.path().read_text().splitlines()
    assert (len(lines), lines[-1]) == (page.locator("#history li").count(), xgid)
    phone.tap("Clear", f"Delete all {len(lines)}")
    page.wait_for_function("""() => new Promise((done) => {
        indexedDB.open("bgvision").onsuccess = ({ target: { result } }) =>
            (result.transaction("history").objectStore("history").getAllKeys().onsuccess = ({ target }) =>
                done(target.result.every((key) => key.startsWith("in progress"))));
    })""")
    page.reload()
    phone.tap("History")
    assert page.locator("#history li").count() == 0
