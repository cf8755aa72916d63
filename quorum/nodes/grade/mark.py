"""Mark every paper, and lay the teacher's decisions over the marks."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from typing import Any, TypedDict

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
from quorum.nodes.stage import stage
from quorum.schemas.grade import GradeState, Solved
from quorum.schemas.gradebook import Amendment, Gradebook, Mark, PageSummary, Paper
from quorum.schemas.solution import Status
from quorum.schemas.tables import KeyLine
from quorum.schemas.usage import Usage, notices
from quorum.tools.models.prompt import digest
from quorum.tools.session import Session


class Update(TypedDict):
    gradebook: Gradebook
    decision: None


@stage
async def mark(state: GradeState, session: Session) -> Update:
    """No page is read again, so this is all that a new key or a decision costs."""
    ledger = session.ledger
    found, changes = await collated(state, ledger), Changes.of(state)
    asking = Asking(changes)
    papers = await asyncio.to_thread(_papers, state, found, changes, asking)
    queries = found.queries + asking.queries
    pages = [PageSummary(**dict(page)) for page in sorted(state.pages.values(), key=lambda page: page.number)]
    failed = [page for page in pages if page.error and not changes.is_decided(page.number)]
    unread = [page for page in failed if page.error != BLANK_PAGE]
    failures = Counter(note for page in pages for note in page.notes if note.startswith("Reading with"))
    marks = [each for paper in papers for each in paper.questions]
    waiting = sum(each.needs_review for each in marks)
    settled = bool(papers) and not unread and all(each.points_awarded is not None for each in marks)
    status: Status = "paused" if waiting or queries else "confirmed" if settled else "unconfirmed"
    is_empty = not any(map(can_be_marked, pages))
    gradebook = Gradebook(
        run_id=state.run.id,
        name=changes.name,
        status="cancelled" if state.cancelled else "failed" if is_empty else status,
        papers=papers,
        absent=absent_from(list(found.scripts), state.roster),
        pages=pages,
        warnings=[
            *(f"Page not marked: {page.source}. {page.error}" for page in failed),
            *_wrong_keys(found.scripts, marks),
            *found.warnings,
            *notices(ledger.calls),
            *(f"{note} Another reader took {count} of the pages." for note, count in failures.items()),
            *{note for page in pages for note in page.notes if note == NO_HOSTED_READER},
        ],
        queries=queries,
        tables=found.tables,
        left_out=found.left_out,
        key=[KeyLine(**dict(each)) for each in changes.entries],
        log=changes.log,
        usage=Usage.of(ledger.calls),
        seconds=round(ledger.clock.seconds(), 3),
        error=state.refusal or ("No question was found on any page." if is_empty else None),
        resumable=status == "paused" and not state.cancelled,
    )
    session.finished(f"{len(marks)} answers on {len(papers)} papers, {waiting} for review")
    await ledger.flush()
    if ledger.store:  # another process may be the next to work on it
        session.resources.release(state.run.id)
    return {"gradebook": gradebook, "decision": None}


def _papers(state: GradeState, found: Collation, changes: Changes, asking: Asking) -> list[Paper]:
    """A mark is made again only if something that it rests on has changed, or the teacher asks."""
    anew = (state.decision or {}).get("action") == "remark"
    before = {each.basis: each for each in state.gradebook.marks} if state.gradebook and not anew else {}
    marker, scripts = Marker(state.solved), found.scripts

    def marked(item: Item) -> Mark:
        basis = _basis(item, state.solved.get(sameness(item.problem)))
        return before.get(basis) or _settled(marker.mark(item), item.log, basis)

    papers = {bundle: _paper(bundle, list(map(marked, items))) for bundle, items in scripts.items()}
    # Only the marks can show that a table holds no answers, a row is no pupil's, or the key is misread.
    tables, rows = tables_of(papers), dict[int, str]()
    unread = {each.text for each in found.queries if each.no_default}
    for source, table in list(tables.items()):
        if all(unread & set(each.review_reasons) for own in table.values() for each in own):
            del tables[source]  # how it is read is asked first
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

    return [_paper(each, list(map(doubted, scripts[each], papers[each].questions))) for each in scripts]


def _basis(item: Item, solved: Solved | None) -> str:
    records = filter(None, [item.reading, item.entry, solved, *item.log])
    parts = [
        item.id,
        item.cell,
        item.own_problem,
        *(each.model_dump_json(exclude={"time"}) for each in records),
    ]
    return digest("\n".join(parts))[:16]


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
    waiting = [each for each in questions if each.points_awarded is None]
    counted = [each for each in questions if each.points_awarded is not None]
    return Paper(
        student=bundle.student,
        identity=bundle.identity,
        pages=[leaf.number for leaf in bundle.leaves],
        score=round(sum(each.points_awarded or 0 for each in counted), 6),
        out_of=round(sum(each.points_possible for each in counted), 6),
        unmarked=round(sum(each.points_possible for each in waiting), 6),
        questions=questions,
        notes=bundle.notes,
    )


def _settled(mark: Mark, log: Sequence[Amendment], basis: str) -> Mark:
    """An acceptance covers the doubts that the teacher saw. An override stands until the answer changes."""
    override: Amendment | None = None
    accepted: set[str] = set()
    for each in log:
        if each.action == "override":
            override = each
        elif each.action == "answer" and each.now != each.was:
            override = None
        accepted |= set(each.reasons)
    changes: dict[str, Any] = {"needs_review": not accepted.issuperset(mark.review_reasons), "basis": basis}
    outcome: str = override.now if override else mark.outcome
    if override and override.points is not None:
        changes["points_awarded"] = points = min(override.points, mark.points_possible)
        if 0 < points < mark.points_possible:
            outcome = "partial"
        elif outcome in ("partial", "unreadable"):
            outcome = "correct" if points else "incorrect"
    elif (override or not changes["needs_review"]) and outcome != "unreadable":
        changes["points_awarded"] = mark.points_possible if outcome == "correct" else 0.0
    if override:
        changes |= {"outcome": outcome, "overridden": True, "needs_review": False, "confidence": 1.0}
        if outcome != mark.outcome:
            changes |= {"explanation": override.note, "misconception": None}
        given, most = override.points or 0, mark.points_possible
        why = f"You gave it {given:g} points, and it is now worth {most:g}."
        if (given > most or (given and override.out_of not in (None, most))) and why not in accepted:
            changes |= {"needs_review": True, "review_reasons": [why]}
    return mark.model_copy(update=changes)
