"""The exact tier's steps on the Solve page and in its exports."""

import pytest
from playwright.async_api import expect

from tests.web.test_page import CUT_OFF, PHONE, browser, looks_right, page, press, tab, visit

__all__ = ["browser", "page", "tab"]

pytestmark = pytest.mark.xdist_group("browser")


async def test_each_step_has_its_reason_and_is_typeset(page):
    await page.get_by_role("textbox").first.fill("Solve 3x^2 + 12x + 7 = 0")
    await page.keyboard.press("Control+Enter")

    steps = page.locator(".worked li")
    await expect(steps.nth(2)).to_contain_text("Work out the discriminant")
    assert await steps.count() == await page.locator(".worked li:has(math)").count()
    await looks_right(page, "steps")
    async with page.expect_download() as download:
        await press(page, "Markdown")
    assert r"Simplify the root: $x = {\frac{" in (await (await download.value).path()).read_text("utf-8")


async def test_a_long_sum_and_a_long_number_wrap_on_a_phone(page):
    await page.set_viewport_size(PHONE)

    for problem, wrapped in (("Expand (2x + 3y - 1)^3", ".broken math"), ("What is 100!?", ".piece")):
        await visit(page, "Solve")
        await page.get_by_label("Problem", exact=True).fill(problem)
        await press(page, "Solve")
        await expect(page.locator(f".worked {wrapped}").first).to_be_visible()
        assert await page.evaluate(CUT_OFF) == []
    await expect(page.locator(".answer-text math")).to_have_count(0)
