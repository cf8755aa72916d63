"""Tell each question's print from the pupil's working and answer."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from quorum.core.marking import cues
from quorum.core.marking.boxes import Box, around
from quorum.core.marking.layout import Fragment, Region, is_level, regions_in, rows_of, skipped_numbers

Reread = Callable[[Fragment, str], Fragment]
"""Reads a fragment as a pupil's writing, given the printed problem."""

BLANK = "□"
_VALUE_OF_LETTER = re.compile(r"([a-z]) ?= ?-?[\d./]+")
_FAR = 6.0
"""In characters' heights. After so much clear paper, writing is no longer the last question's."""


@dataclass
class Found:
    """One question, as it was read."""

    number: str
    problem: str = ""
    instruction: str = ""
    working: list[str] = field(default_factory=list)
    answer: str = ""
    alternatives: list[str] = field(default_factory=list)
    inked: bool = False
    legibility: float = 1.0
    problem_confidence: float = 1.0
    hard_hand: bool = False
    ruled_through: bool = False
    has_diagram: bool = False
    box: Box | None = None
    answer_box: Box | None = None
    doubts: list[str] = field(default_factory=list)


def questions_in(fragments: list[Fragment], size: float, reread: Reread) -> list[Found]:
    found = [question for _, question in asked_in(fragments, size, reread)]
    for number in skipped_numbers([each.number for each in found]):
        for each in (each for each in found if each.number == str(int(number) - 1) and each.working):
            each.doubts.append(f"Question {number} was not found, so this may hold its answer.")
        why = "The numbering skips it, so it may have been missed."
        found.append(Found(number, inked=True, legibility=0.0, problem_confidence=0.0, doubts=[why]))
    return found


def asked_in(
    fragments: list[Fragment], size: float, reread: Reread, *, all_print: bool = False
) -> list[tuple[Region, Found]]:
    """Each question, with the writing that it was made from."""
    regions, loose = regions_in(fragments, size)
    headings = [each for each in loose if _is_heading(each)]
    for region in regions:  # one between two sections has gone to the question above it
        inside = [each for each in region.fragments if _begins_section(each, region, size)]
        region.fragments = [each for each in region.fragments if each not in inside]
        headings += inside
    with_parts = {each.number[:-1] for each in regions if each.number.endswith(tuple("abcdefgh"))}
    stems = {each.number: each for each in regions if each.number in with_parts}
    found = []
    for region in regions:
        if all_print:
            region.fragments = [replace(e, role="print") if e.role == "text" else e for e in region.fragments]
        question = _question(region, size, reread)
        above = [each for each in headings if each.box.y < region.anchor.box.top]
        question.instruction = max(above, key=lambda each: each.box.y).text if above else ""
        if region.number[-1].isalpha() and (stem := stems.get(region.number[:-1])):
            text = " ".join(each.text for row in rows_of(stem.fragments, size) for each in row).strip()
            question.has_diagram |= any(each.role == "drawing" for each in stem.fragments)
            if cues.is_instruction(text) and not cues.has_digit(text):
                question.instruction = text
            else:
                question.problem = f"{text} {question.problem}".strip()
        if region.number not in stems:
            found.append((region, question))
    return found


def _is_heading(each: Fragment) -> bool:
    text = cues.without_section(each.text)
    is_question = re.search(r"[=?]|\d[-+×÷ ]+\d", text)
    return each.role in ("print", "text") and cues.is_instruction(text) and not is_question


def _begins_section(each: Fragment, region: Region, size: float) -> bool:
    above = [other.box.bottom for other in region.fragments if other.box.y < each.box.top]
    in_margin = each.box.left < region.anchor.box.left + size
    return _is_heading(each) and in_margin and bool(above) and each.box.top - max(above) > 1.5 * size


def _question(region: Region, size: float, reread: Reread) -> Found:
    found = Found(region.number, doubts=list(region.doubts))
    found.has_diagram = any(each.role == "drawing" for each in region.fragments)
    rows = rows_of([each for each in region.fragments if each.role != "drawing"], size)
    printed, slots, written = _sorted_out(rows, region, size)
    text = " ".join(BLANK if each.role == "slot" else _printed_text(each) for each in printed)
    text = re.sub(r"(?i) ?\b(?:final )?(?:answer|ans) ?[:=.]?$", "", cues.without_marks(text).strip())
    found.problem = re.sub(rf"(?: ?=)?(?: [£$€])?(?: {BLANK})?$", "", text).strip()
    found.problem_confidence = min((each.confidence for each in printed if each.role != "slot"), default=0.0)

    lines = [_joined([reread(each, found.problem) for each in row]) for row in written]
    filled = [reread(each, found.problem) for each in slots if each.inked]
    found.inked = bool(lines or filled)
    found.box = around([region.anchor.box, *(each.box for each in region.fragments)])
    found.answer_box = around([each.box for each in slots]) if slots else None
    if filled:
        answer = _joined(filled, ", ")
        if len(slots) > 1:
            found.doubts.append("It has more than one answer line.")
        pairs = ((slot.box, line.box) for slot in slots for line in lines)
        if any(is_level(a, b, size) and a.grown(size).holds(b.right, b.y) for a, b in pairs):
            found.doubts.append("Part of the answer may be off its line.")
    elif lines:
        answer = final_answer(lines, found.problem, written[0][0] in rows[0] and text.endswith("="))
        if slots:
            found.doubts.append("The answer line is empty, but something is written near it.")
        if cues.words_in(answer.text) > 3:
            found.doubts.append("The last line may be part of the question.")
    else:
        return found
    if len(lines) > 1 or filled or "=" in lines[0].text[3:]:
        found.working = [line.text for line in lines]
    found.answer, found.legibility, found.answer_box = answer.text, answer.confidence, answer.box
    others = [*answer.alternatives, *(_result(line.text) for line in lines if not filled)]
    found.alternatives = [each for each in dict.fromkeys(others) if each and each != answer.text]
    return found


