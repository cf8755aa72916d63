import asyncio
import io
import os
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from benchmarks.worksheets import LAYOUTS
from quorum import InputError, Quorum
from quorum.nodes.grade import read_page
from quorum.tools.pages.readers.worksheet import page
from tests.support.classes import outcomes, sheet, transcribed
from tests.support.llm import KEY, Calls, Http, Raw, Slow
from tests.support.pictures import data_url, saved


async def graded(*files, **options):
    async with Quorum() as quorum:
        return await quorum.grade(files, **options)


def true(truth):
    return [each["outcome"] for each in truth["items"]]


@pytest.mark.parametrize(
    ("layout", "condition"), list(zip(LAYOUTS, ["copier", "photo", "skewed", "turned"] * 3, strict=False))
)
async def test_each_layout_is_marked_offline(layout, condition):
    data, truth = sheet(7, layout=layout, condition=condition)

    book = await graded(data)

    (found,) = outcomes(book)
    assert all(ours in (theirs, "review") for ours, theirs in zip(found, true(truth), strict=True))
    assert found.count("review") <= 1 and book.papers[0].student == "Ann Lee"


async def test_a_scribble_is_neither_blank_nor_wrong():
    data, _ = sheet()
    left, top, right, bottom = (await graded(data)).marks[0].answer_box
    image, chance = Image.open(io.BytesIO(data)), np.random.default_rng(0)
    points = chance.uniform((left, top), (right - 0.04, bottom - 0.004), (40, 2)) * image.size
    ImageDraw.Draw(image).line(points.ravel().tolist(), (20, 30, 120), 3)

    mark = (await graded(saved(image))).marks[0]

    assert (mark.outcome, mark.needs_review, mark.points_awarded) == ("unreadable", True, None)


async def test_progress_never_runs_backwards_when_pages_finish_out_of_order(monkeypatch):
    async def first_is_slow(task, session):
        await asyncio.sleep(0.3 if task.page.number == 1 else 0)
        return task.page.model_copy(update={"error": "It is blank."})

    monkeypatch.setattr(read_page, "_read", first_is_slow)
    pages, events = [saved(Image.new("RGB", (300, 400 + at), "white")) for at in range(3)], []

    await graded(*pages, on_progress=events.append)

    fractions = [each.fraction for each in events if each.message == "Reading the pages"]
    assert len(fractions) > 1 and fractions == sorted(fractions)


async def test_a_copier_pdf_with_a_bad_file_beside_it(monkeypatch):
    pages = [sheet(name=name, pupil=at) for at, name in enumerate(["Ann Lee", "Tom Baker"])]
    first, second = (Image.open(io.BytesIO(data)) for data, _ in pages)
    Path("scans").mkdir()
    first.save(
        "scans/class.pdf",
        save_all=True,
        append_images=[Image.new("RGB", first.size, "white"), second],
        resolution=150,
    )
    Path("scans/torn.jpg").write_bytes(pages[0][0][:900])
    Path("scans/._class.pdf").write_bytes(b"resource fork")

    async with Quorum() as quorum:
        book = await quorum.grade("scans", roster=["Lee, Ann", "Baker, Tom", "Chen, Mei"])
        monkeypatch.setattr(read_page, "_read", None)
        again = await quorum.resume(book.run_id, key=[each["key"] for each in pages[0][1]["items"]])
        archive = zipfile.ZipFile(io.BytesIO(await quorum.runs.export(book.run_id, "pages")))

    assert outcomes(book) == outcomes(again) == [true(truth) for _, truth in pages]
    assert [each.partition(".")[0] for each in book.warnings] == [
        "Page not marked: class",
        "Page not marked: torn",
        "Missing paper: there is none from Chen, Mei",
    ]
    assert (book.status, archive.namelist()) == ("unconfirmed", ["001 Lee Ann.jpg", "003 Baker Tom.jpg"])
    red, green, _ = np.asarray(Image.open(archive.open("001 Lee Ann.jpg")), int).T
    assert (green - red > 60).sum() > 100  # the ticks


async def test_nothing_is_stored_when_no_file_can_be_opened():
    async with Quorum() as quorum:
        with pytest.raises(InputError, match=r"a\.jpg: That is not a PNG"):
            await quorum.grade([("a.jpg", b"words")])

        assert await quorum.runs.list() == []


async def test_a_batch_resumes_without_reading_a_page_twice(monkeypatch):
    reads, real, stuck = [], read_page._read, asyncio.Event()

    async def read(task, session):
        reads.append(task.page.number)
        if reads.count(2) == 1 == task.page.number - 1:
            await asyncio.Future()
        found = await real(task, session)
        stuck.set()
        return found

    monkeypatch.setattr(read_page, "_read", read)
    async with Quorum() as quorum:
        work = asyncio.create_task(quorum.grade([sheet(name=name)[0] for name in ("Ann Lee", "Tom Baker")]))
        await stuck.wait()
        await asyncio.sleep(0.3)
        work.cancel()
        await asyncio.wait([work])
        (stopped,) = await quorum.runs.list()

        book = await quorum.resume(stopped.run_id)

    assert (stopped.status, stopped.resumable, sorted(reads), len(book.papers)) == (
        "failed",
        True,
        [1, 2, 2],
        2,
    )


