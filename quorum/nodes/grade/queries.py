"""The questions that are put to the teacher, where code would otherwise have to guess."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import Any

from quorum.core.marking.names import name_words
from quorum.core.marking.papers import Bundle, Leaf
from quorum.core.marking.tables import time_order
from quorum.nodes.grade.changes import Changes
from quorum.schemas.decision import Decision, KeyChange
from quorum.schemas.grade import KeyEntry
from quorum.schemas.gradebook import Option, PageSummary, Query


def option(value: str, label: str, **decision: Any) -> Option:
    return Option(value=value, label=label, decision=Decision(**decision) if decision else None)


def leaving_out(value: str, label: str, pages: list[int]) -> Option:
    return option(value, label, action="leave_out", pages=pages)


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

    def ask(
        self,
        name: str,
        text: str,
        choices: Sequence[Option],
        pages: Sequence[int] = (),
        *,
        no_default: bool = False,
    ) -> str:
        """The text while the query is open, as a reason for marks to wait, and then nothing."""
        if name in self._answered:
            return ""
        self.queries.append(
            Query(id=name, text=text, choices=list(choices), pages=list(pages), no_default=no_default)
        )
        return text

    def about_papers(self, bundles: list[Bundle]) -> dict[int, str]:
        """Ask whose each doubtful paper is. Gives, by page, why its marks must wait."""
        doubts: dict[int, str] = {}
        foreign = _foreign_pages(bundles)
        strays = [each for each in bundles if each.missing and not each.named and not each.leaves[0].typed]
        strays = [each for each in strays if not each.leaves[0].has_name_field]
        for bundle in bundles:
            doubts[bundle.leaves[0].number] = self._about_the_name(bundle)
            # A page with no name is placed by its order, which a stray one shows to be no guide.
            for leaf in bundle.leaves[:1] if bundle in strays else bundle.guessed:
                if leaf.name or strays:
                    doubts[leaf.number] = self._about_the_page(leaf, bundle, bundles)
            if bundle.repeats:
                self._about_copies(bundle.repeats, bundle, doubts)
        for bundle, leaf in foreign:
            doubts[leaf.number] = self._about_a_foreign_page(leaf, bundle)
        return doubts

    def _about_a_foreign_page(self, leaf: Leaf, home: Bundle) -> str:
        text = f"{leaf.source} has no name, and is unlike the other pages. Is it a pupil's work?"
        kept = f"Yes: it is {home.student}'s" if home.named else "Yes: mark it as a paper of its own"
        choices = [leaving_out("no", "No: leave it out", [leaf.number]), option("yes", kept)]
        return self.ask(f"foreign-{leaf.number}", text, choices, [leaf.number])

    def about_an_unread_page(self, page: PageSummary) -> None:
        self.ask(
            f"unread-{page.number}",
            f"{page.source} was not marked. {page.error} Will you mark it by hand?",
            [
                leaving_out("no", "No: leave it out", [page.number]),
                option("yes", "Yes", action="keep", pages=[page.number]),
            ],
            [page.number],
        )

    def _about_the_name(self, bundle: Bundle) -> str:
        """Gives why the paper's marks must wait."""
        first, pages = bundle.leaves[0], _pages(bundle)
        if first.confirmed:
            return ""
        if first.claims:
            text = f"{first.source} is named {first.claims}, but has {bundle.name}'s {first.identity}."
            choices = [_naming(name, [first.number]) for name in (bundle.name, first.claims)]
            return self.ask(f"name-{first.number}", f"{text} Whose is it?", choices, [first.number])
        if bundle.may_be:
            choices = [option("other", "Someone else"), *(_naming(name, pages) for name in bundle.may_be)]
            choices.append(leaving_out("nobody", "No pupil: leave it out", pages))
            text = f"{bundle.student} ({first.source}) is not on the roster. Who is it?"
            self.ask(f"name-{first.number}", text, choices, [first.number])
        return ""

    def _about_copies(self, earlier: Bundle, later: Bundle, doubts: dict[int, str]) -> None:
        """Each page that both have is asked about alone, so that no choice costs another page."""
        # A page with no name stays with its pupil, though the one that it followed is left out.
        nameless = [each for each in (*earlier.leaves, *later.leaves) if not each.name]
        for one, other in product(earlier.leaves, later.leaves):
            if one.sheet != other.sheet:
                continue
            older, newer = (other, one) if time_order(one.when, other.when) > 0 else (one, other)
            choices = [option("both", "Both: they are two pupils, or two attempts")]
            for value, kept, dropped in (("first", older, newer), ("last", newer, older)):
                rest = [
                    each.number for each in nameless if each is not dropped and not doubts.get(each.number)
                ]
                more = [_naming(earlier.name, rest).decision] if rest else []
                only = leaving_out(value, f"Only {_place(kept)}", [dropped.number])
                is_part = bool(kept.answers) and kept.answers.keys() < dropped.answers.keys()
                choices.append(
                    _in_part(value, kept, dropped) if is_part else only.model_copy(update={"more": more})
                )
            name = f"twice-{other.number}"
            who = earlier.name if name_words(earlier.name) == name_words(later.name) else other.identity
            text = f"{one.source} and {other.source} are both from {who}. Which count?"
            if self._answered.get(name) != text:  # with a third copy, it may be about another pair
                self.queries.append(
                    Query(id=name, text=text, choices=choices, pages=[one.number, other.number])
                )
                doubts |= {each.number: doubts.get(each.number) or text for each in (one, other)}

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


def _in_part(value: str, part: Leaf, whole: Leaf) -> Option:
    """A pupil who answers some questions again keeps the other answers."""
    label = f"{_place(part)} for question {', '.join(part.answers)[:60]}, and {whole.source} for the rest"
    more = [
        Decision(action="correct", marks=[f"{whole.number}:{number}"], text=answer)
        for number, answer in part.answers.items()
        if answer
    ]
    return leaving_out(value, label, [part.number]).model_copy(update={"more": more})


def _foreign_pages(bundles: list[Bundle]) -> list[tuple[Bundle, Leaf]]:
    """Where the class has a sheet: the nameless photos that are not of it, and that few pupils have."""
    pages = [(bundle, leaf) for bundle in bundles for leaf in bundle.leaves if not leaf.typed]
    copies = Counter(leaf.sheet for _, leaf in pages)
    usual = max((copies[leaf.sheet] for _, leaf in pages if leaf.sheet_page), default=0)
    return [
        (bundle, leaf)
        for bundle, leaf in pages
        if not (leaf.sheet_page or leaf.name or leaf.kept) and 2 * copies[leaf.sheet] < usual
    ]


def _place(leaf: Leaf) -> str:
    return f"{leaf.source} ({leaf.when})" if leaf.when else leaf.source


def _pages(bundle: Bundle) -> list[int]:
    return [leaf.number for leaf in bundle.leaves]


def _naming(name: str, pages: list[int]) -> Option:
    return option(name, name, action="correct", field="student", marks=list(map(str, pages)), text=name)
