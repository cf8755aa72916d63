import pytest

from tests.support.replies import CAR, CAR_SCRIPT, gives, known, plan, step
from tests.web.test_page import browser

__all__ = ["browser"]

pytestmark = pytest.mark.xdist_group("browser")

ESCAPE = "A probe is 6571 km from the centre of a planet of mass 5.972e24 kg. Find its escape speed."
CLIPPED = """[...document.querySelectorAll("html, html *:not(math *, svg *)")]
    .filter((each) => each.clientWidth && each.scrollWidth > each.clientWidth + 2).length"""


async def test_the_saved_page_fits_a_phone(models, client, browser):
    knowns = [known("r", "6571", "km"), known("M", "5.972e24", "kg")]
    knowns.append(known("G", "6.6743e-11", "N*m^2/kg^2", "constant"))
    steps = [step("v_esc", "sqrt(2*G*M/r)", "km/s")]
    models.script(**CAR_SCRIPT | {"plan": plan(knowns, steps), "program": gives(11.0144, "km/s")})
    saved = await client.runs.export((await client.solve(ESCAPE)).run_id, "html")
    page = await browser.new_page(viewport={"width": 390, "height": 800})

    await page.set_content(saved)

    assert await page.evaluate(CLIPPED) == 0
    assert "5.972×10²⁴ kg" in await page.locator("ol li").last.inner_text()
    assert await page.get_by_role("img", name="Graph of").count() == 1


async def test_the_service_draws_a_plot_or_says_why_not(models, http):
    models.script(**CAR_SCRIPT)
    car, total = [(await http.run("solve", problem=each))["run_id"] for each in (CAR, "What is 2 + 2?")]

    drawn = await http.get(f"/v1/runs/{car}/plot", params={"vary": "a", "format": "png"})
    shown = (await http.get(f"/page/runs/{car}")).json()

    assert drawn.content.startswith(b"\x89PNG") and drawn.headers["content-type"] == "image/png"
    assert (
        shown["plot"]["alt"].startswith("Graph of v (m/s) against time") and "a" in shown["shown"]["varied"]
    )
    assert "nothing to plot" in (await http.get(f"/v1/runs/{total}/plot")).json()["error"]