async def test_the_graph_runs_alone_and_reads_no_path():
    from quorum.graphs.grade import graph

    data, truth = sheet()

    assert outcomes((await graph.ainvoke({"files": [data_url(data)]}))["gradebook"]) == [true(truth)]
    with pytest.raises(InputError, match="reads no path"):
        await graph.ainvoke({"files": ["/etc/passwd"]})


async def test_a_model_sees_only_the_answers_of_a_page_with_no_sheet(either, monkeypatch):
    if "OPENAI_API_KEY" not in os.environ:
        monkeypatch.setenv("QUORUM_VISION_MODEL", "google:gemini-3.8-flash")
    data, truth = sheet()
    either.script(
        look=[Calls([("crop_quadrant", {"image": "image_1", "quadrant": "top_right"})]), transcribed(truth)]
    )

    book = await graded(("Ann.png", data), key=["98765"], roster=["Ann Lee"], send_pages=True)

    first, second = either.asked("look")
    width, height = Image.open(io.BytesIO(first.images[0])).size
    assert width < 400 and height < 450  # four answers, and no more of the page
    assert "98765" not in second.text and "Ann" not in second.text and len(second.images) == 2
    assert (book.papers[0].student, book.marks[1].reader, book.usage.model_calls) == (
        "Ann Lee",
        "vision model",
        2,
    )


async def test_a_model_that_mends_an_answer_is_caught_and_one_that_misses_or_doubts_is_not_needed(models):
    data, truth = sheet(3)
    assert all(each["student_answer"] for each in truth["items"])
    models.script(look=transcribed(truth, q1={"answer": "123456"}, q2={"answer": ""}, q3={"legibility": 0.6}))

    book = await graded(data, send_pages=True)

    assert outcomes(book) == [["review", *true(truth)[1:]]]
    assert "disagree" in book.review[0].review_reasons[0]


async def test_other_copies_correct_a_misread_question(monkeypatch):
    monkeypatch.setattr("quorum.nodes.grade.find_sheet._FEWEST_PHOTOS", 4)  # so that each is read alone
    digits, real = ["1", "", ""], page.questions_in

    def misread_once(*arguments):
        first, *others = real(*arguments)
        return [replace(first, problem=first.problem + digits.pop()), *others]

    monkeypatch.setattr(page, "questions_in", misread_once)
    pages = [sheet(name=name) for name in ("Ann Lee", "Tom Fox", "Mei Liu")]

    book = await graded(*(data for data, _ in pages))

    assert outcomes(book) == [true(truth) for _, truth in pages]
    assert len({paper.questions[0].problem for paper in book.papers}) == 1


@pytest.mark.parametrize(
    ("reply", "timeout", "cause"),
    [
        (Http(500), 120, "answered 500"),
        (Slow(5), 1, "more than 1 s"),
        (Http(401), 120, "refused the API key"),
    ],
)
async def test_a_failed_service_falls_back_to_ocr(models, reply, timeout, cause):
    data, truth = sheet()
    models.script(look=reply)

    book = await graded(data, timeout=timeout, send_pages=True)

    assert outcomes(book) == [true(truth)] and book.marks[0].reader == "ocr"
    assert cause in book.warnings[0]


async def test_mathpix_reads_the_crops(server, monkeypatch):
    for name, value in {"APP_ID": "quorum-app", "APP_KEY": KEY, "API_URL": server.url}.items():
        monkeypatch.setenv(f"MATHPIX_{name}", value)
    corners = [[110, 25], [200, 25], [200, 55], [110, 55]]
    line = {"type": "text", "text": r"\( 1 \frac{1}{2} \)", "cnt": corners, "confidence": 0.99}
    server.script(mathpix=Raw({"text": "…", "line_data": [line | {"is_handwritten": True}]}))

    first = (await graded(sheet(3)[0], send_pages=True)).marks[0]

    assert (first.student_answer, first.reader, first.needs_review) == ("1 1/2", "mathpix", True)
    assert server.asked("mathpix")[0].body["metadata"] == {"improve_mathpix": False}


async def test_a_point_that_touches_its_number_takes_none_of_the_question():
    font = ImageFont.truetype("DejaVuSans.ttf", 32)
    draw = ImageDraw.Draw(image := Image.new("RGB", (1240, 900), "white"))
    for row, factor in enumerate((10, 12, 7)):
        y = 200 + 160 * row
        draw.text((100, y), f"Q{row + 2}", "black", font, anchor="ls")
        draw.text((136, y), f".  {factor} ×", "black", font, anchor="ls")
        draw.line((262, y + 6, 360, y + 6), "black", 2)
        draw.text((280, y), "4", (25, 35, 130), font, anchor="ls")
        draw.text((372, y), f"= {4 * factor}", "black", font, anchor="ls")

    assert outcomes(await graded(saved(image))) == [["correct"] * 3]
