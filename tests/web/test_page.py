"""The page, driven in headless Chromium. With SCREENSHOTS set to a folder, pictures of it go there."""

import os
import re
import shutil
import threading
from pathlib import Path

import pytest
from axe_playwright_python.async_playwright import Axe
from playwright.async_api import async_playwright, expect

from tests.support.llm import Slow, Written
from tests.support.needs import absent
from tests.support.replies import CAR, CART, CART_SCRIPT
from tests.support.screen import HINT, screening
from tests.support.service import TOKENS
from tests.support.streams import NO_ANSWER, embed, solve_by_talking

pytestmark = pytest.mark.xdist_group("browser")

MARKUP = '<img src=x onerror="document.title=1"><b id=planted>Ann</b>'
PHONE = {"width": 390, "height": 780}
CUT_OFF = """async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);  // lines are fitted as they are drawn
    const isTooWide = (each) => each.clientWidth && each.scrollWidth > each.clientWidth + 1;
    const isTooHigh = (each) => each.matches("textarea") && each.scrollHeight > each.clientHeight + 1;
    const lacksItsEnd = (token) => {  // Chromium drops the part of a MathML number that would wrap
        const end = new Range();
        end.selectNodeContents(token.firstChild);
        end.setStart(token.firstChild, token.firstChild.length - 1);
        return !end.getBoundingClientRect().width;
    };
    const shown = (query) => [...document.querySelectorAll(query)].filter((each) => each.checkVisibility());
    const boxes = shown("html, body *:not(math *, svg *, .unseen, .questions)");
    return [...boxes.filter(isTooWide), ...boxes.filter(isTooHigh), ...shown("mn").filter(lacksItsEnd)]
        .map((each) => each.outerHTML.slice(0, 150));
}"""
VIOLATIONS = """async (options) => (await axe.run({...options, resultTypes: ["violations"]})).violations
    .flatMap((rule) => rule.nodes.map((node) => `${rule.id}: ${node.html} ${node.failureSummary}`))"""


@pytest.fixture(scope="module")
async def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or absent("Chromium")
    expect.set_options(timeout=30_000)
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=program)


@pytest.fixture
async def tab(browser):
    """Each test also shows that the page has no error, and asks nothing of any other site."""
    tab = await browser.new_page(viewport={"width": 1180, "height": 800})
    faults, addresses = [], []
    tab.on("pageerror", lambda error: faults.append(error.message))
    tab.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
    tab.on("request", lambda request: addresses.append(request.url.removeprefix("blob:")))
    yield tab
    planted = await tab.locator("#planted, img[src=x]").count()
    await tab.close()
    assert (faults, planted) == ([], 0)
    assert all(each.startswith("http://127.0.0.1:") for each in addresses)


@pytest.fixture
async def page(tab, http):
    await tab.goto(str(http.base_url))
    return tab


async def press(place, name):
    await place.get_by_role("button", name=name, exact=True).first.click()


async def visit(page, name):
    await page.get_by_role("link", name=name, exact=True).click()
    await expect(page).to_have_title(f"{name} · Quorum")


async def looks_right(page, name):
    """Nothing is cut off and axe finds no fault: on a phone in the dark, and on a desk in the light."""
    wide = page.viewport_size
    await page.wait_for_function("() => [...document.images].every(each => each.naturalWidth)")
    if not await page.evaluate("() => 'axe' in window"):
        await page.evaluate(Axe().axe_script)
    for size, scheme, ending in ((PHONE, "dark", "-phone"), (wide, "light", "")):
        await page.set_viewport_size(size)
        await page.emulate_media(color_scheme=scheme)
        cut_off = await page.evaluate(CUT_OFF)
        if folder := os.environ.get("SCREENSHOTS"):
            await page.screenshot(path=Path(folder, f"{name}{ending}.png"), full_page=True)
        assert cut_off == []
        rules = {"runOnly": ["color-contrast", "scrollable-region-focusable"]} if size is PHONE else {}
        assert await page.evaluate(VIOLATIONS, {"preload": False, **rules}) == []


