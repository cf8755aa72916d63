"""The questions that are put to the teacher, where code would otherwise have to guess."""

import re
from collections.abc import Sequence
from typing import Any

from quorum.core.marking.papers import Bundle, Leaf
from quorum.core.marking.tables import time_order
from quorum.nodes.grade.changes import Changes
from quorum.schemas.decision import Decision, KeyChange
from quorum.schemas.grade import KeyEntry
from quorum.schemas.gradebook import Option, PageSummary, Query


def option(value: str, label: str, **decision: Any) -> Option:
    return Option(value=value, label=label, decision=Decision(**decision) if decision else None)


def changing_key(value: str, label: str, lines: list[dict[str, Any]]) -> Option:
    more = [Decision(action="key_line", line=KeyChange(**line)) for line in lines]
    return Option(value=value, label=label, more=more)


def line_of(entry: KeyEntry, number: str) -> dict[str, Any]:
    """The change that puts a line of the key at another number."""
    return dict(entry) | {"number": number, "form": entry.form or ""}


def points_in(row: dict[str, str]) -> list[dict[str, Any]]:
    """The changes to the key, if every cell of a row could be its question's points."""
    found = {
        number: re.fullmatch(r"/?(\d\d?(?:\.\d+)?)(?: ?[a-z]+)?", cell)
        for number, cell in row.items()
        if cell
    }
    lines = [{"number": number, "points": float(each[1])} for number, each in found.items() if each]
    return lines if len(lines) == len(found) else []


class Asking:
    def __init__(self, changes: Changes) -> None:
        self._answered = changes.answered
        self.queries: list[Query] = []

    def ask(self, name: str, text: str, choices: Sequence[Option], pages: Sequence[int] = ()) -> str:
        """The text while the query is open, as a reason for marks to wait, and then nothing."""
        if name in self._answered:
            return ""
        self.queries.append(Query(id=name, text=text, choices=list(choices), pages=list(pages)))
        return text

    def about_papers(self, bundles: list[Bundle]) -> dict[int, str]:
        """Ask whose each doubtful paper is. Gives, by page, why its marks must wait."""
        doubts: dict[int, str] = {}
        strays = [each for each in bundles if each.missing and not each.named and not each.leaves[0].typed]
        strays = [each for each in strays if not each.leaves[0].has_name_field]
        for bundle in bundles:
            self._about_the_name(bundle)
            # A page with no name is placed by its order, which a stray one shows to be no guide.
            for leaf in bundle.leaves[:1] if bundle in strays else bundle.guessed:
                if leaf.name or strays:
                    doubts[leaf.number] = self._about_the_page(leaf, bundle, bundles)
        return doubts

    def about_an_unread_page(self, page: PageSummary) -> None:
        self.ask(
            f"unread-{page.number}",
            f"{page.source} was not marked. {page.error} Will you mark it by hand?",
            [option("no", "No: leave it out"), option("yes", "Yes", action="keep", pages=[page.number])],
            [page.number],
        )

    def _about_the_name(self, bundle: Bundle) -> None:
        first, pages = bundle.leaves[0], _pages(bundle)
        if bundle.may_be and not first.confirmed:
            self.ask(
                f"name-{first.number}",
                f"{bundle.student} ({first.source}) is not on the roster. Who is it?",
                [option("other", "Someone else"), *(_naming(name, pages) for name in bundle.may_be)],
                [first.number],
            )
        if earlier := bundle.repeats:
            places = f"{earlier.leaves[0].source} and {first.source}"
            is_reversed = time_order(earlier.leaves[0].when, first.when) > 0
            older, newer = (bundle, earlier) if is_reversed else (earlier, bundle)
            self.ask(
                f"twice-{first.number}",
                f"{places} are both from {earlier.student}. Which count?",
                [
                    option("both", "Both: they are two pupils, or two attempts"),
                    option("first", f"Only {_place(older)}", action="leave_out", pages=_pages(newer)),
                    option("last", f"Only {_place(newer)}", action="leave_out", pages=_pages(older)),
                ],
                [earlier.leaves[0].number, first.number],
            )

    def _about_the_page(self, leaf: Leaf, home: Bundle, bundles: list[Bundle]) -> str:
        others = [each for each in bundles if each.named and each is not home]
        free = [
            each.student
            for each in others
            if leaf.sheet in each.missing or any(page.sheet == leaf.sheet for page in each.guessed)
        ]
        named = f"is named {leaf.name}" if leaf.name else "has no name"
        now = _naming(home.student, [leaf.number]) if home.named else option("nobody", "I do not know")
        names = dict.fromkeys([leaf.name, *free] if leaf.name else free)
        choices = [now, *(_naming(name, [leaf.number]) for name in names)]
        return self.ask(
            f"whose-{leaf.number}", f"{leaf.source} {named}. Whose is it?", choices, [leaf.number]
        )


def _place(bundle: Bundle) -> str:
    leaf = bundle.leaves[0]
    return f"{leaf.source} ({leaf.when})" if leaf.when else leaf.source


def _pages(bundle: Bundle) -> list[int]:
    return [leaf.number for leaf in bundle.leaves]


def _naming(name: str, pages: list[int]) -> Option:
    return option(name, name, action="correct", field="student", marks=list(map(str, pages)), text=name)
