"""A teacher marking a class, in the browser."""

import io

import pytest
from PIL import Image
from playwright.async_api import expect

from tests.graphs.grade.test_sheets import OTHERS, RIGHT, blank
from tests.graphs.grade.test_sheets import page as quiz
from tests.support.classes import table
from tests.support.llm import Slow
from tests.support.pictures import saved as png
from tests.support.replies import CAR
from tests.support.service import data_url
from tests.web.test_page import MARKUP, browser, looks_right, page, press, tab, upload, visit

__all__ = ["browser", "page", "tab"]

pytestmark = pytest.mark.xdist_group("browser")


async def opened(tab, http, *files, **options):
    run_id = await http.start("grade", files=[data_url(*each) for each in files], **options)
    await tab.goto(f"{http.base_url}#/grade/{run_id}")
    return run_id


async def keys(page, *names):
    for name in names:
        await page.keyboard.press(name)


async def saved(page):
    await expect(page.locator(".saving [aria-live]")).not_to_contain_text("Saving")


async def points(http, run_id):
    book = (await http.get(f"/v1/runs/{run_id}")).json()
    return [[mark["points_awarded"] for mark in paper["questions"]] for paper in book["papers"]]


async def downloaded(page, name):
    async with page.expect_download() as download:
        await press(page, name)
    return (await (await download.value).path()).read_text()


async def test_a_table_is_asked_about_and_its_reading_and_key_are_changed(page):
    right = [str(n) for n in range(1, 21)]
    rows = [[MARKUP, *right], ["Mario Rossi", *right[:-1], "8"], ["Tom Fox", "idk", *right[1:-1], "30"]]
    answers = table(["Name", *(f"Q{n}" for n in right)], *rows, ["Average", *right])
    key = table(["Question", "Answer", "Points"], *([n, n, 2] for n in right), name="key.csv")
    await visit(page, "Grade")
    await page.get_by_label("Name of the class").fill("7B")
    await page.get_by_label("table of answers").set_input_files(upload(*answers))
    await page.get_by_label("Drop the answer key").set_input_files(upload(*key))
    await page.get_by_label("Or type the roster").fill(f"Maria Rossi\nTom Fox\n{MARKUP}")
    await looks_right(page, "upload")
    await press(page, "Mark")

    await expect(page.locator(".query", has_text="Mario Rossi")).to_be_focused()
    await expect(page.get_by_role("heading", level=1)).to_have_text("7B")
    await expect(page.locator(".left-out")).to_contain_text("Average is no pupil")
    await looks_right(page, "queries")
    await keys(page, "2")
    await page.get_by_role("button", name="Question 20").click()
    await expect(page.locator(".group", has_text="Maria Rossi")).to_be_in_viewport()
    await keys(page, "ArrowDown", "p", "Enter")
    await expect(page.locator(".group.part")).to_contain_text("Part credit1 of 2")

    await press(page, "Key")
    await press(page, "Edit question 20")
    await page.get_by_label("Tolerance").fill("roughly")
    await press(page, "Save")
    await expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("roughly")
    await page.get_by_label("Tolerance").fill("")
    await page.get_by_label("Answer", exact=True).fill("21")
    await keys(page, "Enter")
    await expect(page.get_by_role("button", name="Edit question 20")).to_be_focused()
    lines = (await downloaded(page, "Download the key")).splitlines()
    assert len(lines) == 21 and ",21,2" in lines[-1] and ",19,2" in lines[-2]

    await press(page, "Columns")
    await press(page, "Change Q2")
    await page.get_by_label("This column holds").select_option("ignored")
    await looks_right(page, "columns")
    await press(page, "Save")
    await expect(page.locator(".summary")).to_contain_text("19 questions, 1 column not used")
    await press(page, "Pupils")
    await expect(page.locator(".score")).to_have_text(["36 / 3894.7%", "37 / 3897.4%", "34 / 361 not marked"])
    await expect(page.locator(".scores")).to_contain_text(MARKUP)
    await looks_right(page, "pupils")