def upload(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


async def test_a_problem_is_solved_by_keyboard_with_its_stages_plan_and_checks(models, page):
    models.script(**CART_SCRIPT | {"audit": Slow(2, CART_SCRIPT["audit"])})
    await looks_right(page, "ask")
    await page.keyboard.type(CART)
    await page.keyboard.press("Control+Enter")

    await expect(page.locator(".stages")).to_contain_text("plan")
    await expect(page.get_by_role("button", name="Stop")).to_be_visible()
    await looks_right(page, "working")
    await expect(page.get_by_role("status")).to_contain_text(re.compile(r"0.096\s*kJ\s*Confirmed"))
    await expect(page.locator(".plan .votes", has_text="3 of 3 votes")).to_have_count(3)
    assert await page.locator("math mfrac").count() and await page.get_by_label("Passed").count()
    await expect(page.locator(".history")).to_contain_text("Confirmed")
    await looks_right(page, "solve")

    await page.reload()
    async with page.expect_download() as download:
        await press(page, "Markdown")
    assert "0.096 kJ" in (await (await download.value).path()).read_text()
    page.on("dialog", lambda dialog: dialog.accept())
    await press(page, "Delete")
    await expect(page.get_by_label("Problem", exact=True)).to_be_focused()


async def test_the_working_and_the_first_answer_are_shown_and_outlive_a_reload(
    models, tab, serve, monkeypatch
):
    more, end = threading.Event(), threading.Event()
    steps = "".join(f"Step {n}: after {n} s the speed is \\(2 \\times {n}\\) m/s.\n" for n in range(1, 16))
    replies = {
        "Working": Written(["It starts from rest.\n", more, f"{steps}So v = 10 m/s.", end]),
        "Equations": Written([f"{MARKUP}\n", *["v = u + a*t, where u = 0 m/s\n"] * 3, end]),
    }
    models.script(text=lambda request: replies[request.question])
    embed(models, monkeypatch)
    solve_by_talking(monkeypatch, ["10 m/s", "12 m/s"], replies)
    await tab.goto(str((await serve()).base_url))
    await tab.get_by_label("Problem", exact=True).fill(CAR)
    await press(tab, "Solve")
    working = tab.get_by_role("group", name="Working")

    await expect(working).to_have_text("It starts from rest.")
    more.set()
    for _ in range(2):
        await expect(working).to_contain_text("It starts from rest. Step 1: after 1 s the speed is 2 × 1 m/s")
        await expect(tab.get_by_role("group", name="Equations")).to_contain_text(MARKUP)
        await expect(tab.get_by_text("repeated itself")).to_be_visible()
        await expect(tab.locator("[aria-live] .first-answer")).to_have_text(
            "First answer 10 m/s Not yet checked"
        )
        await expect(tab.locator(".stages")).to_contain_text("read the problem")
        assert await working.evaluate("box => box.scrollTop > 0 && !box.closest('[aria-live]')")
        await looks_right(tab, "writing")
        await tab.reload()

    end.set()
    await expect(tab.get_by_role("status")).to_contain_text(NO_ANSWER)
    await expect(tab.get_by_text("Not yet checked")).to_have_count(0)


async def test_markup_in_a_problem_stays_text_and_a_run_can_be_stopped(models, page):
    models.script(route=Slow(60))
    await press(page, "Solve")
    await expect(page.get_by_role("alert")).to_contain_text("empty")
    await page.get_by_label("Problem", exact=True).fill(MARKUP)
    await press(page, "Solve")

    await press(page, "Stop")

    await expect(page.get_by_role("status")).to_contain_text("Cancelled")
    await expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    await expect(page.locator(".history")).to_contain_text(MARKUP)

    await press(page, "Edit and try again")
    await expect(page.get_by_label("Problem", exact=True)).to_be_focused()
    await expect(page.get_by_label("Problem", exact=True)).to_have_value(MARKUP)
    await looks_right(page, "cancelled")
    await page.get_by_label("Problem", exact=True).fill("1,000 * 3")
    await press(page, "Solve")
    await expect(page.get_by_role("status")).to_contain_text(re.compile("3,?000.*Exact"))


async def test_the_wrong_line_is_shown(page):
    await visit(page, "Check")
    text = page.get_by_label("Statement or working")

    await text.fill("2(x + 3) = 14\n2x + 6 = 14\n2x = 20\nx = 20/2")
    await press(page, "Check")
    await expect(page.locator(".lines .bad small").first).to_have_text("3")
    await expect(page.locator(".lines > li")).to_have_count(4)
    await expect(page.locator(".lines math mfrac")).to_be_visible()
    await expect(page.locator(".lines")).to_contain_text("Likely slip: Moved a term")
    await looks_right(page, "check")

    working = "F = ma = 5 kg × 3 m/s² = 15 N\nW = F × d = 15 N × 4 m = 60 J\nP = 12 W"
    await text.fill(working)
    await page.reload()
    await expect(text).to_have_value(working)
    await press(page, "Check")
    await expect(page.locator(".notice.doubt")).to_contain_text("Not checked: line 3.")
    await looks_right(page, "check-unchecked")

    for statement, shown in (("17 × 23 = 381", "391"), (MARKUP, MARKUP), (rf"\text{{{MARKUP}}} 1 = 2", "")):
        await text.fill(statement)
        async with page.expect_response("**/typeset"):
            await press(page, "Check")
        await expect(page.get_by_role("status")).to_contain_text(shown)


async def test_a_pupil_is_pointed_to_help_and_only_the_lead_is_shown_the_flag(tab, serve, models):
    async def sign_in(user):
        await tab.get_by_label("Token").fill(TOKENS[user])
        await press(tab.get_by_role("dialog"), "Sign in")

    ann, bob = await serve(tokens=True, safeguarding_lead="ann", helpline="Childline on 0800 1111")
    await bob.post("/v1/tutor", json={"conversation_id": "table 4", "problem": "1 + 1", "message": MARKUP})
    models.script(text=screening())
    await tab.goto(f"{ann.base_url}#/tutor")
    await sign_in("bob")
    await tab.get_by_label("Problem", exact=True).fill(HINT)
    await press(tab, "Start")

    await expect(tab.locator(".tutor").last).to_contain_text("Childline on 0800 1111")
    await expect(tab.get_by_text("for ann to read")).to_be_visible()
    await expect(tab.get_by_role("link", name="Flags")).to_be_hidden()
    await looks_right(tab, "support")

    await press(tab, "Sign out")
    await sign_in("ann")
    await tab.get_by_role("link", name="Flags").click()
    await expect(tab.locator(".flag .written")).to_have_text([HINT, MARKUP])
    await looks_right(tab, "flags")
    tab.once("dialog", lambda dialog: dialog.accept())
    await press(tab, "Dismiss")
    await expect(tab.get_by_text("Nothing is flagged.")).to_be_visible()


async def test_a_token_is_asked_for_until_it_is_right(tab, serve):
    ann, _ = await serve(tokens=True)
    await ann.run("solve", problem="6 × 7")
    await tab.goto(str(ann.base_url))

    await expect(tab.get_by_role("dialog")).to_be_visible()
    await looks_right(tab, "sign-in")
    for _ in range(2):
        await tab.keyboard.press("Escape")
    await tab.get_by_label("Problem", exact=True).fill("8 × 9")
    await press(tab, "Solve")
    await press(tab, "Not now")
    await expect(tab.get_by_role("alert")).to_have_text("You need to sign in first.")
    await press(tab, "Solve")

    for token, then in (("wrong", "That token was not accepted."), (TOKENS["ann"], "6 × 7")):
        await tab.get_by_label("Token").fill(token)
        await press(tab.get_by_role("dialog"), "Sign in")
        await expect(tab.get_by_text(then)).to_be_visible()
    await expect(tab.get_by_role("status")).to_contain_text("72")
    await press(tab, "Sign out")
    await expect(tab.get_by_role("dialog")).to_be_visible()
