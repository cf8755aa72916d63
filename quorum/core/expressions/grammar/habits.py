"""Notation that some writers mean in another way, each with the spelling that says so plainly."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Habit:
    """`meant` replaces `pattern`. `taken` and `other` say the usual reading and this one in words."""

    pattern: re.Pattern[str]
    meant: str
    taken: str
    other: str
    is_even: bool = False
    """Whether this reading is as likely as the usual one."""

    def respelled(self, text: str) -> str:
        return self.pattern.sub(self.meant, text)


RECURRING = Habit(
    re.compile(r"(\d[.,]\d+)\((\d+)\)(?! ?[(^²³])"),  # 4.9(2)² and 0.5(4)(3) are products.
    r"\1\\overline{\2}",
    "a number in brackets multiplies",
    "the digits in brackets repeat",
    is_even=True,
)
HABITS = (
    Habit(
        re.compile(r"(?<![\d.])(\d{1,2})e([-+]\d)(?![\d.])"),
        r"\1e \2",
        "e marks a power of ten",
        "e is the constant",
    ),
    Habit(
        re.compile(r"(?<![\w)\]])\[(-?\d*\.\d+|-?\d+/\d+|π)\]"),
        r"⌊\1⌋",
        "square brackets only group",
        "square brackets round down",
    ),
    RECURRING,
    Habit(
        re.compile(r"(ln|log(?:_\w+|_\{\w+\})?) ?((?:\([^()]*\)){2,})"),
        r"\1(\2)",
        "a logarithm takes only the first bracket",
        "the logarithm takes the whole product",
    ),
    Habit(
        re.compile(r"(ln|log(?:_\w+|_\{\w+\})?) ?(\([^()]+[-+][^()]+\) ?\^ ?(?:\{[^{}]*\}|\d+|\w))"),
        r"\1(\2)",
        "the power is of the logarithm",
        "the power is inside the logarithm",
        is_even=True,
    ),
    Habit(re.compile(r"(?<=[\d)]) : (?=[\d(])"), " ÷ ", "a colon makes a ratio", "a colon divides"),
    Habit(re.compile(r"(?<=\d)x(?= ?[(\\π]| pi)"), "*x*", "x is a times sign", "x is a variable"),
    Habit(re.compile(r"(?<=[\w}] )x(?= x\b)"), "*x*", "x is a times sign", "x is a variable"),
    Habit(re.compile(r"(?<=\d )x(?= \()"), "*", "x is a variable", "x is a times sign"),
)
