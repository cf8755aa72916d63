"""Steps for how whole numbers go into each other: primes, common multiples and remainders."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import isqrt, lcm

from quorum.core.tutoring.lesson import Step
from quorum.core.tutoring.number_steps import calculation
from quorum.core.tutoring.worked import listed

_LARGEST = 10**6
_MOST_LISTED = 6
"""Multiples of the biggest number, before primes are the shorter way."""
_TRY_PRIMES = "Try the primes in turn, starting with the smallest."


def _primes(size: int) -> list[int]:
    least = next((each for each in range(2, isqrt(size) + 1) if size % each == 0), None)
    return [least, *_primes(size // least)] if least else [size]


def prime_ladder(size: int, key: str) -> Iterator[Step]:
    """Divide by one prime after another. The step that reaches `key` has the last split."""
    primes, left = _primes(size) if size < _LARGEST else [size], size
    why = f"We split {size} until every piece is prime, and the small primes are the easiest to find."
    for at, prime in enumerate(primes[: max(len(primes) - 2, 1)] if primes[1:] else ()):
        question = f"What is the smallest prime number that goes into {left}?"
        yield Step(question, str(prime), (), _TRY_PRIMES, f"{prime} goes into {left}", why=why)
        so_far = " × ".join(map(str, [*primes[: at + 1], left // prime]))
        rest = f"Carrying on from {size} = {so_far}, what is {size} as a product of primes?"
        if primes[2:]:
            yield replace(calculation(left, "/", prime, f"Share {left} into {prime}s.", rest), why=why)
        left //= prime
    if primes[1:]:
        product = " × ".join(map(str, primes))
        question = f"What is {size} as a product of primes?"
        found = f"{size} = {product}"
        yield Step(question, key, (), _TRY_PRIMES, found, kind="transform", why=why, line=product)


def by_multiples(sizes: Sequence[int]) -> Iterator[Step]:
    """For a lowest common multiple. They count up in the biggest number, unless its double is the answer."""
    count = lcm(*sizes) // max(sizes)
    if not 1 < count <= _MOST_LISTED:
        return
    size = max(sizes) if count > 2 else min(sizes)
    others = [str(each) for each in sizes if each != size]
    goes = "go" if others[1:] else "goes"
    rest = f"Counting up in {size}s, which is the first number that {listed(others)} {goes} into as well?"
    step = calculation(size, "+", size, f"Double {size}.", rest, f"To list the multiples of {size}")
    yield replace(step, why=f"A common multiple is in the times tables of {listed(map(str, sizes))}.")


def in_chunks(total: int, size: int) -> Iterator[Step]:
    """For a division with a remainder: take away hundreds of groups, then tens, and leave the ones."""
    digits, left, groups = str(total // size), total, 0
    why = f"Taking away many groups of {size} at once leaves less of {total} to share."
    parts = [int(digit) * 10**place for place, digit in enumerate(digits[::-1]) if place and digit != "0"]
    if not parts and total // size > 2:
        parts = [max(2, total // size // 2)]
    for part in parts[::-1]:
        lead, groups = f"Trying {part} {'more ' if groups else ''}groups of {size}", groups + part
        yield replace(calculation(part, "*", size, "Use your times tables.", lead=lead), why=why)
        rest = f"With {groups} groups so far and {left - part * size} left, what is the whole answer?"
        hint, lead = f"Count on from {part * size}.", "To see what is left"
        yield replace(calculation(left, "-", part * size, hint, rest, lead), why=why)
        left -= part * size
