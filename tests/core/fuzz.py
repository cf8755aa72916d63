"""Coverage-guided fuzzing of everything that takes text. It needs atheris, and pytest does not collect it.

python tests/core/fuzz.py -max_total_time=180
"""

import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["quorum"]):
    from quorum.core.algebra.formula import read_equation, read_formula
    from quorum.core.bounds.errors import CoreError
    from quorum.core.exact import answer_exactly
    from quorum.core.exact.explanation import explain
    from quorum.core.expressions.quantity import read_quantity
    from quorum.core.judging.check import check
    from quorum.core.judging.compare import compare
    from quorum.core.judging.options import Options
    from quorum.core.prose.mentions import find_quantities
    from quorum.core.text.readable import readable
    from quorum.core.units import DIMENSIONLESS, read_unit
    from quorum.core.working import check_solution, check_text

# A byte picks a piece of notation, so that most inputs get past the lexer.
PIECES = [
    *"0123456789 0123 .,;:+-*/^=<>()[]{}|!%$_'xyeimsC\n+-*/^=()°²½√π±≈≠≤∞∪∈…∫٣",
    *[
        r"\frac",
        r"\sqrt",
        r"\text{",
        r"\boxed{",
        r"\sum_{k=1}^",
        r"\lim_{x\to",
        r"\{",
        r"\}",
        r"\overline{",
        r"\\",
        r"&",
        r"\binom",
        r"\left(",
        r"\right)",
    ],
    *[
        "sin ",
        "ln",
        "log_",
        "abs(",
        "d/dx ",
        " dx",
        " km",
        " °C",
        " ft ",
        "/s",
        " R",
        " and ",
        " or ",
        " of ",
    ],
    *[
        "two ",
        "half ",
        "hundred ",
        "point ",
        " apples",
        "The answer is ",
        "not ",
        "solve ",
        " in ",
        " = ",
        ", ",
    ],
    *[
        r"\begin{pmatrix}",
        r"\end{pmatrix}",
        "f(",
        "gcd(",
        "min(",
        "mod ",
        "1e300",
        "0.5",
        "(1,2)",
        "x^2",
        "x = ",
    ],
    *[
        "floor(",
        "round(",
        "asin(",
        "det",
        " per ",
        " cents",
        " Hz",
        " rpm",
        "simplify ",
        "gamma(",
        "tan",
        "[[1,2],[3,4]]",
    ],
]
# A byte also picks a question to put the text in, and words to put between the lines of a page.
QUESTIONS = (
    "Solve {}|Solve {} for 0 < x < 360|Simplify {}|Expand {}|Factor {}|Differentiate {}|Round {} to 3 s.f."
    "|Integrate {} from 0 to 1|Convert {} to hours and minutes|Share £{} in the ratio 2:3|Find the mean of {}"
    "|Find the slope of y = {}|Find the inverse of f(x) = {}|Find the 10th term of {}, ...|Evaluate {}"
)
LINKS = "|= |so |Let |Check: |Answer: |(b) |Q2) |KE = |m = 200 g\nF = m|Divide both sides by 2: |f(x) = "
OPTIONS = [
    Options(),
    Options(),
    Options(tolerance=0.01),
    Options(figures=2, locale="de"),
    Options(form="expanded", require_units=True),
    Options(form="simplest_fraction", positive=True, computed=True),
]


def pick(choices: str, at: int) -> str:
    each = choices.split("|")
    return each[at % len(each)]


def run(data: bytes) -> None:
    first, _, second = (
        "".join(PIECES[byte % len(PIECES)] for byte in part) for part in data.partition(b"\xff")
    )
    options = OPTIONS[len(data) % len(OPTIONS)]
    compare(first, second or first, options=options)
    check(f"{first} = {second}" if second else first, options=options)
    question, link = (pick(choices, sum(data)) for choices in (QUESTIONS, LINKS))
    question = question.format(first)
    check_solution(f"{first}\n{second}")
    check_text(f"{question}\n{link}{second}", options=options)
    with suppress(CoreError):
        if answer := answer_exactly(question):
            explain(answer, question)
    find_quantities(first)
    readable(first)
    for reader in (read_unit, read_quantity, answer_exactly):
        with suppress(CoreError):
            reader(first)
    with suppress(CoreError):
        read_formula(first).evaluate({"x": read_quantity("2 m"), "y": read_quantity("-0.5")})
    with suppress(CoreError):
        read_equation(f"{first} = {second}").solve("x", {}, DIMENSIONLESS)


if __name__ == "__main__":
    atheris.Setup(sys.argv, run)
    atheris.Fuzz()
