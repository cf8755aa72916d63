"""Put the class's readings together: into papers, against each other's copies, and against the key."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, replace

from quorum.core.marking.names import Roster
from quorum.core.marking.papers import Bundle, Leaf, bundles_of, find_sheets, sheet_order
from quorum.core.marking.posing import as_printed, sameness
from quorum.nodes.grade.changes import Changes
from quorum.nodes.grade.items import Item, items_on
from quorum.nodes.grade.matching import by_consensus, not_found, with_key
from quorum.nodes.grade.misprints import with_misprints_doubted
from quorum.nodes.grade.queries import Asking
from quorum.nodes.grade.typed import TypedPaper, key_reading, sheets_left_out, typed_papers
from quorum.schemas.grade import GradeState, Page, PageReading, QuestionReading
from quorum.schemas.gradebook import Amendment, PageSummary, Query
from quorum.schemas.tables import LeftOut, TableReading
from quorum.tools.models.ledger import Ledger

BLANK_PAGE = "It is blank."
_PAGE_MISSING = "Its page is missing."
_BY_HAND = "It is to be marked by hand."

Scripts = dict[Bundle, list[Item]]
"""Each pupil's paper, with its answers."""


@dataclass(frozen=True)
class Collation:
    """Every page is in one of the scripts, or is left out."""

    scripts: Scripts
    warnings: list[str]
    queries: list[Query]
    tables: list[TableReading]
    left_out: list[LeftOut]


def can_be_marked(page: PageSummary) -> bool:
    """By hand, if it has writing that could not be read."""
    return not page.error or (page.has_picture and page.error != BLANK_PAGE)


async def collated(state: GradeState, ledger: Ledger) -> Collation:
    pages = sorted(
        (page for page in state.pages.values() if can_be_marked(page)), key=lambda page: page.number
    )
    texts = await asyncio.gather(*(ledger.text(page.reading) for page in pages))
    readings = {
        p.number: PageReading.model_validate_json(t or "{}") for p, t in zip(pages, texts, strict=True)
    }
    return await asyncio.to_thread(_collate, state, readings)


def _collate(state: GradeState, readings: dict[int, PageReading]) -> Collation:
    changes = Changes.of(state)
    asking = Asking(changes)
    roster = Roster(state.roster, state.aliases)
    typed, tables = typed_papers(readings, changes, asking, roster)
    key_tables, key_doubt = key_reading(changes, asking)
    left_out = _left_out(state, typed, changes, asking)
    gone = {each.page for each in left_out}
    gone |= {at for at, each in readings.items() if each.typed and at not in typed}
    left_out += sheets_left_out(readings, changes)
    left_out += [each for page in readings.values() if page.typed for each in page.typed.left_out]
    left_out += changes.key_table.left_out
    readings = {page: reading for page, reading in readings.items() if page not in gone}
    items = {at: typed[at].items if at in typed else items_on(at, readings[at].questions) for at in readings}
    leaves = [_leaf(state.pages[str(at)], readings[at], typed.get(at), changes, roster) for at in readings]
    find_sheets(leaves)
    required = _blank_sheet(state)
    usual = required | by_consensus(leaves, items)
    bundles, warnings = bundles_of(leaves, state.roster, state.pages_per_paper, required)
    doubts = {page: row.doubt for page, row in typed.items()}
    doubts |= {page: why for page, why in asking.about_papers(bundles).items() if why}
    order = list(dict.fromkeys([*sorted(required, reverse=True), *sheet_order(bundles)]))
    scripts = {}
    for bundle in bundles:
        why = f"It is the same picture as a page of {bundle.student}."
        left_out += [LeftOut(source=each.source, reason=why, page=each.number) for each in bundle.doubles]
        own = _in_sheet_order(bundle, items, usual, order)
        own = own or _on_the_sheet(bundle, usual, order)
        first = bundle.leaves[0].number
        aside = typed[first].set_aside - {each.reading.number for each in own} if first in typed else set()
        lines = [each for each in changes.lines if each.number not in aside]
        own = _by_hand(bundle, with_key(first, own, lines), usual)
        scripts[bundle] = [
            _corrected(
                item, changes.about(item), [doubts.get(item.page, ""), key_doubt if item.entry else ""]
            )
            for item in own
            if not any(each.action == "remove" for each in changes.about(item))
        ]
    return Collation(with_misprints_doubted(scripts), warnings, asking.queries, tables + key_tables, left_out)


