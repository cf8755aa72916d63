"""The class report, and a typed paper with its marks: HTML pages that load nothing and run no script."""

from quorum.core.misconceptions import catalogue
from quorum.exports.templating import render
from quorum.schemas.gradebook import Gradebook, Paper

STANDINGS = {
    "correct": "Correct",
    "partial": "Part credit",
    "wrong_form": "Wrong form",
    "incorrect": "Incorrect",
    "blank": "Blank",
    "unmarked": "Not marked",
}


def as_html(book: Gradebook) -> str:
    settled = [each for each in book.marks if each.standing != "unmarked"]
    levels = {
        level: (sum(each.standing == "correct" for each in own), len(own))
        for level in ("simple", "moderate", "complex")
        if (own := [each for each in settled if each.difficulty == level])
    }
    marks, rules = {each.id: each for each in book.marks}, catalogue()
    return render("report.html", book=book, standings=STANDINGS, levels=levels, marks=marks, rules=rules)


def marked_paper(book: Gradebook, paper: Paper) -> str:
    """For typed answers, which have no picture to draw on."""
    return render("paper.html", book=book, paper=paper, standings=STANDINGS)
