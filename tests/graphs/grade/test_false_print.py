"""With no blank, a stroke that every pupil writes in one place looks like print."""

from quorum import Quorum
from tests.graphs.grade.test_sheets import page
from tests.support.classes import outcomes
from tests.support.pictures import saved


async def test_an_answer_beside_a_stroke_that_all_wrote_goes_to_review():
    def paper(at):
        def write(draw, hand):
            draw.rectangle((444, 323, 462, 326), "black")
            draw.text((472 + 4 * at, 298 + 5 * at), ("42", "36", "17")[at], "black", hand)

        return saved(page(("85", "", "75", "12"), f"Ann {'ABC'[at]}", shift=13 * at, extra=write))

    async with Quorum() as quorum:
        book = await quorum.grade([paper(at) for at in range(3)], key="1) 85\n2) 42\n3) 75\n4) 12")

    assert outcomes(book) == [["correct", "review", "correct", "correct"]] * 3
    assert "taken for print" in " ".join(book.marks[1].review_reasons)
