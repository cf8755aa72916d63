"""Classes to mark: tables of typed answers, rendered pages, and what a hosted reader would say of one."""

import csv
import io

from PIL import ImageFont

from benchmarks.worksheets import worksheet
from tests.support.llm import Calls
from tests.support.needs import absent


def table(*rows, name="answers.csv"):
    csv.writer(text := io.StringIO()).writerows(rows)
    return name, text.getvalue().encode()


def sheet(seed=1, name="Ann Lee", layout="lines", condition="clean", most=4, **more):
    try:
        font = ImageFont.truetype("DejaVuSans.ttf").path  # Pillow's own has no × or ÷
    except OSError:
        absent("The font DejaVu Sans")
    return worksheet(seed, font, layout=layout, condition=condition, name=name, most=most, **more)


def transcribed(truth, **changes):
    """Of the crops of its answers. `changes` are by question, as in q2={"answer": "7"}."""
    written = [each for each in truth["items"] if each["student_answer"]]
    rows = [
        {"row": row, "answer": each["student_answer"], "legibility": 1} | changes.get(f"q{each['n']}", {})
        for row, each in enumerate(written, 1)
    ]
    return Calls([("submit_answers", {"answers": rows})])


def outcomes(book):
    return [
        ["review" if each.needs_review else each.outcome for each in paper.questions] for paper in book.papers
    ]
