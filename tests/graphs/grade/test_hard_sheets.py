"""Faint signs, bent paper, furniture on a blank, and photos that are no pupil's."""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from quorum import Decision, Quorum
from quorum.tools.pages.sheets.align import Print, laid_over
from quorum.tools.pages.sheets.blank import regions_on
from quorum.tools.pages.sheets.copies import read_copy
from tests.graphs.grade.test_sheets import RIGHT, page
from tests.support.pictures import saved


def test_a_faint_minus_is_read():
    blank = np.array(page())
    filled = page(("  77",), extra=lambda draw, _: draw.line((448, 195, 466, 195), (215,) * 3, 2))
    printed = Print(blank)

    laid = laid_over(np.array(filled), printed, np.eye(3))

    assert read_copy(laid, printed, regions_on(blank, 1), from_stack=False).answers[0][1].answer == "-77"


def test_ruling_far_from_any_text_is_followed_round_a_bend():
    draw = ImageDraw.Draw(image := Image.new("L", (1200, 1000), 255))
    for row in range(8):
        draw.text((80, 100 + 100 * row), f"{row + 1}. Work out {17 * row + 23} + {row + 5}", 0, font_size=30)
        draw.line((500, 140 + 100 * row, 1120, 140 + 100 * row), 0, 2)
    blank = np.array(image)
    ys, xs = np.mgrid[:1000, :1200].astype(np.float32)
    bent = cv2.remap(blank, xs, ys + 6 * np.sin(xs / 200), cv2.INTER_LINEAR, borderValue=255)

    darkness = laid_over(bent, Print(blank), np.eye(3)).darkness

    assert (darkness[:, 500:][blank[:, 500:] < 100] > 0.3).mean() > 0.95


def test_margins_boxes_for_marks_and_lines_before_numbers_are_no_part_of_a_question():
    font = ImageFont.truetype("DejaVuSans.ttf", 28)
    draw = ImageDraw.Draw(image := Image.new("L", (1200, 700), 255))
    draw.text((60, 60), "1.  Work out 15 + 27", 0, font)
    draw.rectangle((600, 50, 900, 130), outline=0, width=2)
    draw.rectangle((1020, 70, 1080, 130), outline=0, width=2)
    draw.text((1000, 150), "1 mark", 0, font)
    draw.text((60, 280), "2.  Work out 64 - 19", 0, font)
    draw.rectangle((600, 270, 900, 350), outline=0, width=2)
    draw.text((60, 500), "________  3.  What is 12 + 9?", 0, font)
    draw.text((800, 620), "Score: ______ / 3", 0, font)

    regions = regions_on(np.array(image), 1)

    assert [(each.number, each.problem.replace(" ", "")) for each in regions] == [
        ("1", "Workout15+27"),
        ("2", "Workout64-19"),
        ("3", "Whatis12+9?"),
    ]
    assert regions[0].box[2] < 0.8 and regions[2].box[2] < 0.2


async def test_a_nameless_photo_that_is_unlike_the_stack_is_asked_about():
    draw = ImageDraw.Draw(letter := Image.new("L", (900, 500), 255))
    draw.text((60, 100), "7. What is 14 + 5 pounds for the trip?", 0, font_size=32)
    papers = [saved(page(RIGHT, f"Ann {'ABC'[at]}", shift=13 * at)) for at in range(3)]

    async with Quorum() as quorum:
        book = await quorum.grade([*papers, saved(letter)], use_model=False)
        assert "foreign-4" in [each.id for each in book.queries]
        assert all(each.needs_review for each in book.marks if each.page == 4)
        book = await quorum.resume(book.run_id, Decision(action="choose", query="foreign-4", text="no"))

    assert [paper.pages for paper in book.papers] == [[1], [2], [3]]
