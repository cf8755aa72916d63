"""Break one calculation with fractions into the steps that a teacher would ask for."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import gcd, lcm

from quorum.core.expressions.schoolwork import SIGNS, numeral, written
from quorum.core.expressions.tree import Call
from quorum.core.misconceptions.rule import combined
from quorum.core.tutoring.lesson import Step
from quorum.core.tutoring.number_steps import because, calculation, sum_text


def fraction_steps(node: Call, a: int, b: int, c: int, d: int) -> Iterator[Step]:
    """For an operation on a/b and c/d."""
    first, second = _over(a, b), _over(c, d)
    second, sign = second if c >= 0 else f"({second})", SIGNS[node.head]
    for arg, top, bottom in ((node.args[0], a, b), (node.args[1], c, d)):
        if " " in (mixed := written(arg)):
            yield Step(
                f"If you rewrite {mixed} as a single fraction with {bottom} on the bottom, what goes on top?",
                str(top),
                hint="Multiply the whole number by the bottom, then add the top.",
                found=f"{mixed} = {top}/{bottom}",
                why=f"{mixed} is easier to calculate with when its wholes are cut into pieces too.",
            )
    if node.head == "/" and c:
        flipped = str(Fraction(d, c))
        hint = "Swap its top and bottom." if d > 1 else f"Write it as {c}/1, then swap the top and bottom."
        question = f"To divide we multiply by the reciprocal, so what is {second} turned upside down?"
        times = flipped if c > 0 else f"({flipped})"
        found, rest = f"we multiply by {flipped}", f"What is {first} × {times}?"
        why = f"Dividing by {second} undoes multiplying by it, and so does multiplying by its reciprocal."
        yield Step(question, flipped, (), hint, found, rest, why=why)
        top, bottom = Fraction(d, c).as_integer_ratio()
        yield from _product(a, b, top, bottom) if min(b, bottom) > 1 else ()
    elif node.head == "*":
        yield from _product(a, b, c, d)
    elif b == d:
        rest = f"What fraction is {numeral(combined(a, c, node.head))} of those pieces when {b} make a whole?"
        hint = "The pieces are the same size, so count them."
        why = f"{first} and {second} have pieces of the same size, so only the number of pieces changes."
        yield replace(calculation(a, node.head, c, hint, rest, "Using just the tops"), why=why)
    else:
        why = f"{first} and {second} have pieces of different sizes, and we can only count pieces that match."
        yield from because(why, _common_bottom(a, b, c, d, sign))


def _over(top: int, bottom: int) -> str:
    return f"{top}/{bottom}" if bottom > 1 else str(top)


def _product(a: int, b: int, c: int, d: int) -> Iterator[Step]:
    top, bottom, whole = (a, b, c) if d == 1 else (c, d, a)
    if min(b, d) == 1 and whole % bottom == 0 and top > 1:
        rest = f"For {top}/{bottom}, what is {sum_text(whole // bottom, '*', top)}?"
        step = calculation(whole, "/", bottom, f"Count up in {bottom}s.", rest, f"To find 1/{bottom} of it")
        yield replace(step, why=f"{top}/{bottom} is {top} lots of 1/{bottom}, which is easier to find.")
        return
    rest = f"What fraction has {a * c} on top and {b * d} underneath, simplified if it can be?"
    hint = "Use just the numbers above the lines, and count a whole number as a top."
    tops = calculation(a, "*", c, hint, rest if min(b, d) == 1 else "", "Multiplying the tops")
    yield replace(tops, why=f"We want {_over(a, b)} of {_over(c, d)}, and the tops count the pieces we take.")
    if min(b, d) > 1:
        hint = "Use just the numbers below the lines."
        bottoms = calculation(b, "*", d, hint, rest, "Multiplying the bottoms")
        yield replace(bottoms, why="Each piece is cut up again, and the bottoms say how many make a whole.")


def _common_bottom(a: int, b: int, c: int, d: int, sign: str) -> Iterator[Step]:
    bottom = lcm(b, d)
    if min(b, d) > 1:
        yield Step(
            f"To make the bottoms match, what is the smallest number that both {b} and {d} go into?",
            str(bottom),
            hint=f"Count up in {max(b, d)}s until you reach a number that {min(b, d)} goes into.",
            found=f"the common denominator is {bottom}",
        )
    changed = [(top, old) for top, old in ((a, b), (c, d)) if old != bottom]
    for index, (top, old) in enumerate(changed, 1):
        before, new = _over(top, old), top * bottom // old
        rest = f"What is {a * bottom // b}/{bottom} {sign} {c * bottom // d}/{bottom}?"
        yield Step(
            f"If you rewrite {before} with {bottom} on the bottom, what goes on top?",
            str(new),
            hint="Think what the bottom has been multiplied by, and do the same to the top.",
            found=f"{before} = {new}/{bottom}",
            rest=rest if index == len(changed) else "",
            why=f"Cutting {before} into smaller pieces keeps its size, and makes the bottoms match.",
        )


def as_mixed_number(top: int, bottom: int) -> Iterator[Step]:
    wholes = top // bottom
    why = f"Every {bottom} of the pieces in {top}/{bottom} make a whole."
    question, hint = f"How many whole groups of {bottom} fit into {top}?", f"Count up in {bottom}s."
    rest = f"With the pieces that are left over, what is {top}/{bottom} as a mixed number?"
    yield Step(question, str(wholes), (), hint, f"{wholes} × {bottom} = {wholes * bottom}", rest, why=why)


def lowest_terms(top: int, bottom: int) -> Iterator[Step]:
    if (shared := gcd(top, bottom)) > 1:
        why = f"Dividing the top and the bottom of {top}/{bottom} by the same number keeps its size."
        yield Step(
            f"What is the biggest number that goes into both {abs(top)} and {bottom}?",
            str(shared),
            hint="List the factors of each number, and look for the biggest in both lists.",
            found=f"both divide by {shared}",
            rest=f"What fraction do you get when you divide the top and the bottom by {shared}?",
            why=why,
        )
        step = calculation(top, "/", shared, f"Count up in {shared}s.", lead="Starting with the top")
        yield replace(step, why=why)
