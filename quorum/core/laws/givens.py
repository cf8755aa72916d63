"""The quantities that a problem states or implies, each labelled by the wording around it."""

import keyword
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from quorum.core.constants import CONSTANTS
from quorum.core.errors import CoreError
from quorum.core.laws.heads import unit_from
from quorum.core.laws.kinds import Evidence, Kind, combined, kinds, kinds_of, likeliest, split, unit_evidence
from quorum.core.laws.passage import Passage, is_incidental
from quorum.core.laws.phrases import FOCUS, QUANTITY, STOP, Match, Phrases, asking, stem, vocabulary
from quorum.core.quantity import Quantity, read_quantity

_REACH = 16
"""How many words on either side of a quantity can describe it."""
_SAME_CONSTANT = 0.025
"""Wide enough for g = 10 m/s²."""
_MOST_LABELLED = 60
"""Later quantities are named by their units alone, which keeps a long text quick."""


@dataclass(frozen=True)
class Given:
    """A value to work from. `text` is the wording that states or implies it.

    A `relative` one is a margin over another given, as in "5 m/s slower than the car".
    """

    name: str
    quantity: Quantity
    text: str
    implied: bool = False
    evidence: Evidence = field(default_factory=dict, repr=False, compare=False)
    cues: frozenset[str] = field(default=frozenset(), repr=False, compare=False)
    position: int = field(default=0, repr=False, compare=False)
    incidental: bool = field(default=False, repr=False, compare=False)
    restated: bool = field(default=False, repr=False, compare=False)
    relative: bool = field(default=False, repr=False, compare=False)

    @property
    def kind(self) -> Kind | None:
        return likeliest(self.evidence)


class _Implication(NamedTuple):
    kind: Kind
    value: Quantity
    when: Phrases
    unless: Phrases
    beside: tuple[Kind, ...]


@cache
def _implications() -> tuple[_Implication, ...]:
    return tuple(
        _Implication(
            kinds()[entry["kind"]],
            read_quantity(entry["value"]),
            Phrases(entry["when"]),
            Phrases(entry.get("unless", "")),
            tuple(kinds()[name] for name in split(entry["beside"])),
        )
        for entry in vocabulary("wording")["implied"]
    )


@cache
def constant_value(name: str) -> Quantity:
    convention = vocabulary("wording")["conventions"].get(name)
    return read_quantity(convention) if convention else CONSTANTS[name].quantity


def _size(quantity: Quantity) -> float:
    try:
        return abs(quantity.si)
    except CoreError:
        return math.inf


def about_equal(a: Quantity, b: Quantity) -> bool:
    """Whether one is the other as a textbook would round it."""
    return a.dimension == b.dimension and math.isclose(_size(a), _size(b), rel_tol=_SAME_CONSTANT)


@cache
def _naming(kind: Kind) -> tuple[Phrases, Phrases, Phrases]:
    """A name marks a quantity just after it, one further on that a verb ties it to, or one before it."""
    names = (*kind.names.alternatives, *(name for name in kind.maybe.alternatives if "how" not in name))
    link = vocabulary("wording")["asking"]["links"]
    return (
        Phrases(", ".join(f"{name} * #" for name in names)),
        Phrases(", ".join(f"{name} ** {link} #" for name in names)),
        Phrases(", ".join(f"# {name}, # of/in {name}" for name in names)),
    )


def _marks(kind: Kind, window: Sequence[str], rivals: set[int]) -> Iterator[tuple[float, Match]]:
    near, linked, after = _naming(kind)
    for phrases, base in ((near, 1.0), (linked, 0.5), (after, 1.1), (kind.cues, 0.8)):
        for match in phrases.find(window, rivals):
            follows = (
                window[match.start] == FOCUS and not match.skipped
            )  # "2 m high" says more than "slides 2 m"
            yield (
                max(base + 0.4 * (len(match.positions) - 1) - 0.09 * match.skipped + 0.15 * follows, 0.2),
                match,
            )


def _is_duty(quantity: Quantity) -> bool:
    """As "3 hours a day" is: a time for each day or week."""
    symbols = set(quantity.unit.symbols)
    return not quantity.dimension.si_parts and len(symbols) == 2 and bool(symbols & {"day", "d", "week"})


