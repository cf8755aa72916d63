"""A sheet's question is read once for the whole class, so one misreading would cost every pupil the mark."""

from collections import Counter, defaultdict

from quorum.core.marking.answers import judge
from quorum.core.marking.papers import Bundle
from quorum.core.marking.posing import core_answer
from quorum.core.marking.rubric import Rubric
from quorum.nodes.grade.items import Item


def with_misprints_doubted(scripts: dict[Bundle, list[Item]]) -> dict[Bundle, list[Item]]:
    """With no key, the answer of most of the class is doubted if few gave the one that is worked out."""
    copies: dict[tuple[str, str], list[Item]] = defaultdict(list)
    for item in (item for script in scripts.values() for item in script):
        if item.reading.region and item.reading.answer and not (item.entry and item.entry.answer):
            copies[item.reading.region, item.problem].append(item)
    doubted = set()
    for (_, problem), items in copies.items():
        answers = Counter(_said(item) for item in items)
        usual, count = answers.most_common(1)[0]
        if count > max(1, len(items) / 2) and (key := core_answer(problem)):
            rubric = Rubric(problem, key)
            right = sum(n for answer, n in answers.items() if judge(rubric, answer).outcome != "incorrect")
            doubted |= {item.id for item in items if _said(item) == usual and right <= count / 5}
    why = "Most of the class gave this answer, so the question may have been misread."
    return {
        bundle: [item.doubted(why) if item.id in doubted else item for item in script]
        for bundle, script in scripts.items()
    }


def _said(item: Item) -> str:
    return item.reading.choices.get(item.reading.answer) or item.reading.answer
