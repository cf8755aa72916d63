"""A student in charge of a solution, in the browser: the pause, the photo, going on, and earlier problems."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.support.llm import Http, Slow
from tests.support.pictures import page as printed
from tests.support.pictures import submit
from tests.support.replies import CAR, CAR_PLAN, CAR_SCRIPT, gives, known, plan, refusing, revision, step
from tests.support.rod import ROD, ROD_SCRIPT
from tests.web.test_page import MARKUP, browser, looks_right, page, press, tab, upload, visit

__all__ = ["browser", "page", "tab"]

pytestmark = pytest.mark.xdist_group("browser")


async def opened(tab, http, problem, **options):
    run_id = (await http.run("solve", problem=problem, **options))["run_id"]
    await tab.goto(f"{http.base_url}#/solve/{run_id}")
    return run_id


async def says(page, pattern):
    await expect(page.get_by_role("status")).to_contain_text(re.compile(pattern))


def refuse_next_question(page):
    asked = []
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss())[1])
    return asked


async def test_an_edit_is_checked_as_typed_is_kept_and_decides(models, tab, http):
    models.script(**ROD_SCRIPT)
    run_id = await opened(tab, http, ROD, approve=True)
    await expect(tab.get_by_role("status")).to_be_focused()
    await expect(tab.locator(".worked mfrac")).to_have_count(2)
    await looks_right(tab, "pause")

    await press(tab, "Edit")
    formula = tab.get_by_label("Formula of sigma")
    await formula.fill("Kt*F/A")
    await expect(formula).to_have_accessible_description(re.compile("Kt"))
    await press(tab, "Approve")
    await expect(tab.get_by_role("alert").filter(has_text="cannot be used yet")).to_be_visible()
    await expect(formula).to_be_focused()
    await looks_right(tab, "fault")

    await press(tab, "Add a given")
    for keys in ("Kt", "1.7"):
        await tab.keyboard.type(keys)
        await tab.keyboard.press("Tab")
    await tab.reload()  # before the service has been sent it
    await expect(tab.get_by_text("Your plan gives 54.1 MPa")).to_be_visible()
    await tab.evaluate("() => sessionStorage.clear()")
    await tab.reload()
    await expect(tab.get_by_label("Value of Kt")).to_have_value("1.7")
    asked = refuse_next_question(tab)
    await press(tab, "Cancel the run")
    assert "throws away your changes" in asked[0]

    await tab.get_by_label("Name of sigma").fill("peak")
    await tab.get_by_label("Value of Kt").fill("1.5")
    await press(tab, "Approve")
    await says(tab, r"47\.7\s*MPa.*your changes")
    await expect(tab.get_by_role("status")).to_be_focused()
    await expect(tab.locator("section", has_text="Other attempts")).to_contain_text("31.8")
    await looks_right(tab, "edited")
    assert (await http.result(run_id))["answers"][0]["name"] == "peak"


async def test_feedback_outlives_an_error_and_a_new_pause_says_why(models, tab, http):
    revised = revision(steps=[step("v", "a*t", "m/s")])
    models.script(**CAR_SCRIPT, revise=Http(400, "No."))
    await opened(tab, http, CAR, approve=True)
    feedback = tab.get_by_label("What should change?")

    await press(tab, "Reject")
    await tab.keyboard.type("Leave out the zero.")
    await tab.reload()
    await press(tab, "Send back")
    await says(tab, "could not be revised")
    await expect(feedback).to_have_value("Leave out the zero.")
    await looks_right(tab, "feedback")
    asked = refuse_next_question(tab)
    await press(tab, "Approve")

    models.script(revise=revised)
    await press(tab, "Edit")
    await tab.get_by_label("Value of t").fill("6")
    await press(tab, "Send back")
    await says(tab, "revised after your feedback")
    await expect(tab.get_by_text("v (it was u + a·t)")).to_be_visible()
    await expect(feedback).to_be_hidden()
    await press(tab, "Approve")
    await says(tab, r"12\s*m\s*/\s*s")
    assert "not been acted on" in asked[0]

    await opened(tab, http, "Integrate x^2 from 0 to 3", approve=True)
    await expect(tab.locator("section", has_text="What will be done").locator("math").first).to_be_visible()
    await looks_right(tab, "exact-pause")
    await press(tab, "Approve")
    await says(tab, "9.*Exact")
    await expect(tab.get_by_role("img", name="Graph of")).to_be_visible()
    await looks_right(tab, "integral")


async def test_a_reading_is_corrected_after_a_refusal_while_running_and_after_the_end(models, page):
    refusal = refusing(CAR_PLAN, "lacks_data", "The time is not given.")
    misread = CAR.replace("5 seconds", "S seconds")
    models.script(
        **CAR_SCRIPT | {"plan": refusal, "program": refusing(gives(0, "m"), "lacks_data", "No time.")}
    )
    models.script(look=submit(misread))
    await page.get_by_label("Drop a photo").set_input_files(upload("car.png", printed()))
    await press(page, "Solve")
    reading = page.get_by_label("What does the picture say?")

    await says(page, "No answer.*time")
    await expect(page.get_by_role("img", name="Your picture")).to_be_visible()
    await looks_right(page, "refused")
    await press(page, "Edit and try again")
    await expect(reading).to_have_value(misread)
    await reading.fill(CAR.replace("5", "7"))
    await page.reload()
    await says(page, "No answer")
    await looks_right(page, "correcting")
    models.script(**CAR_SCRIPT | {"route": Slow(60)})
    await press(page, "Solve it again")

    await expect(page.get_by_role("button", name="Stop")).to_be_visible()
    await expect(page.get_by_role("heading", level=1)).to_contain_text("7 seconds")
    await press(page, "Correct the reading")
    await reading.fill(CAR)
    models.script(**CAR_SCRIPT)
    await press(page, "Solve it again")
    await says(page, r"10\s*m\s*/\s*s.*Confirmed")

    await press(page, "Correct the reading")
    await reading.fill("What is 2 × 6?")
    await press(page, "Solve it again")
    await says(page, "12")


async def test_a_student_goes_on_from_a_long_solution(models, tab, http):
    knowns = [known("r", "6571", "km"), known("M", "5.972e24", "kg"), known("m", "1250", "kg")]
    knowns.append(known("G", "6.6743e-11", "N*m^2/kg^2", "constant"))
    knowns[0]["meaning"] = MARKUP
    steps = [step("v_esc", "sqrt(2*G*M/r)", "km/s"), step("K", "m*v_esc**2/2", "GJ")]
    problem = (
        "A 1250 kg probe is 6571 km from the centre of a planet of mass 5.972e24 kg. Find its escape energy."
    )
    models.script(**CAR_SCRIPT | {"plan": plan(knowns, steps), "program": gives(75.8236, "GJ")})
    models.script(text=Http(400, "No."))
    await opened(tab, http, problem)
    question, mine = tab.get_by_label("Your question"), tab.get_by_label("Your answer or working")

    await question.fill(f"Why the 2? {MARKUP}")
    await press(tab, "Ask")
    await expect(tab.get_by_role("alert").filter(has_text="no reply")).to_be_visible()
    await mine.fill("v = 11.0 km/s\nK = 151 GJ")
    await press(tab, "Change the givens")
    await tab.get_by_label("Value of m", exact=True).fill("2500 s")
    await visit(tab, "Check")
    await tab.go_back()

    models.script(text=f"It comes from the kinetic energy. {MARKUP}")
    await press(tab, "Ask")
    await expect(tab.locator(".exchanges").first).to_contain_text("It comes from the kinetic energy.")
    await expect(question).to_have_value("")
    await expect(tab.locator(".explanation")).to_contain_text("The model's explanation")
    await expect(tab.locator(".cited li")).not_to_have_count(0)
    await expect(tab.locator(".exchanges").first.locator(".chip")).to_have_count(0)
    await press(tab, "Check mine")
    await expect(tab.locator(".parts")).to_contain_text("K = 151 GJ")
    await tab.get_by_label("Show").select_option("m")
    await expect(tab.get_by_role("img", name="against m")).to_be_visible()
    await press(tab, "Work it out again")
    await expect(tab.locator(".inset").get_by_role("alert")).to_contain_text("m")
    await looks_right(tab, "going-on")

    await tab.get_by_label("Value of m", exact=True).fill("2500")
    await tab.keyboard.press("Enter")
    await says(tab, r"151\.6\s*GJ")
    await looks_right(tab, "reworked")
    await tab.get_by_role("link", name="earlier givens").click()
    await says(tab, r"75\.82\s*GJ")
    await expect(tab.locator(".asked")).to_contain_text(MARKUP)


async def test_earlier_problems_are_searched_and_paged_and_typing_outlives_them(tab, http):
    await http.run("solve", problem="Convert 72 km/h to m/s")
    await asyncio.gather(*(http.run("solve", problem=f"{n} + 100") for n in range(9)))
    await tab.goto(str(http.base_url))
    problem, earlier = tab.get_by_label("Problem", exact=True), tab.get_by_role("complementary")
    await problem.fill("Half a thought")

    await expect(earlier).to_contain_text("1–8 of 10")
    await press(earlier, "Older")
    await expect(earlier).to_contain_text("9–10 of 10")
    await looks_right(tab, "earlier")
    await tab.get_by_role("searchbox").fill("KM convert")
    await expect(earlier).to_contain_text("1–1 of 1")
    await earlier.get_by_role("link").click()
    await says(tab, "20")
    await tab.go_back()
    await tab.reload()
    await expect(problem).to_have_value("Half a thought")

    await problem.fill("6 × 7")
    await press(tab, "Solve")
    await says(tab, "42")
    await tab.go_back()
    await expect(problem).to_have_value("6 × 7")
    await tab.go_forward()
    await tab.get_by_role("link", name="New problem").click()
    await expect(problem).to_have_value("")


async def test_a_limit_is_explained_without_naming_a_setting(models, tab, serve):
    models.script(**CAR_SCRIPT)
    http = await serve(max_calls=1)
    run_id = await opened(tab, http, CAR)

    await says(tab, "cap of 1 call")

    assert "QUORUM_MAX_CALLS" in str(await http.result(run_id))
    assert "QUORUM_" not in await tab.locator("main").text_content()
