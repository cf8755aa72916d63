"""Mark every paper, and lay the teacher's decisions over the marks."""

import asyncio
from collections import Counter
from typing import TypedDict

from quorum.core.marking.papers import Bundle, absent_from
from quorum.core.marking.posing import sameness
from quorum.nodes.grade.changes import Changes
from quorum.nodes.grade.class_queries import about_marks_for_answers, about_nothing_right, tables_of
from quorum.nodes.grade.collate import BLANK_PAGE, Collation, Scripts, can_be_marked, collated
from quorum.nodes.grade.items import PROBLEM_READ, Item
from quorum.nodes.grade.key_queries import about_the_key
from quorum.nodes.grade.marker import Marker
from quorum.nodes.grade.queries import Asking
from quorum.nodes.grade.read_page import NO_HOSTED_READER
from quorum.nodes.grade.row_queries import about_rows
from quorum.nodes.grade.settling import (
    basis_after,
    settled,
    with_marks_decided,
    with_passed_over,
    with_totals,
)
from quorum.nodes.stage import stage
from quorum.schemas.grade import GradeState, Solved
from quorum.schemas.gradebook import Gradebook, Mark, PageSummary, Paper
from quorum.schemas.solution import Status
from quorum.schemas.tables import KeyLine
from quorum.schemas.usage import Usage, notices
from quorum.tools.models.ledger import Ledger
from quorum.tools.models.prompt import digest
from quorum.tools.session import Session


class Update(TypedDict):
    gradebook: Gradebook
    decision: None


@stage
async def mark(state: GradeState, session: Session) -> Update:
    """No page is read again, so this is all that a new key or a decision costs."""
    ledger, changes = session.ledger, Changes.of(state)
    book = state.gradebook and with_marks_decided(state.gradebook, changes.log)
    book = book or await _marked(state, ledger, changes)
    marks, waiting = book.marks, len(book.review)
    unread = [page for page in _failed(book.pages, changes) if page.error != BLANK_PAGE]
    is_whole = bool(book.papers) and not unread and all(each.points_awarded is not None for each in marks)
    status: Status = "paused" if waiting or book.queries else "confirmed" if is_whole else "unconfirmed"
    is_empty = not any(map(can_be_marked, book.pages))
    summary = {
        "status": "cancelled" if state.cancelled else "failed" if is_empty else status,
        "warnings": with_passed_over(book.warnings, marks),
        "log": changes.log,
        "usage": Usage.of(ledger.calls),
        "seconds": round(ledger.clock.seconds(), 3),
        "error": state.refusal or ("No question was found on any page." if is_empty else None),
        "resumable": status == "paused" and not state.cancelled,
    }
    session.finished(f"{len(marks)} answers on {len(book.papers)} papers, {waiting} for review")
    await ledger.flush()
    if ledger.store:  # another process may be the next to work on it
        session.resources.release(state.run.id)
    return {"gradebook": book.model_copy(update=summary), "decision": None}


async def _marked(state: GradeState, ledger: Ledger, changes: Changes) -> Gradebook:
    found, asking = await collated(state, ledger), Asking(changes)
    papers = await asyncio.to_thread(_papers, state, found, changes, asking)
    pages = [PageSummary(**dict(page)) for page in sorted(state.pages.values(), key=lambda page: page.number)]
    failures = Counter(note for page in pages for note in page.notes if note.startswith("Reading with"))
    return Gradebook(
        run_id=state.run.id,
        name=changes.name,
        status="running",
        papers=papers,
        absent=absent_from(list(found.scripts), state.roster),
        pages=pages,
        warnings=[
            *(f"Page not marked: {page.source}. {page.error}" for page in _failed(pages, changes)),
            *_wrong_keys(found.scripts, [each for paper in papers for each in paper.questions]),
            *found.warnings,
            *notices(ledger.calls),
            *(f"{note} Another reader took {count} of the pages." for note, count in failures.items()),
            *{note for page in pages for note in page.notes if note == NO_HOSTED_READER},
        ],
        queries=found.queries + asking.queries,
        tables=found.tables,
        left_out=found.left_out,
        key=[KeyLine(**dict(each)) for each in changes.entries],
    )


