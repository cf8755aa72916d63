"""The questions that are put to the teacher, where code would otherwise have to guess."""

from collections.abc import Sequence
from typing import Any

from quorum.core.marking.papers import Bundle, Leaf
from quorum.nodes.grade.changes import Changes
from quorum.nodes.grade.items import Item
from quorum.schemas.decision import Decision
from quorum.schemas.gradebook import Option, PageSummary, Query


def option(value: str, label: str, **decision: Any) -> Option:
    return Option(value=value, label=label, decision=Decision(**decision) if decision else None)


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

    def about_papers(self, bundles: list[Bundle], items: dict[int, list[Item]]) -> dict[int, str]:
        """Ask whose each doubtful paper is. Gives, by page, why its marks must wait."""
        doubts: dict[int, str] = {}
        strays = [each for each in bundles if each.missing and not each.named and not each.leaves[0].typed]
        strays = [each for each in strays if not each.leaves[0].has_name_field]
        for bundle in bundles:
            self._about_the_name(bundle)
            own = [item.reading for leaf in bundle.leaves for item in items[leaf.number]]
            if bundle.leaves[0].typed and len(own) > 1 and not any(each.inked for each in own):
                doubts |= dict.fromkeys(_pages(bundle), self._about_absence(bundle))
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
            self.ask(
                f"twice-{first.number}",
                f"{places} are both from {earlier.student}. Which count?",
                [
                    option("both", "Both: they are two pupils, or two attempts"),
                    option("first", "Only the first", action="leave_out", pages=pages),
                    option("last", "Only the last", action="leave_out", pages=_pages(earlier)),
                ],
                [earlier.leaves[0].number, first.number],
            )

    def _about_absence(self, bundle: Bundle) -> str:
        return self.ask(
            f"empty-{bundle.leaves[0].number}",
            f"{bundle.student} has no answer at all. Was this pupil absent?",
            [
                option("no", "No: the answers are blank"),
                option("yes", "Yes: leave the row out", action="leave_out", pages=_pages(bundle)),
            ],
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


def _pages(bundle: Bundle) -> list[int]:
    return [leaf.number for leaf in bundle.leaves]


def _naming(name: str, pages: list[int]) -> Option:
    return option(name, name, action="correct", field="student", marks=list(map(str, pages)), text=name)
