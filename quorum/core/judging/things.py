"""Counted things in a statement. The core does not know whether girls are children, or cats are dogs."""

from quorum.core.expressions.schoolwork import terms as terms_of
from quorum.core.expressions.tree import Measure, Node, Number, unsigned
from quorum.core.judging.amounts import outer_units
from quorum.core.prose.totals import ANY_OF_THEM


def unlike_things(worked: Node, total: Node) -> str | None:
    """What `6 boys + 4 girls = 10 girls` depends on. A total of 10 children names something new."""
    counted = _things(total)
    terms = [unsigned(term) for term in terms_of(worked)]
    labels = {thing: label for term in terms if _is_count(term) for thing, label in _things(term).items()}
    is_mixed = counted.keys() < labels.keys()
    is_renamed = len(labels) == 1 and all(map(_is_count, [*terms, total])) and counted.keys() != labels.keys()
    if len(counted) != 1 or not (is_mixed or is_renamed):
        return None
    others = " and ".join(label for thing, label in labels.items() if thing not in counted)
    return f"how {others} relate to {next(iter(counted.values()))}"


def unknown_total(worked: Node, total: Node) -> str | None:
    """What `2 cars + 3 bikes = 14 wheels` depends on. A total of people or items is a plain sum."""
    before, after = _things(worked), _things(total)
    is_of_counts = all(_is_count(unsigned(term)) for term in [*terms_of(worked), total])
    if (
        not (is_of_counts and before and after)
        or after.keys() & before.keys()
        or {*after.values()} <= ANY_OF_THEM
    ):
        return None
    return f"how {' and '.join(before.values())} relate to {' and '.join(after.values())}"


def renamed_things(worked: Node, total: Node) -> str | None:
    """The reading on which `6 boys + 4 girls = 10 children` is true."""
    before, after = _things(worked), _things(total)
    if not before or not after or after.keys() <= before.keys():
        return None
    return f"only the numbers are checked, and not that they count {' and '.join(after.values())}"


def _things(node: Node) -> dict[str, str]:
    """Each name as it is written, under a stem that its singular and its plural share."""
    labels = (label for unit in outer_units(node) for label in unit.labels)
    return {label.removesuffix("s").rstrip("eiy"): label for label in labels}


def _is_count(node: Node) -> bool:
    return isinstance(node, Measure) and isinstance(node.value, Number) and len(node.unit.parts) == 1