def _label(passage: Passage, position: int, quantity: Quantity) -> tuple[dict[Kind, float], frozenset[str]]:
    """The evidence for each kind that the quantity could be, and the words that gave it."""
    own = unit_evidence(quantity.unit)
    if _is_duty(quantity):
        return {kinds()["duty"]: 2.0}, frozenset()
    if not own and (quantity.unit.currency or quantity.unit.labels):
        return {}, frozenset()
    start = max(position - _REACH, 0)
    tokens = passage.tokens[start : position + _REACH]
    window = [FOCUS if start + at == position else token.word for at, token in enumerate(tokens)]
    rivals = {
        at
        for at, token in enumerate(tokens)
        if token.mention and token.mention.quantity.dimension == quantity.dimension
    }
    is_change = quantity.unit.text.startswith("delta_")
    cues: dict[Kind, set[str]] = {}
    for kind in kinds_of(quantity.dimension):
        if not kind.admits(quantity.unit):
            continue
        if (is_change and not kind.difference) or kind in passage.out_of_place:
            continue
        if marks := list(_marks(kind, window, rivals)):
            own[kind] = own.get(kind, 0.0) + max(score for score, _ in marks)
            cues[kind] = {window[at] for _, match in marks for at in match.positions}
        if kind.constant and about_equal(quantity, constant_value(kind.constant)):
            own[kind] = own.get(kind, 0.0) + 1.0
        elif kind.least and kind.least <= _size(quantity) <= kind.most:
            own[kind] = own.get(kind, 0.0) + 1.2
    evidence = combined(own)
    best = likeliest(evidence)
    words = [cues.get(kind, set()) for kind in (best, *best.ancestors)] if best else []
    return evidence, frozenset().union(*words) - {QUANTITY}


def _as_rate(passage: Passage, position: int, quantity: Quantity) -> tuple[Quantity, str] | None:
    """Read "7 mL every minute" and "500 lines per mm" as one quantity each."""
    for at in range(position + 1, min(position + 6, len(passage.words) - 1)):
        if passage.tokens[at].mention or passage.words[at] == STOP or passage.before(at) not in ("", "/"):
            return None
        slash = passage.before(at) == "/"
        loosely = asking("loose_rate_words").at(passage.words, at) and not asking("spans").at(
            passage.words, at - 1
        )
        if slash or loosely or asking("rate_words").at(passage.words, at):
            start = passage.tokens[at].start if slash else passage.tokens[at].end
            named = unit_from(passage.text[start : start + 40])
            over_time = named and named.unit.dimension == kinds()["time"].dimension
            direct = at == position + 1 or passage.words[position + 1] == "of"
            if not named or not ((over_time and direct) or not (quantity.unit.parts or loosely)):
                return None
            rate = Quantity(quantity.magnitude, quantity.unit / named.unit)
            text = passage.text[passage.tokens[position].start : start + named.length]
            return (rate, text) if kinds_of(rate.dimension) else None
    return None


def _continues_list(passage: Passage, earlier: Given, later: Given) -> bool:
    between = passage.words[earlier.position + 1 : later.position]
    return earlier.quantity.dimension == later.quantity.dimension and between in ((), ("and",))


def _stated(passage: Passage) -> list[Given]:
    givens: list[Given] = []
    worded = vocabulary("wording")["ordinals"] | vocabulary("wording")["multipliers"]
    ordinals = {stem(word): value for word, value in worded.items()}
    for position, token in enumerate(passage.tokens):
        mention = token.mention
        if not mention and (token.word not in ordinals or len(givens) >= _MOST_LABELLED):
            continue
        quantity = mention.quantity if mention else Quantity(Fraction(ordinals[token.word]))
        if passage.words[position - 1 : position] == ("the",) and mention and quantity.unit.parts:
            first = next((at for at, given in enumerate(givens) if given.quantity == quantity), None)
            if first is not None:  # "the 4 Ω resistor" refers back; it is not a second one.
                givens[first] = replace(givens[first], restated=True)
                continue
        text = mention.text if mention else passage.source(position, position + 1)
        quantity, text = (mention and _as_rate(passage, position, quantity)) or (quantity, text)
        labelled = len(givens) < _MOST_LABELLED
        evidence, cues = (
            _label(passage, position, quantity) if labelled else (unit_evidence(quantity.unit), frozenset())
        )
        kind = likeliest(evidence)
        scales = bool(kind and kind.is_a(kinds()["factor"]))
        if not mention and not scales and (not kind or kind.id != "order"):
            continue
        if kind and kind.difference:
            quantity = Quantity(quantity.magnitude, quantity.unit.difference)
        incidental = not mention or (is_incidental(mention) and quantity == mention.quantity)
        given = Given(
            "", quantity, text, not (mention or scales), evidence, cues, position, incidental and not scales
        )
        if mention and text != mention.text:
            given = replace(given, cues=cues | asking("rate_words").cover(passage.words))
        if givens and not cues and _continues_list(passage, givens[-1], given):
            given = replace(given, evidence=givens[-1].evidence, cues=givens[-1].cues)
        givens.append(given)
    return givens


