"""Arithmetic on exact fractions, which gives way to 60-digit floats only for an irrational value."""

import math
import operator
import threading
from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeAlias

from quorum.core.bounds.clock import off_the_clock
from quorum.core.bounds.errors import TooLarge, Undefined
from quorum.core.bounds.limits import MAX_BITS, MAX_DIGITS

Scalar: TypeAlias = Any
"""A Fraction, or an mpmath real or complex number. mpmath has no types to name."""

DIGITS = 60

# How much of a value each numerical method gets right, as a share of the value. They tell a method's error
# from a real difference. How near an answer must be is not decided here, but in `judging.standards`.
NOISE = Fraction(1, 10**45)
"""The rounding error of a short calculation at `DIGITS`."""
SAMPLE_ERROR = Fraction(1, 10**30)
"""The error of a whole expression at a sample point, where terms may cancel."""
CONVERGED = Fraction(1, 10**20)
"""Where a search for a root, or a quadrature, stops."""
SUBSTITUTION_ERROR = Fraction(1, 10**17)
"""What such a root may leave over in an equation that is said to hold, as a share of the largest term."""
FOUND_ERROR = Fraction(1, 10**12)
"""Two roots, or two values of an integral, that were found separately are one value within this."""
STEEP_ERROR = Fraction(1, 10**10)
"""What a root may leave over where the function is steep. A sign change that leaves more is a pole."""
VISIBLE = Fraction(1, 10**6)
"""A difference that a reader can confirm on a calculator."""

_TRUSTED_BITS = 172
_THREAD = threading.local()


def context() -> Any:
    """This thread's mpmath. Its functions change the precision as they run, so threads cannot share one."""
    if not hasattr(_THREAD, "context"):
        with off_the_clock():
            import mpmath

            _THREAD.context = mpmath.MPContext()
        _THREAD.context.dps = DIGITS
    return _THREAD.context


def inexact(value: Scalar) -> Scalar:
    if isinstance(value, Fraction):
        return context().mpf(value.numerator) / value.denominator
    return value


def is_real(value: Scalar) -> bool:
    return isinstance(value, Fraction) or not value.imag


def rational(value: Scalar) -> Fraction:
    """A real value as a fraction. Noise in the last digits goes, so that sin 30° is exactly a half."""
    if isinstance(value, Fraction):
        return value
    if not is_real(value):
        raise Undefined("The value is not a real number.")
    return Fraction(context().nstr(value.real, DIGITS - 10))


def as_float(value: Scalar) -> float:
    try:
        exact = rational(value)
        result = float(exact)
    except OverflowError:
        raise TooLarge("The value is too large for a floating-point number.") from None
    if exact and not result:
        raise TooLarge("The value is too small for a floating-point number.")
    return result


def too_large() -> TooLarge:
    return TooLarge(f"A value would have more than {MAX_DIGITS} digits.")


def checked(value: Scalar) -> Scalar:
    """Refuse what is infinite or too large, and drop an imaginary or real part that is only noise."""
    if isinstance(value, Fraction):
        if max(value.numerator.bit_length(), value.denominator.bit_length()) > MAX_BITS:
            raise too_large()
        return value
    mp = context()
    if not mp.isfinite(value):
        raise Undefined("The value is not finite.")
    if not value:
        return Fraction(0)
    if abs(mp.mag(value)) > MAX_BITS:
        raise too_large()
    if isinstance(value, mp.mpc):
        if is_noise(value.imag, value.real):
            return value.real
        if is_noise(value.real, value.imag):
            return mp.mpc(0, value.imag)
    return value


def is_noise(value: Scalar, beside: Scalar) -> bool:
    """Whether an inexact value is no more than the rounding error of `beside`."""
    return not value or (
        bool(beside) and context().mag(value) < context().mag(inexact(beside)) - _TRUSTED_BITS
    )


def _combine(operation: Callable[[Any, Any], Any], a: Scalar, b: Scalar) -> Scalar:
    if isinstance(a, Fraction) and isinstance(b, Fraction):
        return checked(operation(a, b))
    return checked(operation(inexact(a), inexact(b)))


