"""Neither a pupil's ink nor a line of the key is left out in silence."""

import numpy as np
import pytest

from quorum import Quorum
from quorum.tools.pages.sheets.align import Print, laid_over
from quorum.tools.pages.sheets.blank import regions_on
from quorum.tools.pages.sheets.copies import read_copy
from tests.graphs.grade.test_sheets import page
from tests.support.lists import read_key


def test_ink_left_out_among_the_digits_is_doubted():
    def struck(draw, hand):
        draw.text((478, 172), "48", "navy", hand)
        draw.line((476, 195, 526, 190), "navy", 3)

    blank = np.array(page())
    filled = page(("1     0", "42", "75"), extra=struck)
    printed = Print(blank)

    laid = laid_over(np.array(filled), printed, np.eye(3))
    found = read_copy(laid, printed, regions_on(blank, 1), from_stack=False).answers[0][1]

    assert any("left out" in each for each in found.doubts)


@pytest.mark.parametrize(
    ("table", "answers"),
    [
        ("Name,Q1,Q2\nANSWERS,12,3/4\nAnn Lee,12,0.75\nTom Day,13,3/4\n", ["12", "3/4"]),
        ("Name,3 + 4,1/2 + 1/4\nAnn Lee,7,3/4\nTom Day,7,2/6\n", ["7", "3/4"]),
        (
            "Name,Response 1,Right answer 1,Response 2,Right answer 2\nAnn Lee,5,5,-8,-8\nTom Day,6,6,9,-8\n",
            ["", "-8"],
        ),
    ],
)
async def test_the_exported_key_is_whole_and_marks_the_same(table, answers):
    files = [("class.csv", table.encode())]
    async with Quorum() as quorum:
        book = await quorum.grade(files, use_model=False)
        key = await quorum.runs.export(book.run_id, "key")
        again = await quorum.grade(files, key=("key.csv", key.encode()), use_model=False)

        assert await quorum.runs.export(again.run_id, "key") == key
    assert [each.answer for each in read_key(key.encode(), "key.csv")] == answers
    assert [each.standing for each in again.marks] == [each.standing for each in book.marks]
    assert not again.queries


def test_a_blot_among_the_digits_is_doubted():
    blank = np.array(page())
    filled = page(("1     0", "42", "75"), extra=lambda draw, _: draw.ellipse((480, 179, 520, 206), "navy"))
    printed = Print(blank)

    laid = laid_over(np.array(filled), printed, np.eye(3))
    answers = read_copy(laid, printed, regions_on(blank, 1), from_stack=False).answers

    assert [bool(found.doubts) for _, found in answers] == [True, False, False, False]
