"""The Tutor and Assign tabs, and a pupil's link, in headless Chromium."""

import pytest
from playwright.async_api import expect

from tests.support.llm import Slow
from tests.support.replies import CAR, CAR_SCRIPT
from tests.support.screen import screening
from tests.support.service import TOKENS, until
from tests.web.test_page import MARKUP, browser, looks_right, page, press, tab, visit

__all__ = ["browser", "page", "tab"]

pytestmark = pytest.mark.xdist_group("browser")

NAME = "<b id=planted>Ann</b>"
SHOWS_ITS_END = "log => log.scrollTop > 0 && log.scrollHeight - log.scrollTop - log.clientHeight < 2"


async def say(tab, *messages):
    for message in messages:
        await expect(tab.get_by_label("Your message")).to_be_focused()
        replies = await tab.locator(".tutor").count()
        await tab.keyboard.insert_text(message)
        await tab.keyboard.press("Enter")
        await expect(tab.locator(".tutor")).to_have_count(replies + 1)
        await expect(tab.get_by_role("button", name="Send")).to_be_enabled()


async def test_a_chat_outlives_a_reload_during_a_reply_and_a_closed_tab(page, models, http):
    await visit(page, "Tutor")
    await page.keyboard.type("What is 3/4 + 1/8?")
    await page.keyboard.press("Control+Enter")
    await say(page, "4/12", "help", "1", "2")

    models.script(text=lambda request: Slow(1, screening()(request)))
    asked = len(models.requests)
    await page.keyboard.insert_text(MARKUP)
    await page.keyboard.press("Enter")
    await page.keyboard.type("7/")
    await until(lambda: len(models.requests) > asked)
    await page.reload()
    await expect(page.locator(".tutor")).to_have_count(6)
    await expect(page.get_by_label("Your message")).to_have_value("7/")
    models.script(text=screening())

    await page.evaluate("sessionStorage.clear()")
    await visit(page, "Tutor")
    await page.get_by_role("link", name="What is 3/4 + 1/8?").click()
    await expect(page.locator(".pupil")).to_have_text(["4/12", "help", "1", "2", MARKUP])
    assert await page.get_by_role("log").evaluate(SHOWS_ITS_END)

    elsewhere = f"/v1/chats/{page.url.rpartition('/')[2]}/messages"
    await http.post(elsewhere, json={"message": "3"})
    await say(page, "7/8")  # it is not judged, and the other window's turn appears
    await expect(page.get_by_text("went on in another window")).to_be_visible()
    await press(page, "Send")
    await press(page, "Try a similar problem")
    await expect(page.locator(".posed")).to_have_count(2)
    await looks_right(page, "tutor")


async def test_a_teacher_sets_a_problem_and_two_pupils_share_a_computer(tab, serve, models):
    teacher, _ = await serve(tokens=True)
    await tab.goto(f"{teacher.base_url}#/assign")
    await tab.get_by_label("Token").fill(TOKENS["ann"])
    await press(tab.get_by_role("dialog"), "Sign in")
    await tab.get_by_label("Problem", exact=True).fill("What is 1/2 + 1/3?")
    await tab.get_by_label("Your answer").fill("2/5")
    await press(tab, "Set the problem")
    await expect(tab.get_by_role("alert").first).to_contain_text("5/6")
    link, report = await tab.get_by_role("link", name="#/join/").inner_text(), tab.url

    await tab.evaluate("sessionStorage.clear()")
    await tab.goto(link)
    await expect(tab.get_by_text("Your teacher can see")).to_be_visible()
    await looks_right(tab, "join")
    await tab.keyboard.type(NAME)
    await tab.keyboard.press("Enter")
    await say(tab, "2/5", "help", "7")
    await looks_right(tab, "pupil")
    code = await tab.locator(".code").text_content()

    tab.once("dialog", lambda dialog: dialog.accept())
    await press(tab, "Switch pupil")
    await tab.get_by_label("Your name").fill("Tom")
    await press(tab, "Start")
    await say(tab, "5/6")
    await expect(tab.locator(".pupil")).to_have_text(["5/6"])
    await tab.evaluate("sessionStorage.clear()")
    await tab.reload()
    await press(tab, "No, I am someone else")
    await tab.get_by_text("have my code").click()
    await tab.get_by_label("Your code").fill(code.lower().replace("-", " "))
    await press(tab, "Carry on")
    await expect(tab.locator(".pupil")).to_have_text(["2/5", "help", "7"])

    await tab.evaluate("token => sessionStorage.setItem('quorum.token', token)", TOKENS["ann"])
    await tab.goto(report)
    await expect(tab.get_by_text("2 pupils started, and 1 solved it.")).to_be_visible()
    await looks_right(tab, "class")
    await tab.get_by_role("link", name=NAME).click()
    await expect(tab.locator(".pupil")).to_have_text(["2/5", "help", "7"])
    await looks_right(tab, "transcript")


async def test_progress_is_shown_while_a_lesson_is_prepared(page, models):
    models.script(**CAR_SCRIPT | {"route": Slow(2, CAR_SCRIPT["route"])}, text=screening())
    await visit(page, "Assign")
    await page.keyboard.insert_text(CAR)
    await page.keyboard.press("Control+Enter")
    await expect(page.get_by_role("progressbar")).to_be_visible()
    await page.reload()

    await expect(page.get_by_role("link", name="#/join/")).to_be_visible()
    await expect(page.get_by_role("progressbar")).to_be_hidden()
    await looks_right(page, "assigned")
    assert await page.evaluate("localStorage.length") == 0  # a pupil may use this browser next
