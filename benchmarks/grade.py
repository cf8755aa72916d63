"""Mark single pages offline, and report wrong marks, the review rate and the time apart.

    python -m benchmarks.grade shared DATA
    python -m benchmarks.grade real DATA
    python -m benchmarks.grade rendered --print FONT... --hand FONT... [--pages 36] [--seed 1000]
    python -m benchmarks.grade memory --pages 300

Each page is marked alone and with no key, so no other copy helps to read it.
benchmarks.sheets marks whole classes.
"""

import argparse
import asyncio
import json
import resource
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.worksheets import LAYOUTS, worksheet
from quorum import Quorum
from quorum.core.marking.answers import judge
from quorum.core.marking.posing import core_answer
from quorum.core.marking.rubric import Rubric
from quorum.core.working import check_solution


def rows_of(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def true_outcome(item):
    """The mark of the true transcription, so that any difference is the reader's."""
    if "outcome" in item or not item["student_answer"]:
        return item.get("outcome", "blank")
    problem = item["problem"].rstrip(" =")
    return (key := core_answer(problem)) and judge(Rubric(problem, key), item["student_answer"]).outcome


async def measure(quorum, title, pages, verbose):
    total = reviewed = wrong = 0
    seconds = []
    for name, data, items in pages:
        started = time.perf_counter()
        book = await quorum.grade([data], use_model=False)
        seconds.append(time.perf_counter() - started)
        marks = {mark.number: mark for mark in book.marks}
        for item in items:
            mark = marks.pop(str(item["n"]), None)
            waits = bool(mark.needs_review if mark else not book.marks)  # a question lost in silence is wrong
            bad = not waits and (not mark or mark.outcome != true_outcome(item))
            total, reviewed, wrong = total + 1, reviewed + waits, wrong + bad
            if bad or (waits and verbose):
                seen = mark and (mark.problem, mark.student_answer, *mark.review_reasons)
                print(
                    "  WRONG" if bad else "  review",
                    name,
                    item["n"],
                    item["problem"],
                    item["student_answer"],
                    seen,
                )
        for mark in marks.values():
            total, reviewed, wrong = total + 1, reviewed + mark.needs_review, wrong + (not mark.needs_review)
            print("  extra", name, mark.number, mark.problem, mark.needs_review)
    print(
        f"{title}: {len(seconds)} pages, {total} answers; {wrong} wrong of {total - reviewed} marked; "
        f"{reviewed / total:.1%} to review; median {statistics.median(seconds):.1f} s a page"
    )


async def shared(quorum, arguments):
    folder = arguments.data / "grade"
    pages = [
        (row["file"], (folder / row["file"]).read_bytes(), row["items"])
        for row in rows_of(folder / "pages.jsonl")
    ]
    await measure(quorum, "rendered by others", pages, arguments.verbose)
    rows = rows_of(folder / "first_wrong_step.jsonl")
    found = [
        (check_solution("\n".join(" ".join(step.split()) for step in row["steps"])).first_false, row)
        for row in rows
    ]
    gaps = [finding.line - 1 - row["first_wrong_step"] for finding, row in found if finding]
    print(
        f"first wrong line, of {len(rows)} solutions: the labelled one in {gaps.count(0)}, "
        f"a later one in {sum(gap > 0 for gap in gaps)}, an earlier one in {sum(gap < 0 for gap in gaps)}"
    )


async def real(quorum, arguments):
    """The samples of real handwriting, each alone. Their questions rest on diagrams, so each gets its key."""
    folder, settled, waiting, unread = arguments.data / "grade", 0, 0, 0
    for row in rows_of(folder / "handwriting.jsonl"):
        book = await quorum.grade(folder / row["file"], use_model=False)
        if book.marks and row["correct_answer"]:
            key = zip((mark.number for mark in book.marks), row["correct_answer"].split("; "), strict=False)
            book = await quorum.resume(book.run_id, key=dict(key))
        unread, waiting = unread + (not book.marks), waiting + len(book.review)
        settled += len(book.marks) - len(book.review)
        read = [(mark.student_answer, mark.standing) for mark in book.marks]
        print(f"  {row['file']}: written {row['student_answer']}; read {read}", *book.pages[0].notes)
    print(f"{settled} marked, {waiting} to review, {unread} pages to be marked by hand")


async def rendered(quorum, arguments):
    def pages():
        for at in range(arguments.pages):
            face, hand = (fonts[at % len(fonts)] for fonts in (arguments.print, arguments.hand))
            data, truth = worksheet(
                arguments.seed + at, face, hand, layout=LAYOUTS[at % len(LAYOUTS)], most=12
            )
            yield f"{arguments.seed + at} {truth['layout']} {Path(hand or '').stem}", data, truth["items"]

    await measure(quorum, "rendered here", pages(), arguments.verbose)


async def memory(quorum, arguments):
    with tempfile.TemporaryDirectory() as folder:
        for pupil in range(arguments.pages):
            data, _ = worksheet(
                1, arguments.print[0], layout="lines", condition="clean", name="", pupil=pupil, most=4
            )
            Path(folder, f"{pupil}.jpg").write_bytes(data)
        book = await quorum.grade(folder, pages_per_paper=1)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{len(book.papers)} papers, {len(book.marks)} marks, {book.seconds:.0f} s, peak {peak:.0f} MB")


async def main(arguments):
    with tempfile.TemporaryDirectory() as home:
        async with Quorum(home=home) as quorum:
            await {"shared": shared, "real": real, "rendered": rendered, "memory": memory}[arguments.what](
                quorum, arguments
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=["shared", "real", "rendered", "memory"])
    parser.add_argument("data", type=Path, nargs="?")
    parser.add_argument("--print", nargs="+", default=["DejaVuSans.ttf"], help="font files for the questions")
    parser.add_argument("--hand", nargs="+", default=[None], help="font files for the answers")
    parser.add_argument("--pages", type=int, default=36)
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--verbose", action="store_true", help="list what went to review")
    asyncio.run(main(parser.parse_args()))
