"""Sheets on squared paper, and sheets whose numbers are white on black or cannot be read."""

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFont

from quorum import Quorum
from quorum.core.marking.boxes import Box
from quorum.core.marking.layout import Fragment
from quorum.core.marking.places import places_in
from quorum.tools.pages.sheets.blank import regions_on
from tests.graphs.grade.test_sheets import page
from tests.support.classes import outcomes
from tests.support.pictures import saved


def on_squares(image, tone=160, side=30):
    pixels = np.full((image.height, image.width), 255, np.uint8)
    for offset in (5, 6):
        pixels[offset::side] = pixels[:, offset::side] = tone
    return ImageChops.darker(image, Image.fromarray(pixels).convert("RGB"))


async def test_on_squared_paper_a_right_answer_is_settled_and_a_lost_mark_waits():
    paper = saved(on_squares(page(("85", "48", "", "12"), "Ann Lee")))

    async with Quorum() as quorum:
        book = await quorum.grade([paper], blank=saved(on_squares(page())))

    assert outcomes(book) == [["correct", "review", "blank", "correct"]]


async def test_a_page_whose_writing_all_touches_the_squares_is_not_left_out_as_blank():
    async with Quorum() as quorum:
        book = await quorum.grade([saved(on_squares(page(("85",)), tone=0, side=14))])

    assert "mark it by hand" in book.queries[0].text


@pytest.mark.parametrize("shape", ["ellipse", "rectangle"])
def test_numbers_may_be_white_on_black(shape):
    font = ImageFont.truetype("DejaVuSans.ttf", 28)
    draw = ImageDraw.Draw(image := Image.new("L", (1200, 1400), 255))
    for row, problem in enumerate(("Simplify 6/8", "48 + 27 =", "Find 15% of 80")):
        y = 150 + 140 * row
        getattr(draw, shape)((56, y - 24, 104, y + 24), 0)
        draw.text((80, y), str(row + 8), 255, font, anchor="mm")
        draw.text((120, y), problem, 0, font, anchor="lm")

    assert [each.number for each in regions_on(np.array(image), 1)] == ["8", "9", "10"]


@pytest.mark.parametrize(
    ("margin", "numbers"),
    [
        (["1)", "29", "3)"], ["1", "2", "3"]),
        (["1)", "&", "3)"], ["1?", "2?", "3"]),
        (["&", "&", "&"], ["?1", "?2", "?3"]),
    ],
)
def test_no_question_is_lost_with_its_number(margin, numbers):
    fragments = []
    for top, text in zip((100, 300, 500), margin, strict=True):
        role = "label" if text.endswith(")") else "text"
        fragments.append(Fragment(role, Box(50, top, 80, top + 20), text.strip(")")))
        fragments.append(Fragment("text", Box(110, top, 300, top + 20), "Simplify 6/8"))

    places = places_in(fragments, [], Box(0, 0, 900, 900), 20)

    assert [each.asked.number for each in places] == numbers
