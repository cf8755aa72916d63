"""Compare answers that have several parts, by their labels or else by their order."""

import re
from dataclasses import replace
from itertools import permutations
from math import prod

from quorum.core.expressions.schoolwork import value_of
from quorum.core.expressions.tree import Name, Relation, contains, is_call, units_in, unknowns, without_units
from quorum.core.judging.answers import Answer, answer_of
from quorum.core.judging.asked import asked_in
from quorum.core.judging.intervals import is_region
from quorum.core.judging.items import is_single_value, items_of, labelled
from quorum.core.judging.options import Options
from quorum.core.judging.order import in_asked_order
from quorum.core.judging.outcome import Outcome, all_of, unsure
from quorum.core.judging.qualified import Match, name_stems
from quorum.core.prose.parts import is_symbol, listed_parts, place_of
from quorum.core.prose.things import stems_in


def has_parts(expected: list[Answer], given: list[Answer], problem: str) -> bool:
    """Whether either has labelled parts. `x = 2, y = 3` counts only beside a single value."""
    if len(expected) > 1 or len(given) > 1:
        return True
    key, tree = expected[0].value, given[0].tree
    if not (tree and is_call(tree, "list", "and") and key):
        return False
    things = {label for unit in units_in(tree) for label in unit.labels}
    if problem and is_call(key, "list", "and") and not units_in(key):  # 12 girls and 15 boys
        return len(things) == len(tree.args) == len(key.args)
    if not (is_single_value(key) or is_call(key, "remainder")):
        return False
    labels = [labelled(item)[0] for item in items_of(tree)]
    return all(isinstance(label, Name) for label in labels) and len(set(labels)) == len(labels)


def match_parts(expected: list[Answer], given: list[Answer], match: Match, options: Options) -> Outcome:
    first, second = _parts(expected, options), _parts(given, options)
    if not first or not second:
        return unsure("I cannot tell which parts of the two answers go together.")
    if len(first) == 1:
        return _one_wanted(first[0], second, match, options)
    if len(second) < len(first):
        if any(isinstance(each.value, Relation) for each in first) or second[-1].stated.passed_over:
            return unsure("I cannot tell whether every part of the answer is given.")
        return Outcome(
            False, "structure", f"The answer has {len(first)} parts, and only {len(second)} given."
        )
    if len(second) > len(first):
        return unsure(f"The answer has {len(first)} parts, and I cannot tell which of those given they are.")
    if partners := _by_label(first, second):
        return _in_order(first, partners, match)
    outcome = _by_problem(first, second, match, options.problem)
    if outcome.holds or all(place_of(each.stated.label) is not None for each in first):
        return outcome
    if not expected[0].text.startswith("(") and all(any(match(a, b).holds for b in second) for a in first):
        return unsure("The values are the same, but I cannot tell which is meant for which part.")
    return outcome


def _parts(answers: list[Answer], options: Options) -> list[Answer]:
    """Lettered parts in the order of their letters, and a list cut at its commas. None if it cannot be."""
    if len(answers) > 1:
        return sorted(answers, key=lambda each: place_of(each.stated.label) or 0)
    (whole,) = answers
    if not whole.tree:
        return [] if re.search(r"[,;\n]| and |\w\) ", whole.text) else answers
    if contains(whole.tree, "±", "∓", "or", "set") or (is_call(whole.tree, "list") and is_region(whole.tree)):
        return []
    if not is_call(whole.value or whole.tree, "list", "and", "()"):
        return answers
    parts = [answer_of(each, options.dialect) for each in listed_parts(whole.text, options.dialect)]
    return [_named_by_thing(each) for each in parts] if len(parts) > 1 else []


def _named_by_thing(part: Answer) -> Answer:
    """ "12 boys" is "Boys: 12"."""
    things = [label for unit in units_in(part.tree) for label in unit.labels] if part.tree else []
    if part.stated.label or len(things) != 1:
        return part
    return replace(part, stated=replace(part.stated, label=things[0]))


