"""Pair the answers of two routes, and say which of them agree."""

import re
from collections.abc import Mapping, Sequence

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.printing import stem_and_subscript
from quorum.core.units import read_unit
from quorum.nodes.kinds import WITH_ENTRIES
from quorum.nodes.quantities import entries, quantity, stored
from quorum.nodes.solve.facts import Facts
from quorum.nodes.solve.sameness import WORDED, same_value, with_numbers
from quorum.nodes.solve.wanted import Wanted
from quorum.schemas.values import Value

_NO_PROBLEM = Facts("", (), ())
_AXIS = re.compile(r"(?:^\w|_)([xyz])$")


def same_answers(
    first: Sequence[Value],
    second: Sequence[Value],
    facts: Facts = _NO_PROBLEM,
    *,
    largest_term: float = 0.0,
    known: Mapping[str, Value] | None = None,
) -> bool:
    """Every value of each is one of the other's. Words, and a choice that only one makes, are left out."""
    results = [
        result
        for ours, theirs in ((first, second), (second, first))
        for answer, result in zip(
            ours, agreeing_parts(ours, theirs, facts, largest_term=largest_term, known=known), strict=True
        )
        if result is not None or answer.kind not in WORDED
    ]
    return bool(results) and all(results)


def agreeing_parts(
    ours: Sequence[Value],
    theirs: Sequence[Value],
    facts: Facts,
    *,
    largest_term: float = 0.0,
    known: Mapping[str, Value] | None = None,
) -> list[bool | None]:
    """For each of our answers, whether theirs is the same. None where they have nothing to compare with it.

    `known` has numbers by name, which one route may have put into an expression and the other not.
    """
    results: list[bool | None] = []
    for answer, partner in zip(with_parts(ours, facts), partners(ours, theirs, facts), strict=True):
        if partner is None:
            results.append(None)
            continue
        wanted = Wanted(facts, answer.part)
        same = same_value(answer, partner, wanted, largest_term)
        if not same and known:
            same = same_value(with_numbers(answer, known), with_numbers(partner, known), wanted, largest_term)
        # Words may say the same as a choice in another way, so only a yes against a no is a disagreement.
        is_sentence = any(each.kind == "words" and not _is_verdict(each) for each in (answer, partner))
        results.append(None if is_sentence and not same else same)
    return results


def _is_verdict(words: Value) -> bool:
    return bool(re.match(r"(?i:yes|no|true|false)(?:$|[,.])|\(?[A-E](?:\)|$)", words.text))


def with_parts(answers: Sequence[Value], facts: Facts) -> list[Value]:
    """Answers with no labels take the problem's in order, if there is one answer for each part."""
    if not facts.parts:
        return [answer.model_copy(update={"part": ""}) for answer in answers]
    labels = [answer.part.strip("() .").lower() for answer in answers]
    is_in_order = all(answer.kind != "words" for answer in answers)  # words are listed last
    if not any(labels) and len(answers) == len(facts.parts) and is_in_order:
        labels = list(facts.parts)
    return [answer.model_copy(update={"part": part}) for answer, part in zip(answers, labels, strict=True)]


