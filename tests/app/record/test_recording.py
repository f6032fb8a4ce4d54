import base64

import cv2
import pytest

PATIENCE = 120_000
CAMERA = """
const canvas = Object.assign(document.createElement("canvas"), { width: 1024, height: 576 });
let picture;
window.film = async (jpeg) => {
  sessionStorage.jpeg = jpeg;
  picture = await createImageBitmap(new Blob([Uint8Array.from(atob(jpeg), (mark) => mark.charCodeAt(0))]));
};
if (sessionStorage.jpeg) film(sessionStorage.jpeg);
setInterval(() => picture && canvas.getContext("2d").drawImage(picture, 0, 0), 200);
navigator.mediaDevices.getUserMedia = async () => canvas.captureStream(5);
window.stills = () => new Promise((done) => {
  indexedDB.open("bgvision films").onsuccess = ({ target: { result } }) => {
    result.transaction("films").objectStore("films").getAllKeys().onsuccess = ({ target }) =>
      done(target.result.filter(([kind]) => kind === "waiting" || kind === "moment").length);
  };
});"""


def film(page, picture):
    page.evaluate("film", base64.b64encode(cv2.imencode(".jpg", picture[..., ::-1])[1]).decode())


def play(page, turns):
    """Each picture stays until two stills have been taken since, however slow the computer is."""
    for picture in (picture for turn in turns for picture in turn):
        film(page, picture)
        before = page.evaluate("stills()")
        while page.evaluate("stills()") < before + 2:
            page.wait_for_timeout(200)


def test_a_recording_carries_on_after_a_reload_and_gives_no_advice_until_it_ends(
    new_phone, new_host, site, pictures, filmed, turns_on
):
    page, (plays, *_) = new_phone(service_workers="block").page, filmed
    page.set_default_timeout(PATIENCE)
    page.add_init_script(CAMERA)
    page.goto(f"{new_host(site).address}#record")
    film(page, pictures[0][0])
    page.get_by_text("It sees the whole board").wait_for()
    page.get_by_text("It reads the dice: 3-1").wait_for()
    page.click("#record-start")
    page.wait_for_selector("#recorder[data-turns='0']")
    play(page, pictures[:2])

    page.reload()
    page.wait_for_selector("#record-stop")
    play(page, pictures[2:3])
    page.wait_for_selector("#recorder[data-turns='3']")
    assert plays[2] in page.inner_text("#last-turn")
    assert not page.locator("#grade").count()
    page.click("#record-stop")
    assert [turn["played"] for turn in turns_on(page)] == plays[:3]


def test_the_coach_gives_a_play_the_reviews_loss_beside_the_cameras_picture(
    new_phone, new_host, site, pictures, turns_on
):
    page = new_phone(service_workers="block").page
    page.add_init_script(CAMERA)
    page.goto(f"{new_host(site).address}#record")
    film(page, pictures[0][0])
    page.get_by_label("Coach mode").check()
    page.click("#record-start")
    page.wait_for_selector("#recorder[data-turns='0']")
    play(page, [*pictures[:4], pictures[4][:1]])
    page.wait_for_selector("#recorder[data-turns='4'] #grade:not(:empty)")
    grade = page.inner_text("#grade")
    assert page.locator("#recorder video").bounding_box()["height"] > 100
    page.click("#record-stop")
    assert float(grade.partition("\N{MINUS SIGN}")[2]) == pytest.approx(turns_on(page)[3]["loss"], abs=0.001)


def test_a_lost_thread_is_found_again_and_its_gap_marked(
    new_phone, new_host, site, pictures, much_later, filmed, turns_on
):
    page, (plays, *_), (later, later_plays) = new_phone(service_workers="block").page, filmed, much_later
    page.set_default_timeout(PATIENCE)
    page.add_init_script(CAMERA)
    page.goto(f"{new_host(site).address}#record")
    film(page, pictures[0][0])
    page.click("#record-start")
    page.wait_for_selector("#recorder[data-turns='0']")
    play(page, [*pictures[:3], *later])
    page.get_by_text("1 gap").wait_for()
    page.click("#record-stop")
    turns = turns_on(page)
    assert [turn["played"] for turn in turns] == plays[:3] + later_plays
    assert turns[3]["doubt"]
