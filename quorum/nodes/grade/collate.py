"""Put the class's readings together: into papers, against each other's copies, and against the key."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher

from quorum.core.marking.layout import number_order
from quorum.core.marking.papers import Bundle, Leaf, bundles_of, find_sheets
from quorum.core.marking.posing import as_printed, posed, sameness
from quorum.schemas.grade import GradeState, KeyEntry, PageReading, QuestionReading
from quorum.schemas.gradebook import Amendment
from quorum.tools.models.ledger import Ledger

_MISREAD = 0.6
"""How like the class's reading one must be, to be a misreading of it."""


@dataclass(frozen=True)
class Item:
    """One pupil's go at one question."""

    id: str
    page: int
    reading: QuestionReading
    entry: KeyEntry | None = None
    own_problem: str = ""
    """What this copy seemed to say, where the class or the key says otherwise."""

    @property
    def problem(self) -> str:
        return posed(self.reading.problem, self.reading.instruction)

    def changed(self, **changes: object) -> "Item":
        return replace(self, reading=self.reading.model_copy(update=changes))


@dataclass
class Script:
    bundle: Bundle
    items: list[Item]


@dataclass
class Collated:
    scripts: list[Script] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


async def readings_of(state: GradeState, ledger: Ledger) -> dict[int, PageReading]:
    pages = sorted(state.pages.values(), key=lambda page: page.number)
    return {
        p.number: PageReading.model_validate_json(await ledger.text(p.reading)) for p in pages if not p.error
    }


def collated(state: GradeState, readings: dict[int, PageReading]) -> Collated:
    names = {each.mark: each.now for each in state.log if each.action == "student"}
    leaves = [
        Leaf(
            number,
            state.pages[str(number)].source,
            names.get(str(number), reading.name),
            reading.has_name_field,
            [(each.number, sameness(each.problem)) for each in reading.questions],
            tuple(each.answer for each in reading.questions),
            state.pages[str(number)].upload,
        )
        for number, reading in readings.items()
    ]
    find_sheets(leaves)
    items = {leaf.number: _items(leaf.number, readings[leaf.number].questions) for leaf in leaves}
    usual = _by_consensus(leaves, items)
    bundles, warnings = bundles_of(leaves, state.roster, state.pages_per_paper)
    corrections = defaultdict(list)
    for each in state.log:
        corrections[each.mark].append(each)
    scripts = []
    for bundle in bundles:
        own = [item for leaf in bundle.leaves for item in items[leaf.number]]
        for sheet in bundle.missing:
            own += [_absent(bundle, own, each, "Its page is missing.") for each in usual[sheet]]
        own = _with_key(bundle, own, state.entries)
        scripts.append(Script(bundle, [_corrected(item, corrections[item.id]) for item in own]))
    return Collated(scripts, warnings)


def _items(page: int, questions: list[QuestionReading]) -> list[Item]:
    items: list[Item] = []
    for each in questions:
        items.append(Item(_new_id(page, each.number, items), page, each))
    return items


def _new_id(page: int, number: str, others: list[Item]) -> str:
    repeats = sum(each.id.partition("#")[0] == f"{page}:{number}" for each in others)
    return f"{page}:{number}" + f"#{repeats + 1}" * bool(repeats)


def _absent(bundle: Bundle, others: list[Item], printed: QuestionReading, why: str) -> Item:
    page = bundle.leaves[0].number
    return Item(_new_id(page, printed.number, others), page, _not_found(printed, why))


def _not_found(printed: QuestionReading, why: str) -> QuestionReading:
    kept = printed.model_dump(include={"number", "reader", "problem", "instruction"})
    return QuestionReading(**kept, inked=True, legibility=0.0, doubts=[why])


