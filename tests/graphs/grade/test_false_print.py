"""With no blank, a stroke that every pupil writes in one place looks like print."""

from quorum import Quorum
from tests.graphs.grade.test_sheets import page
from tests.support.classes import outcomes
from tests.support.pictures import saved


async def graded_with(stroke):
    def paper(at):
        def write(draw, hand):
            draw.rectangle(stroke, "black")
            draw.text((472 + 4 * at, 298 + 5 * at), ("42", "36", "17")[at], "black", hand)

        sums = ("47 + 38", "6 - 48", "90 - 15", "144 ÷ 12")
        return saved(page(("85", "", "75", "12"), f"Ann {'ABC'[at]}", sums, shift=13 * at, extra=write))

    async with Quorum() as quorum:
        return await quorum.grade([paper(at) for at in range(3)], key="1) 85\n2) -42\n3) 75\n4) 12")


async def test_an_answer_beside_a_stroke_that_all_wrote_goes_to_review():
    book = await graded_with((456, 310, 459, 336))

    assert outcomes(book) == [["correct", "review", "correct", "correct"]] * 3
    assert "taken for print" in " ".join(book.marks[1].review_reasons)


async def test_a_minus_that_all_wrote_is_read():
    book = await graded_with((448, 323, 466, 326))

    assert [paper.questions[1].student_answer for paper in book.papers] == ["-42", "-36", "-17"]
    assert outcomes(book)[0] == ["correct"] * 4