async def test_no_decision_is_lost_to_speed_an_outage_or_a_reload_and_each_is_undone(tab, http):
    async def loses_the_reply(route):
        await route.fetch()
        await route.abort()

    await tab.route("**/amend", loses_the_reply)
    rows = [["Ann", "idk", "my friend got 4"], ["Bob", "idk", "4"], ["Cy", MARKUP, "5"]]
    run_id = await opened(tab, http, table(["Name", "1 + 1", "2 + 2"], *rows))
    await expect(tab.locator(".group", has_text="2 pupils")).to_be_focused()

    await keys(tab, "x", "c", "u", "p", "Enter", "c", "x")  # the last is one too many
    await expect(tab.get_by_text("No answer is left to review")).to_be_focused()
    await expect(tab.get_by_role("alert").filter(has_text="5 decisions not saved")).to_be_in_viewport()
    await looks_right(tab, "unsaved")
    await tab.reload()
    await tab.unroute_all(behavior="ignoreErrors")
    await expect(tab.locator(".saving")).to_contain_text("Saved.")
    assert await points(http, run_id) == [[0, 1], [0, 1], [0.5, 0]]

    await press(tab, "History")
    await expect(tab.locator(".decisions li")).to_have_count(4)
    await press(tab, "Undo: Question 1, 2 pupils: Incorrect")
    await press(tab, "Redo: Question 1, Cy: Correct")
    await keys(tab, "u")
    await saved(tab)
    assert await points(http, run_id) == [[None, None], [None, 1], [0.5, 0]]

    await tab.route("**/amend", lambda route: route.fulfill(status=409, json={"error": "Busy."}), times=1)
    await tab.go_back()
    await tab.get_by_role("button", name="Question 2").click()
    await keys(tab, "b")
    refusal = tab.get_by_role("alert").filter(has_text="Not saved. Question 2, Ann: Blank. Busy.")
    await press(refusal, "Try again")
    await tab.get_by_role("button", name="Question 2").click()
    await expect(tab.locator(".group", has_text="Ann")).to_contain_text("Blank0 of 1")
    wrong = tab.locator(".group.bad")
    await wrong.get_by_text("More").click()
    await press(wrong, "Open in the tutor")
    await expect(tab.locator(".pupil")).to_have_text("5")


async def test_stop_asks_first_and_marking_can_go_on(models, tab, http):
    models.script(route=Slow(60))
    run_id = await opened(tab, http, table(["Name", CAR], ["Ann", "10 m/s"]))
    await press(tab, "Stop")  # with no listener, the question is answered no
    assert (await http.get(f"/v1/runs/{run_id}")).json()["status"] == "running"
    tab.once("dialog", lambda dialog: dialog.accept())
    await press(tab, "Stop")
    await expect(tab.get_by_text("Marking was stopped.")).to_be_visible()
    await press(tab, "Continue")
    await expect(tab.get_by_role("button", name="Stop")).to_be_visible()
    await http.post(f"/v1/runs/{run_id}/cancel")


async def test_a_sheet_is_redrawn_and_a_page_that_is_not_read_is_marked_by_hand(page, http):
    async def drag(start, end):
        frame = await page.locator(".sheet-page").bounding_box()
        for (x, y), then in ((start, page.mouse.down), (end, page.mouse.up)):
            await page.mouse.move(frame["x"] + x * frame["width"], frame["y"] + y * frame["height"], steps=2)
            await then()

    photos = [quiz(RIGHT, "Ann Lee"), quiz(RIGHT, "Mei Liu", OTHERS)]
    await visit(page, "Grade")
    await page.get_by_label("table of answers").set_input_files(
        [upload(f"{n}.png", png(each)) for n, each in enumerate(photos)]
    )
    await page.get_by_label("Drop the blank").set_input_files(upload("quiz.png", blank()))
    await press(page, "Mark")
    await expect(page.locator(".query").get_by_role("img", name="Page 2")).to_be_visible()
    await keys(page, "2")
    await press(page, "Pupils")
    await page.locator(".scores li", has_text="not marked").get_by_role("button").click()
    assert (await page.get_by_role("img", name="Page 2").bounding_box())["width"] > 500
    await keys(page, "c", "x", "b", "e")
    await page.keyboard.type("13\n")
    await expect(page.locator(".group").last).to_contain_text("Incorrect0 of 113")
    await looks_right(page, "paper")

    await press(page, "Sheet")
    await page.get_by_role("button", name="Question 1:").focus()
    await keys(page, "Delete")
    await page.get_by_role("button", name="Question 2:").focus()
    await keys(page, "ArrowLeft", "Shift+ArrowRight", "Enter", "7", "Enter")
    await page.locator(".sheet-page").evaluate("frame => frame.scrollIntoView({block: 'center'})")
    await drag((0.1, 0.5), (0.34, 0.59))
    await drag((0.2, 0.55), (0.58, 0.26))  # onto the first box
    await page.reload()
    await expect(page.get_by_role("button", name="Question 8: 48 to 72% across, 21 to 30%")).to_be_visible()
    await looks_right(page, "sheet")
    await press(page, "Read the class again")
    await saved(page)
    await press(page, "Review")
    await page.get_by_role("button", name="Question 8").click()
    ann = page.locator(".group", has_text="Ann Lee")
    await expect(ann.locator("strong")).to_have_text("85")
    await expect(ann.get_by_role("img", name="What Ann Lee wrote")).to_be_visible()
    await expect(page.locator(".questions button")).to_contain_text([f"Question {n}" for n in "3478"])
    await looks_right(page, "grade")
    crop = f"/v1/runs/{page.url.rpartition('/')[2]}/crop?mark=1:3&answer_only="
    whole, alone = [Image.open(io.BytesIO((await http.get(crop + each)).content)) for each in "01"]
    assert alone.width < whole.width / 3

    await visit(page, "Grade")
    await expect(page.get_by_label("earlier class's sheet")).to_contain_text("4 questions")