def add(a: Scalar, b: Scalar) -> Scalar:
    total = _combine(operator.add, a, b)
    return Fraction(0) if not isinstance(total, Fraction) and is_noise(total, a) else total


def subtract(a: Scalar, b: Scalar) -> Scalar:
    return add(a, -b)


def multiply(a: Scalar, b: Scalar) -> Scalar:
    return _combine(operator.mul, a, b)


def divide(a: Scalar, b: Scalar) -> Scalar:
    if not b:
        raise Undefined("Division by zero is undefined.")
    return _combine(operator.truediv, a, b)


def power(base: Scalar, exponent: Scalar) -> Scalar:
    """The size is estimated first. An odd root of a negative number is the real one."""
    if not base:
        if not exponent:
            raise Undefined("Zero to the power of zero is undefined.")
        if not is_real(exponent) or exponent < 0:
            raise Undefined("Division by zero is undefined.")
        return Fraction(0)
    if isinstance(exponent, Fraction) and is_real(base) and base < 0 and exponent.denominator % 2:
        magnitude = power(-base, exponent)
        return -magnitude if exponent.numerator % 2 else magnitude
    if isinstance(base, Fraction) and isinstance(exponent, Fraction) and base > 0:
        bits = math.log2(max(base.numerator, base.denominator))
        if base == 1:
            return base
        if abs(exponent) <= MAX_BITS / bits and (root := _exact_root(base, exponent.denominator)):
            return checked(root**exponent.numerator)
    mp = context()
    if abs(inexact(exponent) * mp.log(inexact(base))) > MAX_BITS * math.log(2):
        raise too_large()
    return checked(mp.power(inexact(base), inexact(exponent)))


def _exact_root(value: Fraction, index: int) -> Fraction | None:
    if index == 1:
        return value
    if index > 64:
        return None
    root = Fraction(_whole_root(value.numerator, index), _whole_root(value.denominator, index))
    return root if root**index == value else None


def _whole_root(value: int, index: int) -> int:
    if index == 2:
        return math.isqrt(value)
    guess: int = 1 << -(-value.bit_length() // index)
    while (better := ((index - 1) * guess + value // guess ** (index - 1)) // index) < guess:
        guess = better
    return guess


def agree(a: Scalar, b: Scalar, tolerance: Fraction | None = None) -> bool:
    """Equality: exact for fractions, but for `NOISE` otherwise, or within a given relative tolerance."""
    if isinstance(a, Fraction) and isinstance(b, Fraction):
        return a == b or (tolerance is not None and abs(a - b) <= tolerance * max(abs(a), abs(b)))
    a, b = inexact(a), inexact(b)
    return bool(abs(a - b) <= inexact(tolerance or NOISE) * max(abs(a), abs(b)))


def leading_place(value: Fraction) -> int:
    """The power of ten of the first significant digit: 2 for 314, -1 for 0.5."""
    above, below = abs(value.numerator), value.denominator
    if not above:
        return 0
    place = math.floor(math.log10(above) - math.log10(below))
    above, below = (above, below * 10**place) if place >= 0 else (above * 10**-place, below)
    if above < below:  # The logarithms are floats, so near a power of ten they may be one out.
        return place - 1
    return place + 1 if above >= 10 * below else place


def rounded_digits(value: Fraction, places: int) -> int:
    """The size of a value in steps of 10^-places, with halves rounded up as at school."""
    above, below = abs(value.numerator), value.denominator
    above, below = (above * 10**places, below) if places >= 0 else (above, below * 10**-places)
    return int((2 * above + below) // (2 * below))


def round_to(value: Fraction, places: int) -> Fraction:
    digits = rounded_digits(value, places) * (-1 if value.numerator < 0 else 1)
    return Fraction(digits, 10**places) if places >= 0 else Fraction(digits * 10**-places)


def round_to_figures(value: Fraction, figures: int) -> Fraction:
    return round_to(value, figures - 1 - leading_place(value))