def _is_same_label(first: str, second: str) -> bool:
    if not (first and second):
        return False
    if is_symbol(first) != is_symbol(second):  # w for the width
        symbol, words = (first, second) if is_symbol(first) else (second, first)
        return symbol.lower() == words[0].lower()
    stems = name_stems(first), name_stems(second)
    return first == second or (all(stems) and (stems[0] <= stems[1] or stems[1] <= stems[0]))


def _by_label(first: list[Answer], second: list[Answer]) -> list[Answer]:
    """The given parts in the order of the expected ones, if each label has just one partner."""
    found = [[b for b in second if _is_same_label(a.stated.label, b.stated.label)] for a in first]
    partners = [each[0] for each in found if len(each) == 1]
    return partners if len({id(each) for each in partners}) == len(first) else []


def _by_problem(first: list[Answer], second: list[Answer], match: Match, problem: str) -> Outcome:
    """In order, or in the problem's order if the parts of only one answer have names."""
    names = [[each.stated.label for each in side if _has_name(each)] for side in (first, second)]
    if sorted(map(len, names)) != [0, len(first)]:
        return _in_order(first, second, match)

    def judge(order: list[int]) -> Outcome:
        if names[0]:
            return _in_order([first[at] for at in order], second, match)
        return _in_order(first, [second[at] for at in order], match)

    units = {tuple(units_in(each.tree)) for each in (second if names[0] else first) if each.tree}
    return in_asked_order(max(names), problem, judge, units_differ=len(units) == len(first))


def _has_name(part: Answer) -> bool:
    return bool(part.stated.label) and place_of(part.stated.label) is None


def _in_order(first: list[Answer], second: list[Answer], match: Match) -> Outcome:
    outcomes = []
    for a, b in zip(first, second, strict=True):
        places = place_of(a.stated.label), place_of(b.stated.label)
        if None not in places and places[0] != places[1]:
            return unsure(f"I cannot tell whether part {b.stated.label} is meant for {a.stated.label}.")
        outcome, label = match(a, b), a.stated.label or b.stated.label
        outcomes.append(replace(outcome, explanation=f"{label}: {outcome.explanation}") if label else outcome)
    return all_of(outcomes, "Every part matches.")


def _one_wanted(key: Answer, parts: list[Answer], match: Match, options: Options) -> Outcome:
    """Several values do not answer a question that has one, unless the question says which of them does."""
    outcomes = [match(key, part) for part in parts]
    is_one_value = key.value is None or (is_single_value(key.value) and not unknowns(key.value))
    if is_one_value and all(outcome.holds is False for outcome in outcomes):
        return Outcome(False, "structure", f"None of the values given is {key}.")
    question = asked_in(options.problem).question
    named = [at for at, part in enumerate(parts) if _is_named(part.stated.label, question)]
    if len(named) == 1 and outcomes[named[0]].holds:
        return outcomes[named[0]]
    is_labelled = key.stated.label or key.tree != key.value
    is_clear = sum(bool(each.holds) for each in outcomes) == 1 and not parts[-1].stated.passed_over
    if options.problem or is_labelled or _may_be_working(parts) or not is_clear:
        return unsure("The text gives several values, and does not say which is the answer.")
    return Outcome(False, "structure", f"It gives {len(parts)} values, where one is expected.")


def _is_named(label: str, question: str) -> bool:
    if is_symbol(label):
        return bool(
            re.search(rf"(?i:find|for|of|is|calculate) {re.escape(label)}(?:[.?,]|$| if| when)", question)
        )
    return bool(name_stems(label)) and name_stems(label) <= stems_in(question)


def _may_be_working(parts: list[Answer]) -> bool:
    """Whether the values may lead to the last: they are of different kinds, or it is made from the others."""
    values = [each.value for each in parts if each.value and is_single_value(each.value)]
    if len(values) < len(parts) or len({tuple(units_in(value)) for value in values}) > 1:
        return True
    *earlier, last = (value_of(without_units(value)) for value in values)
    sizes = [size for size in earlier if size]
    made = {each for a, b in permutations(sizes, 2) for each in (a + b, a - b, a * b, a / b, 2 * (a + b))}
    return len(sizes) > 1 and last in made | {sum(sizes), prod(sizes)}
