from pathlib import Path

import pytest


@pytest.fixture
def opened(browser):
    page, trouble = browser.new_page(viewport={"width": 360, "height": 740}), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))

    def open_page(name):
        page.goto(Path(name).resolve().as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        return page

    yield open_page
    page.close()
    assert not trouble


def test_the_keys_step_through_every_turn_with_its_player_at_the_bottom(bgvision, opened, short):
    bgvision("review", "--depth", 0, short, "--report", "r.html")
    page, seen = opened("r.html"), []
    page.locator(".stepper").scroll_into_view_if_needed()
    for _ in range(5):
        seen.append(page.locator(".panel .seat").last.inner_text())
        page.keyboard.press("ArrowRight")
    name = '<img src=x onerror="alert(1)">'
    assert seen == [f"{name}: 167 pips", "White: 167 pips", f"{name}: 163 pips", *["White: 160 pips"] * 2]


def test_errors_lead_to_their_turns_and_to_each_other(bgvision, opened, short):
    bgvision("review", "--depth", 0, short, "--report", "r.html")
    page = opened("r.html")
    page.locator("article[id$=play] h3 a").click()
    assert "31: 6/2" in page.locator(".panel h3").inner_text()
    page.get_by_text("Next error").click()
    assert "double" in page.locator(".panel h3").inner_text()
    assert "take point" in page.locator(".panel").inner_text()
    dots = page.locator(".plot a").evaluate_all("dots => dots.map(dot => dot.getAttribute('href'))")
    assert [page.locator(f"article{dot}").count() for dot in dots] == [1, 1, 1]


def test_a_comment_stays_text(bgvision, opened, short):
    bgvision("review", "--depth", 0, short, "--report", "r.html")
    page = opened("r.html")
    page.locator("select").select_option(index=1)
    assert page.locator(".panel blockquote").inner_text() == "</script><script>alert(2)</script>"


def test_each_figure_of_a_record_leads_to_its_positions(bgvision, opened, season):
    bgvision("review", "--depth", 0, season, "--player", "Ann", "--record", "r.html")
    page = opened("r.html")
    row = page.locator("tr", has_text="checkers").first
    assert page.locator("#positions article").count() >= int(row.locator("td").nth(3).inner_text()) > 0
    for link, column in (("opening", 3), ("1.mat", -1)):
        page.get_by_role("link", name=link, exact=True).click()
        page.locator("#positions h2", has_text=link).wait_for()
        headings = page.locator("#positions h3").all_inner_texts()
        assert len(headings) == int(page.locator("tr", has_text=link).locator("td").nth(column).inner_text())
        assert all(link in heading for heading in headings)
    assert headings
