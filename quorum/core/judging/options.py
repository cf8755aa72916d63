"""What a caller may set when checking or comparing."""

import math
import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from types import UnionType
from typing import Literal, get_args

from quorum.core.expressions.grammar import Dialect, measures_named

Form = Literal["simplest_fraction", "decimal", "mixed_number", "factored", "expanded"]

_DECIMAL_COMMA = (
    "af bg ca cs da de el es et fi fr hr hu id is it lt lv nb nl nn no pl pt ro ru sk sl sr sv tr uk vi"
)
_DECIMAL_POINT = "en ar bn he hi ja ko ms ta th tl zh de-ch es-mx es-us"
_LONE_LETTER = r"(?<![A-Za-z\\'°])(?<!\d )([A-Za-z])(?![A-Za-z'])"
_BEFORE_A_SIGN = rf"{_LONE_LETTER}(?:\^\d|[²³])?(?= ?[+=)] ?| [-−] |[-−]\d)"
_AFTER_A_SIGN_OR_VERB = rf"(?:[+=(] ?| [-−] |\b(?:for|[Ff]ind|[Ll]et|terms of) )\d*{_LONE_LETTER}"
_IN_ALGEBRA = re.compile(f"{_BEFORE_A_SIGN}|{_AFTER_A_SIGN_OR_VERB}")
_RATE = re.compile(r"(?<=\d) ?(?:[kcm]?m|ft|mi|rad|kg|[NJWV])/[smh](?![A-Za-z])")
"""The s of "(9.8 m/s^2)" stands before a bracket, and is still no variable."""
_IN_TERMS_OF = re.compile(r"terms of ((?:\$?[A-Za-z]\b\$?(?:,? and |, )?)+)")
_TYPES: dict[str, type | UnionType] = {
    "tolerance": Real | None,
    "figures": int | None,
    "places": int | None,
    "locale": str,
    "variables": Collection,
    "problem": str,
}


@dataclass(frozen=True, kw_only=True)
class Options:
    """The defaults need no setting. A value that makes no sense raises ValueError."""

    tolerance: float | None = None
    """Values agree within this fraction of the expected value, in place of the rounding rules."""
    figures: int | None = None
    """Values agree when they round alike to this many significant figures."""
    places: int | None = None
    """Values agree when they round alike to this many decimal places."""
    require_units: bool = False
    """A unit on one side only is no longer ignored."""
    locale: str = "en"
    """A language tag. In "de" or "fr-FR", a comma is the decimal sign."""
    form: Form | None = None
    """The form that a given answer must have."""
    variables: Collection[str] = ()
    """Letters that are variables, never units."""
    problem: str = ""
    """The question that was asked. The letters that it uses as variables count as `variables`."""
    positive: bool = False
    """Variables stand for positive magnitudes, so √(x²) is x."""
    computed: bool = False
    """The expected value came from a calculation, so a given decimal may be it rounded."""

    def __post_init__(self) -> None:
        for name, kinds in _TYPES.items():
            if not isinstance(value := getattr(self, name), kinds) or isinstance(value, bool):
                raise ValueError(f"The option {name} cannot be {value!r}.")
        if self.tolerance is not None and not (math.isfinite(self.tolerance) and self.tolerance >= 0):
            raise ValueError("The tolerance must be zero or more.")
        if self.figures is not None and not 1 <= self.figures <= 40:
            raise ValueError("Significant figures must be from 1 to 40.")
        if self.places is not None and not -40 <= self.places <= 40:
            raise ValueError("Decimal places must be from -40 to 40.")
        if sum(each is not None for each in (self.tolerance, self.figures, self.places)) > 1:
            raise ValueError("Set only one of tolerance, figures and places.")
        if self.form is not None and self.form not in get_args(Form):
            raise ValueError(f"The form must be one of: {', '.join(get_args(Form))}.")
        if self._tag[:2] not in f"{_DECIMAL_COMMA} {_DECIMAL_POINT}".split() or self._tag[2:3].isalpha():
            raise ValueError(f"'{self.locale}' is not a locale that I know. Try 'en' or 'de'.")

    @property
    def _tag(self) -> str:
        return self.locale.lower().replace("_", "-")

    @cached_property
    def sets_precision(self) -> bool:
        return any(each is not None for each in (self.tolerance, self.figures, self.places))

    @property
    def precision_in_words(self) -> str:
        if self.tolerance is not None:
            return f"to within {self.tolerance * 100:g}%"
        if self.figures:
            return f"to {self.figures} significant figures"
        return f"to {self.places} decimal places"

    @cached_property
    def dialect(self) -> Dialect:
        comma = self._tag[:2] in _DECIMAL_COMMA.split() and self._tag[:5] not in _DECIMAL_POINT.split()
        variables = frozenset(self.variables) | _letters_used(self.problem)
        return Dialect(variables=variables, decimal_comma=comma, measures=measures_named(self.problem[:4000]))


def _letters_used(problem: str) -> frozenset[str]:
    """Letters that a problem treats as algebra: the m of "3m + 2m" or "find m", but not of "a 3m ladder"."""
    problem = _RATE.sub(" units", problem[:4000])
    found = (each for each in _IN_ALGEBRA.finditer(problem) if not re.match(r"= ?\d|for a$", each[0]))
    listed = " ".join(_IN_TERMS_OF.findall(problem))
    return frozenset(each[1] or each[2] for each in found) | frozenset(re.findall(r"\b\w\b", listed))