def _is_relative(passage: Passage, given: Given, stated: Sequence[Given]) -> bool:
    kind, quantity = given.kind, given.quantity
    if not quantity.unit.parts or (kind and (kind.difference or kind.is_a(kinds()["factor"]))):
        return False
    return bool(asking("margins").at(passage.words, given.position)) and any(
        other is not given and other.quantity.dimension == quantity.dimension for other in stated
    )


def _implied(passage: Passage, stated: Sequence[Given]) -> Iterator[Given]:
    spans = [(start := passage.tokens[given.position].start, start + len(given.text)) for given in stated]
    for kind, value, when, unless, beside in _implications():
        units = (given.quantity.unit for given in stated)
        if not any(
            unit.dimension == other.dimension and other.admits(unit) for unit in units for other in beside
        ):
            continue
        match = max(when.find(passage.words), key=lambda found: len(found.positions), default=None)
        if (
            not match
            or unless.occur(passage.words)
            or any(about_equal(given.quantity, value) for given in stated)
        ):
            continue
        if not any(start < passage.tokens[match.end - 1].end <= end for start, end in spans):
            text = passage.source(match.start, match.end)
            yield Given("", value, text, True, {kind: 2.0}, frozenset(when.cover(passage.words)), match.start)


def _spans(passage: Passage, stated: Sequence[Given]) -> Iterator[Given]:
    """The time of "in an hour", which has no figure."""
    for match in asking("spans").find(passage.words):
        start = passage.tokens[match.end - 1].end
        named = unit_from(passage.text[start : start + 40])
        if named and named.unit.dimension == kinds()["time"].dimension and len(stated) < _MOST_LABELLED:
            text = passage.text[passage.tokens[match.start].start : start + named.length]
            yield Given(
                "",
                Quantity(Fraction(1), named.unit),
                text,
                True,
                {kinds()["time"]: 1.0},
                position=match.end - 1,
            )
            return


def _variable(passage: Passage, given: Given) -> str:
    kind = given.kind
    if kind and kind.id != "number":
        return kind.variable
    if given.quantity.unit.currency:
        return "money"
    noun = passage.source(given.position + 1, min(given.position + 2, len(passage.words))).lower()
    usable = noun.isascii() and noun.isalpha() and 2 < len(noun) < 20 and not keyword.iskeyword(noun)
    attached = not passage.before(given.position + 1) and not asking("function_words").occur([stem(noun)])
    if usable and attached and not given.quantity.unit.parts:
        return f"number_of_{noun}"
    return "quantity" if given.quantity.unit.parts else "number"


def numbered(names: Sequence[str]) -> list[str]:
    """The same names, with _1, _2 and so on wherever one is repeated."""
    total, seen = Counter(names), Counter[str]()
    unique = []
    for name in names:
        seen[name] += 1
        unique.append(f"{name}_{seen[name]}" if total[name] > 1 else name)
    return unique


def read_givens(passage: Passage) -> tuple[Given, ...]:
    stated = _stated(passage)
    stated = [replace(given, relative=_is_relative(passage, given, stated)) for given in stated]
    givens = sorted(
        [*stated, *_implied(passage, stated), *_spans(passage, stated)], key=lambda given: given.position
    )
    names = numbered([_variable(passage, given) for given in givens])
    return tuple(replace(given, name=name) for given, name in zip(givens, names, strict=True))
