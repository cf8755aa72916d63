"""Match each copy of a question with the class's other copies, and with its line of the key."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from difflib import SequenceMatcher

from quorum.core.marking.cues import has_digit
from quorum.core.marking.layout import number_order
from quorum.core.marking.papers import Leaf
from quorum.core.marking.posing import as_printed, sameness
from quorum.nodes.grade.items import PROBLEM_READ, Item, items_on
from quorum.nodes.grade.key_lines import Dropped, in_force
from quorum.schemas.grade import KeyEntry, QuestionReading

_MISREAD = 0.6
"""How like the class's reading one must be, to be a misreading of it."""


def not_found(printed: QuestionReading, why: str) -> QuestionReading:
    kept = printed.model_dump(include={"number", "reader", "problem", "instruction", "region"})
    return QuestionReading(**kept, inked=True, legibility=0.0, doubts=[why])


def by_consensus(leaves: list[Leaf], items: dict[int, list[Item]]) -> dict[int, list[QuestionReading]]:
    """Correct each copy by the others, and give what most copies of each sheet say."""
    usual: dict[int, list[QuestionReading]] = {}
    for sheet in {leaf.sheet for leaf in leaves}:
        pages = [leaf.number for leaf in leaves if leaf.sheet == sheet]
        copies: dict[str, list[QuestionReading]] = defaultdict(list)
        for item in (item for page in pages for item in items[page]):
            copies[item.place].append(item.reading)
        agreed = {place: _agreed(each) for place, each in copies.items()}
        common = {place: agreed[place][0] for place, each in copies.items() if 2 * len(each) > len(pages)}
        usual[sheet] = list(common.values())
        for page in pages:
            own = [_put_right(item, *agreed[item.place]) for item in items[page]]
            lacking = common.keys() - {item.place for item in own}
            why = "Other copies have this question, but it was not found on this one."
            own += [Item(f"{page}:{at}", page, not_found(common[at], why)) for at in sorted(lacking)]
            items[page] = _by_number(own) if lacking else own
    return usual


def _by_number(items: list[Item]) -> list[Item]:
    return sorted(items, key=lambda item: number_order(item.reading.number))


def _agreed(copies: list[QuestionReading]) -> tuple[QuestionReading, Counter[str]]:
    votes = Counter(sameness(each.problem) for each in copies if each.problem)
    return max(copies, key=lambda each: (votes[sameness(each.problem)], each.problem_confidence)), votes


def _put_right(item: Item, best: QuestionReading, votes: Counter[str]) -> Item:
    if item.reading.reader == "typed":  # it was not misread, and each pupil may have been set other numbers
        return item
    reading, own, theirs = item.reading, sameness(item.reading.problem), sameness(best.problem)
    if votes[theirs] < 2 or (own != theirs and votes[theirs] < 2 * votes[own]):
        return item
    if own == theirs:
        return item.changed(problem=best.problem, problem_confidence=best.problem_confidence)
    if reading.problem_confidence < PROBLEM_READ or _could_be_misread(reading.problem, best.problem):
        agreed = best.model_dump(include={"problem", "instruction", "problem_confidence"})
        return replace(item.changed(**agreed, other_problem=""), own_problem=reading.problem)
    return item


def _could_be_misread(own: str, right: str) -> bool:
    return SequenceMatcher(None, sameness(own), sameness(right)).ratio() >= _MISREAD


def with_key(page: int, items: list[Item], entries: list[KeyEntry]) -> list[Item]:
    """By the problem where the key gives it, and otherwise by number. A repeated number is taken in turn."""
    left = list(entries)
    found: dict[str, KeyEntry] = {}
    unsure: set[str] = set()
    printed = {id(entry): sameness(as_printed(entry.problem)) for entry in entries}
    lines, asked = Counter(e.number for e in entries), Counter(each.reading.number.lower() for each in items)
    for by_problem in (True, False):
        for item in (item for item in items if item.id not in found):
            own, number = sameness(item.reading.problem), item.reading.number.lower()
            fits = [e for e in left if (own and printed[id(e)] == own if by_problem else e.number == number)]
            if fits:
                found[item.id] = next((each for each in fits if each.number == number), fits[0])
                left = [each for each in left if each is not found[item.id]]
                if not by_problem and asked[number] < lines[number]:
                    unsure.add(item.id)
    why = "The key has this number more often than the paper has, so another line may be the one for it."
    reader = items[0].reading.reader if items else "typed"
    items = [item for item in items if not isinstance(found.get(item.id), Dropped)]
    keyed = [_keyed(item.doubted(why) if item.id in unsure else item, found.get(item.id)) for item in items]
    for entry in in_force(left):
        why = "The key has this question, but it was not found on the paper."
        blank = QuestionReading(number=entry.number, reader=reader, problem=as_printed(entry.problem))
        keyed.append(replace(items_on(page, [not_found(blank, why)], keyed)[0], entry=entry))
    numbers_repeat = len({item.reading.number for item in keyed}) < len(keyed)
    return keyed if numbers_repeat else _by_number(keyed)


def _keyed(item: Item, entry: KeyEntry | None) -> Item:
    if entry and not entry.answer and item.entry:  # the key has the rules, and the table has the answer
        entry = entry.model_copy(update={"answer": item.entry.answer})
    item, own = (
        replace(item, entry=entry if entry and entry.answer else item.entry or entry),
        item.reading.problem,
    )
    if not entry or not (typed := as_printed(entry.problem)) or sameness(typed) == sameness(own):
        return item
    if own and item.reading.reader == "typed":
        differ = has_digit(typed) and _figures(typed) != _figures(own)
        return item.doubted(f"The key's question {entry.number} is another: {typed}") if differ else item
    if not own or (has_digit(typed) and _could_be_misread(own, typed)):
        return replace(item.changed(problem=typed, problem_confidence=1.0, other_problem=""), own_problem=own)
    return item


def _figures(problem: str) -> list[str]:
    return sorted(re.findall(r"\d+", problem))