def _printed_text(each: Fragment) -> str:
    return f"{each.text})" if each.role == "label" else each.text


def _sorted_out(
    rows: list[list[Fragment]], region: Region, size: float
) -> tuple[list[Fragment], list[Fragment], list[list[Fragment]]]:
    """The problem, the answer lines, and the pupil's other rows."""
    printed: list[Fragment] = []
    slots: list[Fragment] = []
    written: list[list[Fragment]] = []
    bottom = region.anchor.box.bottom
    has_drawing = any(each.role == "drawing" for each in region.fragments)
    for number, row in enumerate(rows):
        far = min(each.box.top for each in row) - bottom > _FAR * size and not has_drawing
        if far and (slots or written) and all(each.role in ("print", "text") for each in row):
            continue
        bottom, own = max(bottom, *(each.box.bottom for each in row)), list[Fragment]()
        has_slot = any(each.role == "slot" for each in row)
        in_problem = not number or (not written and not slots and _continues(row[0], printed, region, size))
        for at, each in enumerate(row):
            so_far = " ".join(other.text for other in printed)
            is_prompt = cues.is_prompt(each.text) and not (each.text == "=" and in_problem)
            runs_on = in_problem and not own and _runs_on(each, row[:at], so_far)
            if each.role == "slot":
                slots.append(each)
                if in_problem and (not at or row[at - 1] in printed):
                    printed.append(each)
            elif each.role == "pupil":
                own.append(each)
            elif is_prompt and printed and (has_slot or each.role == "print"):
                continue
            elif each.role in ("print", "sum") or runs_on:
                printed.append(each)
            elif not has_slot or cues.has_digit(each.text):  # else it is a unit, printed after the line
                own.append(each)
        if own:
            written.append(own)
    return printed, slots, written


def _continues(line: Fragment, printed: list[Fragment], region: Region, size: float) -> bool:
    """Whether a lower line is more of the print."""
    so_far = " ".join(each.text for each in printed)
    if line.role in ("sum", "label") or (line.role == "print" and not cues.is_prompt(line.text)):
        return True
    if line.role != "text" or not printed:
        return line.role == "text"
    starts = (printed[0].box.left, region.anchor.box.left)
    aligned = min(abs(line.box.left - start) for start in starts) < 0.5 * size
    if not cues.has_digit(so_far) and not so_far.endswith("?") and cues.words_in(so_far) < 4:
        return True
    close = line.box.y - printed[-1].box.y < 2.4 * size
    unfinished = cues.words_in(so_far) > 4 and not re.search(r"[.?:=)]$", so_far) and close
    may_answer = "?" in so_far and cues.has_digit(line.text) and not cues.is_instruction(line.text)
    if cues.words_in(line.text) > 2 and not may_answer:
        return True
    return aligned and unfinished and (cues.words_in(line.text) > 0 or line.text.endswith("?"))


def _runs_on(each: Fragment, before: list[Fragment], so_far: str) -> bool:
    """Whether more of a printed row is print, and not an answer written beside it."""
    if not before or before[-1].role in ("slot", "label") or not cues.has_digit(so_far):
        return not so_far.endswith("?") or not before or before[-1].role == "label"
    joins = re.search(r"[-+×÷(]$", so_far) or re.match(r"[+×÷]|=$", each.text)
    return cues.words_in(each.text) > 2 or bool(joins and not so_far.endswith(("=", "?")))


def _joined(parts: list[Fragment], joiner: str = "") -> Fragment:
    parts = [each for each in parts if each.text] or parts[:1]
    joiner = joiner or (", " if all("=" in each.text[1:] for each in parts) else " ")
    texts = [each.text for each in parts]
    alternatives = [
        joiner.join([*texts[:at], other, *texts[at + 1 :]])
        for at, each in enumerate(parts)
        for other in each.alternatives
    ]
    if len(texts) > 1:
        alternatives += texts
    sure = min(each.confidence if re.search(r"\w", each.text) else 0.5 * each.confidence for each in parts)
    box = around([each.box for each in parts])
    return Fragment("pupil", box, joiner.join(texts), sure, tuple(alternatives))


def final_answer(lines: list[Fragment], problem: str, beside_the_sign: bool = False) -> Fragment:
    """What follows a printed equals sign, unless the lines below carry it on. Otherwise the last line."""
    last = lines[0] if beside_the_sign and not lines[-1].text.startswith("=") else lines[-1]
    letters = [found[1] for line in lines[-2:] if (found := _VALUE_OF_LETTER.fullmatch(line.text))]
    if len(letters) == 2 and (letters[0] != letters[1] or re.search(r"\^2|²|\)\(", problem)):
        return _joined(lines[-2:], ", ")
    return replace(last, text=_result(last.text), alternatives=tuple(map(_result, last.alternatives)))


def _result(line: str) -> str:
    """The end of "8 + 16 = 24" or of "x = 8/2 = 4". An equation that is not solved yet stays whole."""
    line = re.sub(r"(?i)^(?:(?:answer|ans)\b ?[:=.]?|=|∴|so\b) ?", "", line).strip()
    first, *others = (part.strip() for part in line.split("="))
    if others and others[-1] and any(map(cues.is_calculation, (first, re.sub("[A-Za-z]{2,}", "", first)))):
        return others[-1]
    is_chain = len(others) > 1 and len(first) == 1 and all(map(cues.is_calculation, others))
    return f"{first} = {others[-1]}" if is_chain else line
