"""Pair up the members of two lists."""

from collections.abc import Callable, Sequence
from functools import cache

from quorum.core.expressions.printing import plain, pretty
from quorum.core.expressions.tree import Name, Node, Relation, call, equation, is_call, units_in
from quorum.core.judging.items import labelled
from quorum.core.judging.order import asks_out_of_order, in_asked_order
from quorum.core.judging.outcome import Outcome, all_of, unsure

Match = Callable[[Node, Node], Outcome]

DOTS = "I cannot tell what the dots stand for."


def match_members(
    first: list[Node], second: list[Node], match: Match, problem: str, *, is_set: bool
) -> Outcome:
    """In any order, unless labels or dots give them one."""
    if bool(_numbered(first)) != bool(_numbered(second)):
        first, second = _numbered(first) or first, _numbered(second) or second
    labels = [{labelled(item)[0] for item in items} - {None} for items in (first, second)]
    if has_dots(first):
        outcome = in_order(first, second, match)
        return outcome if outcome.holds or len(first) == len(second) else unsure(DOTS)
    if len(first) == len(second) and max(map(len, labels)) > 1 and not all(labels):
        return _labelled_against_bare(first, second, match, problem)

    @cache
    def pair(i: int, j: int) -> Outcome:
        return match(first[i], second[j])

    # In a set, or among the solutions of an equation, a member that is repeated counts once.
    are_points = all(is_call(labelled(item)[1], "()") for item in first + second)
    are_solutions = are_points or all(len(each) == 1 for each in labels)
    repeats = are_solutions or is_set
    free, used = list(range(len(second))), []
    for i, item in enumerate(first):
        allowed = range(len(second)) if repeats else free
        candidates = sorted(allowed, key=lambda j: (j not in free, second[j] != item))
        partner = next((j for j in candidates if pair(i, j).holds), None)
        if partner is None:
            doubt = next((pair(i, j) for j in candidates if pair(i, j).holds is None), None)
            single = pair(0, 0) if len(first) == len(second) == 1 else None
            return doubt or single or Outcome(False, "structure", f"Nothing given matches {pretty(item)}.")
        used.append(pair(i, partner))
        free = [j for j in free if j != partner]
    for j in free:
        if not (repeats and any(pair(i, j).holds for i in range(len(first)))):
            if isinstance(labelled(second[j])[1], Relation):  # the 2x = 8 of "2x = 8, x = 4"
                return unsure(f"I cannot tell whether {pretty(second[j])} is working or part of the answer.")
            if len(first) == 1 and second[j] not in first and pair(0, j).holds:  # 42, 6 × 7
                return unsure(f"I cannot tell whether {pretty(second[j])} is working or a second answer.")
            return Outcome(False, "structure", f"{pretty(second[j])} is given but not expected.")
    return all_of(used, "They have the same members.")


def has_dots(items: list[Node]) -> bool:
    return any(labelled(item)[1] == Name("…") for item in items)


def as_points(items: list[Node]) -> list[Node]:
    """`x = 1, y = 2 or x = 3, y = 4` as two points, so that each x keeps its own y."""
    pairs = [(label, value) for label, value in map(labelled, items) if isinstance(label, Name)]
    letters = sorted({label for label, _ in pairs}, key=plain)
    if len(pairs) < len(items) or not 1 < len(letters) < len(pairs):
        return items
    points = [dict(pairs[start : start + len(letters)]) for start in range(0, len(pairs), len(letters))]
    if any(len(point) < len(letters) for point in points):
        return items
    return [
        equation(call("()", *letters), call("()", *(point[each] for each in letters))) for point in points
    ]


def _labelled_against_bare(first: list[Node], second: list[Node], match: Match, problem: str) -> Outcome:
    """`2, 1` is x and then y. Other letters go as the problem asks for them, or else as written."""
    labelled_side = first if any(labelled(item)[0] for item in first) else second
    labels = [plain(labelled(item)[0] or item) for item in labelled_side]
    if set(labels) <= {"x", "y", "z"} and not asks_out_of_order(labels, problem):
        ordered = [
            item for _, item in sorted(zip(labels, labelled_side, strict=True), key=lambda each: each[0])
        ]
        outcome = in_order(*((ordered, second) if labelled_side is first else (first, ordered)), match)
        is_in_doubt = not outcome.holds and ordered != labelled_side and in_order(first, second, match).holds
        return unsure("I cannot tell whether x comes first.") if is_in_doubt else outcome

    def judge(order: list[int]) -> Outcome:
        named = [labelled_side[at] for at in order]
        return in_order(*((named, second) if labelled_side is first else (first, named)), match)

    units_differ = len({tuple(units_in(item)) for item in first}) == len(first)
    outcome = in_asked_order(labels, problem, judge, units_differ=units_differ)
    is_shuffled = outcome.holds is False and all(any(match(a, b).holds for b in second) for a in first)
    if is_shuffled and (labelled_side is second or labels != sorted(labels) or any(map(units_in, second))):
        return unsure("The values are the same, but I cannot tell which is meant for which letter.")
    return outcome


def _numbered(items: list[Node]) -> list[Node] | None:
    """`x₁ = 2, x₂ = 3` as two values of x, in no order."""
    pairs = [labelled(item) for item in items]
    stem = pairs[0][0].name.partition("_")[0] if pairs and isinstance(pairs[0][0], Name) else ""
    numbered = {Name(f"{stem}_{n + 1}") for n in range(len(pairs))}
    if len(pairs) < 2 or {label for label, _ in pairs} != numbered:
        return None
    return [equation(Name(stem), value) for _, value in pairs]


def in_order(first: Sequence[Node], second: Sequence[Node], match: Match) -> Outcome:
    if len(first) != len(second):
        return Outcome(False, "structure", f"One has {len(first)} entries, and the other {len(second)}.")
    return all_of((match(a, b) for a, b in zip(first, second, strict=True)), "Every entry matches.")