def _by_consensus(leaves: list[Leaf], items: dict[int, list[Item]]) -> dict[int, list[QuestionReading]]:
    """Correct each copy by the others, and give what most copies of each sheet say."""
    usual: dict[int, list[QuestionReading]] = {}
    for sheet in {leaf.sheet for leaf in leaves}:
        pages = [leaf.number for leaf in leaves if leaf.sheet == sheet]
        copies: dict[str, list[QuestionReading]] = defaultdict(list)
        for item in (item for page in pages for item in items[page]):
            copies[item.id.partition(":")[2]].append(item.reading)
        agreed = {place: _agreed(each) for place, each in copies.items()}
        common = {place: agreed[place][0] for place, each in copies.items() if 2 * len(each) > len(pages)}
        usual[sheet] = list(common.values())
        for page in pages:
            own = [_put_right(item, *agreed[item.id.partition(":")[2]]) for item in items[page]]
            lacking = {
                place: each
                for place, each in common.items()
                if all(item.id != f"{page}:{place}" for item in own)
            }
            own += [
                Item(
                    f"{page}:{place}",
                    page,
                    _not_found(each, "Other copies have this question, but it was not found on this one."),
                )
                for place, each in lacking.items()
            ]
            items[page] = sorted(own, key=lambda item: number_order(item.reading.number)) if lacking else own
    return usual


def _agreed(copies: list[QuestionReading]) -> tuple[QuestionReading, Counter[str]]:
    votes = Counter(sameness(each.problem) for each in copies if each.problem)
    return max(copies, key=lambda each: (votes[sameness(each.problem)], each.problem_confidence)), votes


def _put_right(item: Item, best: QuestionReading, votes: Counter[str]) -> Item:
    reading, own, theirs = item.reading, sameness(item.reading.problem), sameness(best.problem)
    if votes[theirs] < 2 or votes[theirs] < 2 * votes[own] * (own != theirs):
        return item
    if own == theirs:
        return item.changed(problem=best.problem, problem_confidence=best.problem_confidence)
    if reading.problem_confidence < 0.7 or SequenceMatcher(None, own, theirs).ratio() >= _MISREAD:
        item = item.changed(
            **best.model_dump(include={"problem", "instruction", "problem_confidence"}), other_problem=""
        )
        return replace(item, own_problem=reading.problem)
    return item


def _with_key(bundle: Bundle, items: list[Item], entries: list[KeyEntry]) -> list[Item]:
    """By the problem where the key gives it, and otherwise by number. A repeated number is taken in turn."""
    left = list(entries)
    found: dict[str, KeyEntry] = {}
    printed = {id(entry): sameness(as_printed(entry.problem)) for entry in entries}
    for by_problem in (True, False):
        for item in (item for item in items if item.id not in found):
            own, number = sameness(item.reading.problem), item.reading.number
            fits = [e for e in left if (own and printed[id(e)] == own if by_problem else e.number == number)]
            if fits:
                found[item.id] = next((each for each in fits if each.number == number), fits[0])
                left.remove(found[item.id])
    keyed = [_keyed(item, found.get(item.id)) for item in items]
    for entry in left:
        blank = QuestionReading(
            number=entry.number, reader=items[0].reading.reader, problem=as_printed(entry.problem)
        )
        keyed.append(
            replace(
                _absent(
                    bundle, keyed, blank, "The key has this question, but it was not found on the paper."
                ),
                entry=entry,
            )
        )
    numbers = [item.reading.number for item in keyed]
    return (
        sorted(keyed, key=lambda item: number_order(item.reading.number))
        if len(set(numbers)) == len(numbers)
        else keyed
    )


def _keyed(item: Item, entry: KeyEntry | None) -> Item:
    item, own = replace(item, entry=entry), item.reading.problem
    if not entry or not (typed := as_printed(entry.problem)) or sameness(typed) == sameness(own):
        return item
    if not own or (
        re.search(r"\d", typed) and SequenceMatcher(None, sameness(own), sameness(typed)).ratio() >= _MISREAD
    ):
        return replace(item.changed(problem=typed, problem_confidence=1.0, other_problem=""), own_problem=own)
    return item


def _corrected(item: Item, log: list[Amendment]) -> Item:
    for each in log:
        if each.action == "answer":
            changes = {"answer": each.now, "inked": True, "legibility": 1.0, "alternatives": [], "doubts": []}
            item = item.changed(**changes, reader="teacher")
        elif each.action == "problem":
            item = replace(
                item.changed(
                    problem=as_printed(each.now), problem_confidence=1.0, other_problem="", has_diagram=False
                ),
                own_problem="",
            )
    return item
