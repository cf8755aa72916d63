"""Layouts after the sheets that teachers hand out. They are kept for the report: do not tune on them.

Each draws its page with `benchmarks.worksheets`, and yields every question's problem, key and given answer.
`ask(at)` makes the page's chance that of the question, and `answering(key)` gives what the pupil writes.
"""

from fractions import Fraction

from benchmarks.questions import algebra, arithmetic, decimal


def exam(page, ask, answering):
    """A bold rule between questions, with a line at the right and the marks that each is worth."""
    size = page.size
    page.printed(70, 165, "Answer all the questions. You must not use a calculator.")
    for at in range(8):
        y = 250 + 180 * at
        problem, key = arithmetic(ask(at))
        page.printed(70, y, str(at + 1))
        page.printed(140, y, f"Calculate {problem}")
        end = page.printed(720, y + 80, "Answer ")
        page.rule(end, 1060, y + 86)
        page.printed(1090, y + 80, "[1]")
        page.rule(60, 1180, y + 125, (150, 150, 150))
        page.answered(end + 0.8 * size, y + 78, given := answering(key))
        yield problem, key, given


def drill(page, ask, answering):
    """Three close columns of facts, numbered downwards, with a score at the foot."""
    for at in range(18):
        chance, x, y = ask(at), 60 + 390 * (at // 6), 260 + 105 * (at % 6)
        a, b = chance.randint(2, 12), chance.randint(2, 12)
        problem, key = chance.choice([(f"{a} × {b}", a * b), (f"{a * b} ÷ {a}", b), (f"{a} - {b}", a - b)])
        end = page.printed(x, y, f"{at + 1}.  {problem} = ")
        page.rule(end, end + 105, y + 5)
        page.written(end + 14, y - 2, given := answering(str(key)))
        yield problem, str(key), given
    page.printed(900, 960, "Score: ____ / 18")


def starter(page, ask, answering):
    """Two tables side by side, each with a shaded row of headings."""
    page.printed(70, 170, "Starter: ten quick questions")
    for at in range(-1, 11):
        half, row = divmod(at + 1, 6)
        left, top = 50 + 585 * half, 220 + 110 * row
        for edges in ((0, 70), (70, 350), (350, 555)):
            cell = (left + edges[0], top, left + edges[1], top + 110)
            page.draw.rectangle(cell, fill=None if row else (220, 220, 220), outline="black", width=2)
        if not row:
            page.printed(left + 90, top + 65, "Question")
            page.printed(left + 370, top + 65, "Answer")
            continue
        problem, key = arithmetic(ask(at))
        page.printed(left + 18, top + 65, str(5 * half + row))
        page.printed(left + 90, top + 65, problem)
        page.written(left + 380, top + 75, given := answering(key))
        yield problem, key, given


def homework(page, ask, answering):
    """Sections under headings: sums on lines, a missing first number in a box, and conversions."""
    size = page.size
    for at in range(12):
        section, place = divmod(at, 4)
        chance, x, y = ask(at), 70 + 580 * (place % 2), 290 + 430 * section + 140 * (place // 2)
        if not place:
            heading = ("Work these out.", "Fill in the missing number.", "Convert these measures.")[section]
            page.printed(60, y - 90, f"Section {'ABC'[section]}: {heading}")
        x = page.printed(x, y, f"{at + 1})  ")
        if section == 0:
            problem, key = arithmetic(chance)
            x = page.printed(x, y, f"{problem} = ")
            page.rule(x, x + 7 * size, y + 6)
        elif section == 1:
            a, key = chance.randint(3, 40), str(chance.randint(2, 60))
            problem = f"□ + {a} = {a + int(key)}"
            page.draw.rectangle((x, y - 1.6 * size, x + 4 * size, y + 0.7 * size), outline="black", width=2)
            page.printed(x + 4.3 * size, y, problem[2:])
        else:
            count, (big, small) = chance.randint(11, 95), chance.choice([("kg", "g"), ("km", "m")])
            shown = f"{decimal(Fraction(count, 10))} {big} = "
            problem, key = f"{shown}□ {small}", str(100 * count)
            x = page.printed(x, y, shown)
            page.rule(x, x + 6.5 * size, y + 6)
            page.printed(x + 6.8 * size, y, small)
        page.written(x + 16, y, given := answering(key))
        yield problem, key, given


def working(page, ask, answering):
    """Space for working under each question, and a box at the right for the answer alone."""
    size = page.size
    page.printed(70, 165, "Show your working, and write each answer in its box.")
    for at in range(7):
        y = 255 + 205 * at
        problem, key, lines = algebra(ask(at))
        page.printed(70, y, f"Q{at + 1}.  {problem}")
        page.draw.rectangle((830, y + 40, 1150, y + 130), outline="black", width=3)
        given = answering(key)
        for line in lines if given else ():
            page.written(170, y + 3 * size, line)
        page.answered(860, y + 102, given)
        yield problem, key, given


HANDOUTS = {each.__name__: each for each in (exam, drill, starter, homework, working)}