def partners(ours: Sequence[Value], theirs: Sequence[Value], facts: Facts) -> list[Value | None]:
    """What they give for each of our answers: by part, then by name, then by dimension and in order.

    One route may give a list or a vector where the other gives its entries one by one.
    """
    # Labels that were only given out in order say nothing against pairing by dimension.
    ours, left = (with_parts(e, facts) if any(a.part for a in e) else list(e) for e in (ours, theirs))
    found: dict[int, Value] = {}
    for at, answer in enumerate(ours):
        namesake = next((each for each in left if each.name == answer.name and _is_named(each)), None)
        if namesake and _are_alike(answer, namesake):
            found[at] = namesake
            left.remove(namesake)
    for at, answer in enumerate(ours):
        pool = [each for each in left if _are_alike(answer, each)]
        if at in found or not pool:
            continue
        peers = [i for i, each in enumerate(ours) if i not in found and _are_alike(each, pool[0])]
        taken = pool[:1]
        if _has_entries(answer) and not _has_entries(pool[0]):
            singles = [each for each in pool if not _has_entries(each)]
            taken = singles if len(peers) == 1 else singles[: len(entries(answer))]
            found[at] = _gathered(taken, answer)
        elif _has_entries(pool[0]) and not _has_entries(answer):
            peers = [i for i in peers if not _has_entries(ours[i])]
            peers = peers if len(pool) == 1 else peers[: len(entries(pool[0]))]
            spread = _spread(pool[0], [ours[i] for i in peers], Wanted(facts, answer.part))
            found |= dict(zip(peers, spread, strict=True))
        else:
            found[at] = pool[0]
        for each in taken:
            left.remove(each)
    return [found.get(at) for at in range(len(ours))]


def _is_named(value: Value) -> bool:
    return value.name not in ("", "answer", "result") and not value.name.isdigit()


def _has_entries(value: Value) -> bool:
    return value.kind in WITH_ENTRIES


def _are_alike(first: Value, second: Value) -> bool:
    """A bare number may stand beside any quantity: its route did not say what the unit is."""
    if first.part and second.part and first.part != second.part:
        return False
    if first.question and second.question and first.question != second.question:
        return False
    if first.kind in WORDED or second.kind in WORDED:
        return {first.kind, second.kind} in ({"choice"}, set(WORDED))
    if not first.unit or not second.unit:
        return True
    return read_unit(first.unit).dimension == read_unit(second.unit).dimension


def _gathered(singles: Sequence[Value], like: Value) -> Value:
    """Separate answers as one of our kind. Components that are named and left out are zero."""
    unit = singles[0].unit
    texts = [
        str(quantity(each).to(read_unit(unit)).magnitude)
        if each.kind == "number" and each.unit and unit and each.unit != unit
        else each.form or each.text
        for each in singles
    ]
    size = len(entries(like))
    if axes := _axes(singles, like):
        texts = [texts[axes.index(axis)] if axis in axes else "0" for axis in range(size)]
    if like.kind == "matrix" and len(texts) == size:
        width = size // like.text.count("[", 1)
        texts = [f"[{', '.join(texts[at : at + width])}]" for at in range(0, size, width)]
    try:
        return stored(singles[0].name, f"[{', '.join(texts)}]", unit=unit, symbols=("I", "E", "e"))
    except CoreError:
        return singles[0]


def _axes(singles: Sequence[Value], whole: Value) -> list[int]:
    """Which component of a vector each is, if each name says so."""
    axes = ["xyz".index(found[1]) for each in singles if (found := _AXIS.search(each.name))]
    is_vector = whole.kind in ("vector", "list") and max(axes, default=3) < len(entries(whole)) <= 3
    return axes if is_vector and len(set(axes)) == len(singles) else []


def _spread(whole: Value, singles: Sequence[Value], wanted: Wanted) -> list[Value]:
    """Its entry for each of the separate answers. If they are not all of it, each meets the whole."""
    parts = entries(whole)
    if axes := _axes(singles, whole):
        rest = [each for axis, each in enumerate(parts) if axis not in axes]
        is_all = all(each.kind == "number" and not quantity(each).magnitude for each in rest)
        return [parts[axis] if is_all else whole for axis in axes]
    are_roots = len({stem_and_subscript(each.name)[0] for each in singles}) == 1
    is_unordered = whole.kind == "set" or (whole.kind == "list" and wanted.any_order)
    if are_roots and is_unordered and same_value(_gathered(singles, whole), whole, wanted):
        return [next((each for each in parts if same_value(one, each, wanted)), whole) for one in singles]
    return parts if len(parts) == len(singles) else [whole] * len(singles)
