"""A class marked against its printed sheet. The handwriting is a font; benchmarks.sheets has real pens."""

import io
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from benchmarks.pens import photographed
from quorum import Decision, InputError, Quorum
from quorum.cli import run
from tests.support.classes import outcomes
from tests.support.llm import Calls
from tests.support.pictures import data_url, saved
from tests.support.service import Http, serving

SUMS = ("47 + 38", "6 × 7", "90 - 15", "144 ÷ 12")
OTHERS = ("21 + 59", "8 × 3", "64 - 27", "350 ÷ 70")
RIGHT = ("85", "42", "75", "12")


def page(answers=(), name="", problems=SUMS, shift=0, extra=None):
    font, hand = (ImageFont.truetype(*each) for each in (("DejaVuSans.ttf", 26), ("DejaVuSerif.ttf", 36)))
    draw = ImageDraw.Draw(image := Image.new("RGB", (900, 760), "white"))
    draw.text((50, 50), "Weekly number quiz", "black", font)
    draw.text((440, 50), "Name:", "black", font)
    draw.text((550 + shift, 36), name, "navy", hand)
    for row, problem in enumerate(problems):
        draw.text((50, 180 + 130 * row), f"{row + 1})  Work out {problem} =", "black", font)
        draw.rectangle((430, 160 + 130 * row, 640, 230 + 130 * row), outline="black", width=2)
    for row, answer in enumerate(answers):
        draw.text((450 + shift, 172 + 130 * row + shift // 3), answer, "navy", hand)
    if extra:
        extra(draw, hand)
    return image


def photo(*arguments, seed=0, **options):
    return photographed(page(*arguments, **options), np.random.default_rng(seed))


@cache
def blank(problems=SUMS):
    return saved(page(problems=problems))


async def test_a_photo_is_read_against_the_blank_and_its_regions_can_be_redrawn():
    ann = photo(("85", "48", "", "12"), "Ann Lee", seed=3)
    async with Quorum() as quorum:
        book = await quorum.grade([ann], blank=blank())
        assert (book.papers[0].student, outcomes(book)) == (
            "Ann Lee",
            [["correct", "incorrect", "blank", "correct"]],
        )
        await quorum.resume(book.run_id, Decision(action="override", marks=["1:2"], points=0.5))
        name, first, second, _, fourth = (await quorum.runs.sheet(book.run_id)).regions
        drawn = {"number": "Q9", "box": first.box, "problem": "80 + 5"}
        regions = [name, second.model_copy(update={"number": "7"}), fourth, drawn]

        redrawn = await quorum.resume(book.run_id, Decision(action="redraw", regions=regions))
        next_class = await quorum.grade([ann], blank=blank())
        undone = await quorum.resume(book.run_id, Decision(action="undo"))
        with pytest.raises(InputError, match="two regions numbered 1"):
            await quorum.resume(
                book.run_id, Decision(action="redraw", regions=[first, drawn | {"number": "1"}])
            )

    assert {each.number: each.points_awarded for each in redrawn.marks} == {"4": 1, "7": 0.5, "9": 1}
    assert {each.number: each.points_awarded for each in next_class.marks} == {"4": 1, "7": 0, "9": 1}
    assert [each.points_awarded for each in undone.marks] == [1, 0.5, 0, 1]


async def test_pages_may_come_in_any_order_and_one_that_is_missing_or_foreign_is_reported():
    page().save("blank.pdf", save_all=True, append_images=[page(problems=OTHERS)], resolution=200)
    second = ("80", "24", "37", "6")
    files = [
        photo(second, "Ann Lee", OTHERS, seed=1),
        saved(page(second, "Tom Fox", OTHERS)),
        saved(page(RIGHT, "Ann Lee")),
        saved(page(RIGHT, "Mei Liu", ("13 + 66", "9 × 9", "52 - 48", "810 ÷ 90"))),
    ]
    async with Quorum() as quorum:
        book = await quorum.grade(
            files, blank="blank.pdf", key="1) 85\n2) 42\n3) 75\n4) 12\n1) 80\n2) 24\n3) 37\n4) 5"
        )

    page_two = ["correct"] * 3 + ["incorrect"]
    assert outcomes(book) == [["correct"] * 4 + page_two, ["review"] * 4 + page_two]
    assert any("Missing page" in each for each in book.warnings)
    assert [each.id for each in book.queries] == ["unread-4"]


async def test_stray_and_crossed_out_ink_is_never_cut_off():
    def untidy(draw, hand):
        draw.text((615, 172), "851", "navy", hand)  # across the side of its box
        draw.line((444, 325, 504, 320), "navy", 3)
        draw.text((540, 302), "42", "navy", hand)
        draw.text((720, 432), "75", "navy", hand)
        draw.line((444, 585, 504, 580), "navy", 3)

    async with Quorum() as quorum:
        book = await quorum.grade([saved(page(("", "48", "", "12"), extra=untidy))], blank=blank())

    assert [each.student_answer for each in book.marks] == ["851", "42", "75", ""]
    assert outcomes(book)[0][1:] == ["correct", "review", "review"]


async def test_with_no_blank_an_answer_that_all_give_does_not_become_print():
    answers = [RIGHT, ("85", "48", "75", "12"), ("85", "42", "75", "")]
    files = [photo(each, f"Ann {'ABC'[at]}", shift=13 * at, seed=at + 3) for at, each in enumerate(answers)]

    async with Quorum() as quorum:
        book = await quorum.grade(files)
        sheet = await quorum.runs.sheet(book.run_id)

    assert [tuple(mark.student_answer for mark in paper.questions) for paper in book.papers] == answers
    assert (sheet.source, len(sheet.regions), book.review) == ("stack", 5, [])

    name, *asked = sheet.regions
    misread = [name, *asked[:3], asked[3].model_copy(update={"problem": "144 + 12"})]
    async with Quorum() as quorum:
        book = await quorum.resume(book.run_id, Decision(action="redraw", regions=misread))

    assert [each.id for each in book.review] == ["1:4", "2:4"]


async def test_choices_are_ringed_or_ticked():
    font = ImageFont.truetype("DejaVuSans.ttf", 26)
    draw = ImageDraw.Draw(image := Image.new("RGB", (900, 760), "white"))
    for row, problem in enumerate(SUMS):
        draw.text((50, 60 + 170 * row), f"{row + 1})  What is {problem}?", "black", font)
        for at, value in enumerate(("12", RIGHT[row % 3], "95")):
            draw.text((100 + 220 * at, 120 + 170 * row), f"{'ABC'[at]})  {value}", "black", font)
    unfilled = saved(image)
    draw.ellipse((305, 110, 360, 162), outline="navy", width=3)
    draw.line((80, 305, 92, 322, 120, 282), "navy", 3)
    for left in (85, 305):
        draw.ellipse((left, 450, left + 55, 502), outline="navy", width=3)

    async with Quorum() as quorum:
        book = await quorum.grade([saved(image)], blank=unfilled)

    assert outcomes(book) == [["correct", "incorrect", "review", "blank"]]


async def test_a_hosted_reader_gets_only_the_pupils_answers(models):
    rows = [{"row": at, "answer": text, "legibility": 1} for at, text in enumerate(("85", "42"), 1)]
    models.script(look=Calls([("submit_answers", {"answers": rows})]))

    async with Quorum() as quorum:
        book = await quorum.grade([saved(page(("85", "48"), "Ann Lee"))], blank=blank(), send_pages=True)

    width, height = Image.open(io.BytesIO(models.asked("look")[0].images[0])).size
    assert width < 260 and height < 240
    assert (
        outcomes(book) == [["correct", "review", "blank", "blank"]] and book.marks[0].reader == "vision model"
    )


async def test_the_service_keeps_a_sheet_for_the_next_class():
    files = [data_url(saved(page(RIGHT, "Ann Lee")))]
    async with serving() as url, Http(url) as http, Quorum(url=url) as quorum:
        first = await http.run("grade", files=files, blank=[data_url(blank())])
        second = await quorum.grade(files, sheet=first["run_id"])
        await quorum.runs.delete(first["run_id"])
        (size,) = (await quorum.runs.sheet(second.run_id)).pages
        picture = Image.open(io.BytesIO(await quorum.runs.sheet_picture(second.run_id)))
        listed = (await http.get("/v1/sheets")).json()

    assert outcomes(second) == [["correct"] * 4] and picture.size == (size.width, size.height)
    assert [(each["run_id"], each["questions"]) for each in listed] == [(second.run_id, 4)]


def test_a_blank_that_is_no_picture_is_refused(capsys):
    Path("page.png").write_bytes(blank())
    Path("blank.png").write_text("words")

    assert run(["grade", "page.png", "--blank", "blank.png"]) != 0
    assert "The blank sheet blank.png cannot be used" in capsys.readouterr().err