def _left_out(
    state: GradeState, typed: dict[int, TypedPaper], changes: Changes, asking: Asking
) -> list[LeftOut]:
    found = []
    for page in sorted(state.pages.values(), key=lambda page: page.number):
        otherwise = typed[page.number].no_pupil if page.number in typed else page.error or ""
        if not can_be_marked(page):
            found.append(LeftOut(source=page.source, reason=otherwise))
        elif page.reader == "typed" and page.number not in typed:
            continue  # `sheets_left_out` lists its sheet
        elif why := changes.why_left_out(page.number, otherwise):
            found.append(LeftOut(source=page.source, reason=why, page=page.number))
            if why == page.error:
                asking.about_an_unread_page(page)
    return found


def _leaf(page: Page, reading: PageReading, row: TypedPaper | None, changes: Changes, roster: Roster) -> Leaf:
    name, claims = roster.pupil_of(row.name, row.ids) if row else (reading.name, "")
    return Leaf(
        page.number,
        page.source,
        changes.names.get(page.number, name),
        bool(row) or reading.has_name_field,
        row.asked if row else [(each.number, sameness(each.problem)) for each in reading.questions],
        page.upload,
        typed=page.reader == "typed",
        identity=row.identity if row else "",
        claims=claims,
        when=row.when if row else "",
        unlike=bool(row and row.unlike),
        answers={each.reading.number: each.reading.answer for each in row.items} if row else {},
        may_be_the_key=bool(row and row.may_be_the_key),
        adds_up=bool(row and row.adds_up),
        confirmed=page.number in changes.names,
        kept=changes.is_kept(page.number),
        sheet_page=reading.sheet_page,
    )


def _unread_page(bundle: Bundle) -> int | None:
    return next((leaf.number for leaf in bundle.leaves if not leaf.questions and not leaf.typed), None)


def _on_the_sheet(bundle: Bundle, usual: dict[int, list[QuestionReading]], order: list[int]) -> list[Item]:
    """A paper that could not be read has the sheet's regions, so that its marks follow them if renumbered."""
    unread = _unread_page(bundle)
    asked = [not_found(each, _BY_HAND) for sheet in order for each in usual[sheet] if each.region]
    return [] if unread is None else items_on(unread, asked)


def _by_hand(bundle: Bundle, items: list[Item], usual: dict[int, list[QuestionReading]]) -> list[Item]:
    """A page that could not be read stands for the questions that its paper lacks, or else has one mark."""
    unread = _unread_page(bundle)
    if unread is None:
        return items
    asked = max(usual.values(), key=len, default=[]) or [QuestionReading(number="1", reader="ocr")]
    items = items or items_on(unread, [not_found(each, _BY_HAND) for each in asked])
    return [
        each if each.reading.legibility or each.reading.box else replace(each, page=unread) for each in items
    ]


def _blank_sheet(state: GradeState) -> dict[int, list[QuestionReading]]:
    """The questions on each page of the unfilled sheet, under the number that `find_sheets` gives it."""
    pages = defaultdict(list)
    for each in state.sheet.regions if state.sheet and state.sheet.source == "blank" else ():
        if each.kind != "name":
            asked = each.model_dump(include={"number", "problem", "instruction"})
            pages[-each.page].append(QuestionReading(**asked, reader="ocr", region=each.id))
    return dict(pages)


def _in_sheet_order(
    bundle: Bundle, items: dict[int, list[Item]], usual: dict[int, list[QuestionReading]], order: list[int]
) -> list[Item]:
    """With the questions of a missing page in their place, so that the next page does not take their key."""
    bundle.leaves.sort(key=lambda leaf: order.index(leaf.sheet))
    sheets = {leaf.sheet: items[leaf.number] for leaf in bundle.leaves}
    for sheet in bundle.missing:
        questions = [not_found(each, _PAGE_MISSING) for each in usual[sheet]]
        beside = [item for own in sheets.values() for item in own]
        sheets[sheet] = items_on(bundle.leaves[0].number, questions, beside)
    return [item for sheet in sorted(sheets, key=order.index) for item in sheets[sheet]]


def _corrected(item: Item, log: list[Amendment], doubts: list[str]) -> Item:
    for each in log:
        if each.action == "answer":
            changes = {"answer": each.now, "inked": True, "legibility": 1.0, "alternatives": [], "doubts": []}
            item = item.changed(**changes, reader="teacher")
        elif each.action == "problem":
            item = item.changed(problem=as_printed(each.now), problem_confidence=1.0, has_diagram=False)
            item = replace(item.changed(other_problem=""), own_problem="")
    for why in filter(None, doubts):
        item = item.doubted(why)
    return replace(item, log=log)