def _failed(pages: list[PageSummary], changes: Changes) -> list[PageSummary]:
    return [page for page in pages if page.error and not changes.is_decided(page.number)]


def _papers(state: GradeState, found: Collation, changes: Changes, asking: Asking) -> list[Paper]:
    """A mark is made again only if something that it rests on has changed, or the teacher asks."""
    anew = (state.decision or {}).get("action") == "remark"
    before = {each.basis: each for each in state.gradebook.marks} if state.gradebook and not anew else {}
    marker, scripts = Marker(state.solved), found.scripts

    def marked(item: Item) -> Mark:
        basis = _basis(item, state.solved.get(sameness(item.problem)))
        return before.get(basis) or settled(marker.mark(item), item.log, basis)

    def undecided(item: Item, mark: Mark) -> Mark:
        """Queries rest on these, so that a decision on one mark never sends another back to wait."""
        is_decided = any(each.action in ("override", "accept") for each in item.log)
        return settled(marker.mark(item), [], mark.basis) if is_decided else mark

    decided = {bundle: list(map(marked, items)) for bundle, items in scripts.items()}
    papers = {each: _paper(each, list(map(undecided, scripts[each], decided[each]))) for each in scripts}
    # Only the marks can show that a table holds no answers, a row is no pupil's, or the key is misread.
    tables, rows = tables_of(papers), dict[int, str]()
    unread = {each.text for each in found.queries if each.no_default}
    for source, table in list(tables.items()):
        if all(unread & set(each.review_reasons) for own in table.values() for each in own):
            del tables[source]  # how it is read is asked first
        elif len(table) > 1 and all(m.overridden for own in table for m in decided[own] if m.student_answer):
            del tables[source]  # its cells may be the teacher's marks, which say nothing of the key
            papers = {bundle: paper for bundle, paper in papers.items() if bundle not in table}
        elif why := about_marks_for_answers(source, table, asking):
            rows |= {leaf.number: why for each in table for leaf in each.leaves}
        else:
            rows |= about_rows(table, asking)
    marks = [each for paper in papers.values() for each in paper.questions if not rows.get(each.page)]
    asked = {each.text for each in found.queries}  # marks that wait on these say nothing of the key yet
    marks = [each for each in marks if asked.isdisjoint(each.review_reasons)]
    lines = about_the_key(changes.entries, changes.key_table, marks, asking)
    for source, table in tables.items():
        sure = {
            bundle: [each for each in own if not lines.get(each.number)]
            for bundle, own in table.items()
            if not rows.get(bundle.leaves[0].number)
        }
        why = about_nothing_right(source, sure, asking)
        rows |= {leaf.number: why for each in sure for leaf in each.leaves}

    def doubted(item: Item, first: Mark) -> Mark:
        why = rows.get(item.page) or (lines.get(first.number) if first.student_answer else "")
        return marked(item.doubted(why)) if why else first

    return [_paper(each, list(map(doubted, scripts[each], decided[each]))) for each in scripts]


def _basis(item: Item, solved: Solved | None) -> str:
    records = filter(None, [item.reading, item.entry, solved])
    parts = [
        item.id,
        item.cell,
        item.own_problem,
        *(each.model_dump_json() for each in records),
    ]
    return basis_after(digest("\n".join(parts))[:16], item.log)


def _wrong_keys(scripts: Scripts, marks: list[Mark]) -> list[str]:
    items = (item for script in scripts.values() for item in script)
    found = (
        f"Wrong key for question {item.entry.number}? {mark.verification.detail}"
        for item, mark in zip(items, marks, strict=True)
        if item.entry and mark.expected_from == "key" and mark.verification.result == "conflict"
        if item.reading.problem_confidence >= PROBLEM_READ
    )
    return list(dict.fromkeys(found))


def _paper(bundle: Bundle, questions: list[Mark]) -> Paper:
    pages = [leaf.number for leaf in bundle.leaves]
    return with_totals(
        Paper(student=bundle.student, identity=bundle.identity, pages=pages, notes=bundle.notes), questions
    )
