"""Break one calculation into the steps that a teacher would ask for."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from math import isqrt

from quorum.core.exercises.vocabulary import DOING
from quorum.core.expressions.arithmetic import leading_place
from quorum.core.expressions.schoolwork import (
    SIGNS,
    is_percent,
    numeral,
    places_of,
    value_of,
    written,
)
from quorum.core.expressions.tree import Call, Node, is_call, without_units
from quorum.core.misconceptions.rule import combined
from quorum.core.tutoring.lesson import Step


def which_operation(lead: str, head: str, hint: str, rest: str = "", *, by: str = "", done: str = "") -> Step:
    """The step that offers an operation and its inverse. `by` ends its question, and `done` its finding."""
    options = ("adding", "subtracting") if head in "+-" else ("multiplying", "dividing")
    question = f"{lead}, are we {' or '.join(options)}{by}?"
    return Step(question, DOING[head], options, hint, f"we are {DOING[head]}{done}", rest)


def sum_text(a: Fraction | int, head: str, b: Fraction | int) -> str:
    return f"{numeral(a)} {SIGNS[head]} {numeral(b) if b >= 0 else f'({numeral(b)})'}"


def asked(text: str, result: str, hint: str, rest: str = "", lead: str = "") -> Step:
    """The step that asks what `text` comes to. `lead` is a clause that leads into the question."""
    question = f"{lead}, what is {text}?" if lead else f"What is {text}?"
    return Step(question, result, hint=hint, found=f"{text} = {result}", rest=rest, calculation=text)


def calculation(
    a: Fraction | int, head: str, b: Fraction | int, hint: str, rest: str = "", lead: str = ""
) -> Step:
    return asked(sum_text(a, head, b), numeral(combined(a, b, head)), hint, rest, lead)


def because(why: str, steps: Iterable[Step]) -> Iterator[Step]:
    """Give this reason to each step that has none of its own."""
    return (replace(step, why=step.why or why) for step in steps)


def steps_for(node: Node) -> Iterator[Step]:
    """For one operation on numbers that are not fractions."""
    if not isinstance(node, Call):
        return
    values = [value_of(without_units(arg)) for arg in node.args]
    known = [value for value in values if value is not None]
    if len(known) < len(values):
        return
    if node.head == "*" and sum(map(is_percent, node.args)) == 1:
        rate, amount = known if is_percent(node.args[0]) else known[::-1]
        why = f"A simple percentage of {numeral(amount)} is easy to find, and others can be built from it."
        yield from because(why, _percent(rate, amount))
    elif node.head in SIGNS and not any(map(is_percent, node.args)):
        a, b = known
        if node.head in "+-":
            if min(a, b, combined(a, b, node.head)) < 0:
                why = f"A number line shows where {written(node)} ends up, even below zero."
                yield from because(why, _number_line(a, node.head, b))
            else:
                why = f"Doing {written(node)} a part at a time is easier, and gives the same result."
                yield from because(why, _in_parts(a, node.head, b))
        else:
            why = f"The sign and the size of {written(node)} can be worked out separately."
            yield from because(why, _sign(a, b))
            sized = (_product if node.head == "*" else _quotient)(abs(a), abs(b))
            if min(a, b) >= 0:
                why = f"An easier fact gets us part of the way to {written(node)}, and we can build on it."
            yield from because(why, sized if min(a, b) >= 0 else _size(a, node.head, b))
    elif node.head == "^":
        yield from because(f"{written(node)} is short for repeated multiplying.", _power(*known))
    elif node.head == "sqrt" and known[0] > 4 and isqrt(int(known[0])) ** 2 == known[0]:
        near = isqrt(int(known[0])) - 1
        rest = f"Which number multiplied by itself makes {known[0]}?"
        step = calculation(near, "*", near, "Count up in equal groups.", rest, "To get near it")
        yield replace(step, why=f"A square root undoes squaring, so we look for a square that is {known[0]}.")
    elif is_call(node, "mean"):
        added, count = numeral(sum(known, Fraction(0))), len(known)
        hint, rest = "Keep a running total.", f"What is {added} shared equally between {count}?"
        why = "The mean is what each would have if the total were shared out equally."
        yield Step("What do the numbers add up to?", added, (), hint, f"the total is {added}", rest, why=why)


def _number_line(a: Fraction, head: str, b: Fraction) -> Iterator[Step]:
    move = b if head == "+" else -b
    way, start, size = "right" if move > 0 else "left", numeral(a), numeral(abs(move))
    doing = f"{'add' if head == '+' else 'subtract'} {numeral(b)}"
    yield Step(
        f"Starting at {start} on a number line, do we move left or right to {doing}?",
        way,
        ("left", "right"),
        "Numbers grow towards the right, and a negative turns the move around."
        if b < 0
        else "Numbers grow towards the right, and shrink towards the left.",
        f"we move {size} to the {way} from {start}",
        f"If you start at {start} and move {size} to the {way}, where do you land?",
    )
    if min(a, a + move) < 0 < max(a, a + move):
        gap = numeral(abs(a))
        yield Step(
            f"How far is it from {start} to 0?",
            gap,
            hint="Count the jumps along the line, not the marks.",
            found=f"it takes {gap} to reach 0",
            rest=f"With {gap} of the {size} used up at 0, where does the rest of the move take you?",
        )


def _leading(value: Fraction) -> Fraction:
    """The value of the first digit: 40 for 42."""
    unit = Fraction(10) ** leading_place(value)
    return value // unit * unit


def _in_parts(a: Fraction, head: str, b: Fraction) -> Iterator[Step]:
    if head == "+" and b > a:
        a, b = b, a
    hint = f"Start at {numeral(a)} and count {'on' if head == '+' else 'back'}."
    while b:
        unit = Fraction(10) ** leading_place(b)
        to_round = (-a if head == "+" else a) % (10 * unit)
        part, is_round = _leading(b), _leading(b) == b
        if is_round:  # go to the next round number, or else half way
            part = to_round if 0 < to_round < b else b // (2 * unit) * unit if b > 3 * unit else Fraction(0)
        if not part:
            return
        reached = combined(a, part, head)
        lead = f"Splitting {numeral(b)} into {numeral(part)} and {numeral(b - part)}"
        yield calculation(a, head, part, hint, f"What is {sum_text(reached, head, b - part)}?", lead)
        a, b = reached, b - part
        hint = "Change only the place that you are working on, and regroup if needed."
        if is_round or _leading(b) == b:
            return


def _sign(a: Fraction, b: Fraction) -> Iterator[Step]:
    if min(a, b) < 0 and 0 not in (a, b):
        sign = "positive" if a * b > 0 else "negative"
        hint = "Matching signs give a positive, and different signs give a negative."
        question = "Will the result be positive or negative?"
        yield Step(question, sign, ("positive", "negative"), hint, f"the result will be {sign}")


def _size(a: Fraction, head: str, b: Fraction) -> Iterator[Step]:
    rest = f"With its sign, what is {sum_text(a, head, b)}?"
    yield calculation(abs(a), head, abs(b), "Treat both as positive for now.", rest, "Leaving out the signs")


def _product(a: Fraction, b: Fraction) -> Iterator[Step]:
    first, second = places_of(a), places_of(b)
    if first is None or second is None or 0 in (a, b):
        return
    if places := first + second:
        x, y = a * 10**first, b * 10**second
        rest = f"To put the point back, what is {sum_text(x * y, '/', 10**places)}?"
        step = calculation(x, "*", y, "Multiply them as whole numbers.", rest, "Ignoring the decimal point")
        bigger = f"{sum_text(x, '*', y)} is {10**places} times as big as {sum_text(a, '*', b)}"
        why = f"Without the point, {bigger}, so we divide by {10**places} afterwards."
        yield replace(step, why=why)
        return
    big, small = max(a, b), min(a, b)
    if big <= 10:
        yield from _times_table(a, b)
    elif (front := _leading(big)) == big:
        scale, lead = 10 ** leading_place(big), f"Leaving out the zeros of {big}"
        rest = f"What is {sum_text(big / scale * small, '*', scale)}?"
        yield calculation(big / scale, "*", small, "Use your times tables.", rest, lead)
    else:
        lead, other = f"Splitting {big} into {front} and {big - front}", big - front
        yield calculation(front, "*", small, "Multiply without the end zeros, then put them back.", lead=lead)
        rest = f"What is {sum_text(front * small, '+', other * small)}?"
        yield calculation(other, "*", small, "Count up in equal groups.", rest, "For the other part")


def _times_table(a: Fraction, b: Fraction) -> Iterator[Step]:
    size, groups = max(a, b), min(a, b)
    if groups == 2:
        hint, found = "The other number in the problem counts the groups.", f"there are 2 groups of {size}"
        yield Step(f"How many groups of {size} are there?", "2", (), hint, found, f"What is {size} + {size}?")
    elif groups > 2:
        rest = f"Adding another group, what is {sum_text(size * (groups - 1), '+', size)}?"
        a, b = (a - 1, b) if a == groups else (a, b - 1)
        yield calculation(a, "*", b, f"Count up in {size}s.", rest, "Leaving out a group for now")


def _quotient(a: Fraction, b: Fraction) -> Iterator[Step]:
    if 0 in (a, b):
        return
    if places := places_of(b):
        rest = f"What is {sum_text(a * 10**places, '/', b * 10**places)}?"
        lead = f"Scaling both numbers up so that {numeral(b)} becomes whole"
        yield calculation(a, "*", 10**places, "Every digit moves up in place value.", rest, lead)
    elif a % b and 1 < a / b < 20 and a.denominator == 1:
        yield from _whole_groups(a, b)
    elif (count := a // b) > 2:
        part = _leading(Fraction(count))
        part = part if part != a / b else Fraction(count // 2)
        reached, size = numeral(part * b), numeral(b)
        rest = f"Counting on in {size}s from {reached} to {numeral(a)}, how many groups is that in all?"
        lead = f"Trying {part} groups of {size} first"
        yield calculation(part, "*", b, f"Count up in {size}s.", rest, lead)
    elif a < b and a.denominator == 1:
        rest = f"What do you get if you share {numeral(a * 10)} tenths between {numeral(b)}?"
        tenths, hint = numeral(a * 10), "Each whole is made of ten tenths."
        yield Step(f"How many tenths make {numeral(a)}?", tenths, (), hint, f"we have {tenths} tenths", rest)


def _percent(rate: Fraction, amount: Fraction) -> Iterator[Step]:
    if rate % 10 == 5 and rate % 25 and rate > 0:
        yield from _tens_and_five(rate, amount)
        return
    unit = 50 if rate % 50 == 0 else next((each for each in (10, 25) if rate % each == 0), 1)
    text, part = f"{unit}% of {numeral(amount)}", amount * unit / 100
    hint = f"To find {unit}%, divide by {100 // unit}."
    if rate == unit:
        rest = f"What is {sum_text(amount, '/', 100 // unit)}?"
        times, found = str(100 // unit), f"we divide by {100 // unit}"
        question = f"How many lots of {unit}% make 100%?"
        yield Step(question, times, (), "100% is the whole amount.", found, rest)
        return
    rest = f"For {numeral(rate)}%, what is {sum_text(part, '*', rate / unit)}?"
    yield asked(text, numeral(part), hint, rest)


def _tens_and_five(rate: Fraction, amount: Fraction) -> Iterator[Step]:
    tens, whole = rate - 5, numeral(amount)
    half = "" if tens else f"For 5%, what is half of {numeral(amount / 10)}?"
    yield asked(f"10% of {whole}", numeral(amount / 10), "To find 10%, divide by 10.", half)
    if tens > 10:
        yield asked(f"{tens}% of {whole}", numeral(amount * tens / 100), "Use several lots of 10%.")
    if not tens:
        return
    rest = f"For {rate}%, what is {sum_text(amount * tens / 100, '+', amount / 20)}?"
    yield asked(f"5% of {whole}", numeral(amount / 20), "It is half of 10%.", rest)


def percent_change(amount: Fraction, head: str, rate: Fraction) -> Iterator[Step]:
    """Find the percentage, and then add it on or take it off."""
    text, part = f"{numeral(rate)}% of {numeral(amount)}", amount * rate / 100
    why = f"{numeral(amount)} goes {'up' if head == '+' else 'down'} by {text}, so we need that first."
    smaller = list(_percent(rate, amount))
    hint = f"Ask yourself: {smaller[-1].rest[0].lower()}{smaller[-1].rest[1:]}"
    doing = "Adding that on" if head == "+" else "Taking that off"
    change = asked(text, numeral(part), hint, f"{doing}, what is {sum_text(amount, head, part)}?")
    yield from because(why, (*(replace(each, rest="") for each in smaller if each.calculation), change))


def _whole_groups(a: Fraction, b: Fraction) -> Iterator[Step]:
    """For a division that leaves something over."""
    count, total, size = a // b, numeral(a), numeral(b)
    question, hint = f"How many whole groups of {size} fit into {total}?", f"Count up in {size}s."
    why = f"Taking out whole groups of {size} leaves only a little of {total} to think about."
    yield Step(question, str(count), (), hint, f"{count} × {size} = {numeral(count * b)}", why=why)
    rest = f"Sharing that out too, what is {count} + ({sum_text(a % b, '/', b)})?"
    hint, lead = f"Count on from {numeral(count * b)}.", "To see what is left over"
    yield replace(calculation(a, "-", count * b, hint, rest, lead), why=why)


def _power(base: Fraction, exponent: Fraction) -> Iterator[Step]:
    if exponent.denominator != 1 or not 2 <= exponent <= 8:
        return
    shown = numeral(base) if base >= 0 else f"({numeral(base)})"
    yield Step(
        f"How many copies of {numeral(base)} are multiplied together?",
        str(exponent),
        hint="The small raised number counts the copies.",
        found=f"there are {exponent} copies of {numeral(base)}",
        rest=f"What is {' × '.join([shown] * int(exponent))}?",
    )
    if exponent > 2:
        rest = f"What is {' × '.join([numeral(base**2), *[shown] * int(exponent - 2)])}?"
        yield calculation(base, "*", base, "Count up in equal groups.", rest, "Taking just the first pair")
