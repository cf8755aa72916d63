"""Tell a person where their own answer or working parts from a solution, with no model."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Literal

from quorum.core.judging.asked import asked_in
from quorum.core.prose.directions import WAY, are_opposed, ways_in
from quorum.core.prose.mentions import find_quantities
from quorum.core.text.readable import readable
from quorum.core.units import read_unit
from quorum.core.working.report import named_lines
from quorum.nodes.followup.chains import Reckoner
from quorum.nodes.followup.gravity import with_other_gravity
from quorum.nodes.followup.lines import (
    EQUALS,
    subject_of,
    values_of,
)
from quorum.nodes.followup.meant import CHAIN, PART, end_of, if_meant, is_about, unit_in
from quorum.nodes.followup.own_answer import answer_check
from quorum.nodes.followup.own_lines import checked_lines
from quorum.schemas.plan import Plan
from quorum.schemas.solution import Answer, Check, Solution

_BETWEEN = re.compile(r"[,;] |;|,(?!\d{3}\b)(?![^()]*\))| and | & | (?=\(?[a-h]\) )")
"""What parts two values on a line. The comma of 1,000 does not."""
_BETWEEN_NUMBERS = re.compile(r"[ (√−-]*\d[^=≈,;]*[=≈][ −-]*\d")
"""As in `3 × 4 = 13 m`, where the left side is a value to check and no name."""
_ALTERNATIVE = re.compile(r"\b(?i:or)\b|\b([^\W\d]\w*) ?=.* \1 ?=")
"""An "or", or one letter that is set twice."""


@dataclass(frozen=True)
class Parting:
    status: Literal["agrees", "differs", "unchecked"]
    reply: str
    checks: list[Check]
    line: int | None
    """The first that parts from the solution, or else the first that is false by itself."""


def parting_of(text: str, solution: Solution) -> Parting:
    parting = _parting(text, solution)
    if parting.status != "agrees" and (other := with_other_gravity(solution)):
        alike, remark = other
        if (second := _parting(text, alike)).status == "agrees":
            return replace(second, reply=f"{second.reply} {remark}")
    return parting


def _parting(text: str, solution: Solution) -> Parting:
    lines = [_as_equation(readable(line)) for line in text.splitlines()]
    written = [line for line in lines if line.strip()]
    answers = _answer_checks(written, solution)
    is_right = all(check.passed for check in answers)
    is_a_claim = bool(CHAIN.search(text) or _BETWEEN_NUMBERS.match(written[-1]))
    is_working = len(written) > 1 or is_a_claim or _is_on_the_way(written[-1], solution)
    is_wrong = any(check.passed is False for check in answers)
    is_unfinished = _is_on_the_way(written[-1], solution) and not any(check.passed for check in answers)
    by_line = list(checked_lines(lines, solution, may_blame=is_wrong or is_unfinished)) if is_working else []
    false = next((each for each in by_line if each.check.passed is False), None)
    is_first = false is not None and all(each.is_shared for each in by_line if each.number < false.number)
    said = []
    if false and is_first:
        said.append(f"Your working first parts from the solution here. {false.check.detail}")
    elif false and false.is_slip:
        said.append(f"Your working has a slip here. {false.check.detail}")
    elif false and false.has_parted:
        said.append(f"Your working has parted from the solution by this line. {false.check.detail}")
    said += [check.detail for check in answers]
    if false and not (is_first or false.is_slip or false.has_parted):
        said.append(
            "Your working reaches other values than the solution, but where it first parts could not be told."
        )
    elif by_line and is_wrong and not false:
        said.append("No slip was found in the lines that could be checked, so look at how you set it up.")
    doubts = [each.check.detail for each in by_line if each.is_in_doubt and is_right]
    said += doubts
    if unchecked := [e.number for e in by_line if e.check.passed is None and e.check.detail not in doubts]:
        said.append(f"Not checked: {named_lines(unchecked)}.")
        if is_right and not false:
            said.append("So only the answer is known to agree, not the working.")
    if is_right and not (false or doubts) and (strays := _strays(lines, solution)):
        said.append(f"Not in the solution, so not known to be right: {'; '.join(strays)}.")
    if solution.status == "unconfirmed":
        said.append("The solution itself is not confirmed, so it may be the one that is wrong.")
    status: Literal["agrees", "differs", "unchecked"] = "agrees" if is_right and not doubts else "unchecked"
    return Parting(
        "differs" if false or is_wrong else status,
        " ".join(said),
        [*(each.check for each in by_line), *answers],
        false.number if false and (is_first or false.is_slip) else None,
    )


def _strays(lines: Sequence[str], solution: Solution) -> list[str]:
    """The values that match nothing in the solution. Their arithmetic may hold, and their physics not."""
    if solution.tier == "exact":
        return []
    reckoner, strays = Reckoner(solution), []
    for number, line in enumerate(lines, 1):
        for piece in _BETWEEN.split(line):
            measured = [each.text for each in find_quantities(piece) if each.quantity.unit.text]
            if not (end := end_of(piece) if EQUALS.search(piece) else "".join(measured[-1:])):
                continue
            sides = reckoner.readings(end.rstrip("."))
            is_known = any(side.shows(each) for side in sides for each in reckoner.quantities)
            is_known = is_known or any(answer_check(each, [end], "").passed for each in solution.answers)
            if not is_known and find_quantities(end):
                strays.append(f"{end.rstrip('.')} in line {number}")
    return strays


def _with_heading(at: int, pieces: Sequence[str]) -> str:
    """A piece, after any words that lead up to it, as "Initially," and "Initial speed:" do."""
    before = pieces[at - 1] if at else ""
    is_heading = before and not re.search(r"[\d=≈]", before)
    return f"{before} {PART.sub('', pieces[at], count=1)}" if is_heading else pieces[at]


def _as_equation(line: str) -> str:
    """As "the stress = 5 MPa" for "the stress is 5 MPa (1 s.f.)"."""
    line = re.sub(r" \(?(?:to )?\d ?(?:s\.? ?f|d\.? ?p|sig\w*\.? figs?)\.?\)?$", "", line.rstrip())
    # A condition after a value, as in "V = 2 V at t = 3 s", is no further step of the chain.
    line = re.sub(r"(=[^=,;]*\d[^=,;]* \(?(?:at|when|after|for) \S+?) ?=", r"\1 is", line)
    return line if EQUALS.search(line) else re.sub(r"(?<=[a-z]{2}) is (?=[-−]?\d)", " = ", line)


def _is_on_the_way(line: str, solution: Solution) -> bool:
    """Whether it is about one of the solution's values that is not asked for."""
    name, asked = subject_of(line, solution), (solution.plan or Plan()).unknowns
    if name is None or not asked:
        return False
    values = values_of(solution)
    return all(
        each.name in values and values[each.name].dimension != values[name].dimension for each in asked
    )


def _answer_checks(lines: Sequence[str], solution: Solution) -> list[Check]:
    """An answer is what the working ends with. With several, it is what the working for each ends with."""
    answers, problem, is_exact = solution.answers, solution.problem, solution.tier == "exact"
    if len(answers) == 1:
        [answer], last = answers, len(lines) - 1
        if _is_on_the_way(lines[last], solution):  # the answer may stand earlier, or be still to come
            places = [at for at, line in enumerate(lines) if is_about(line, answer, solution)]
            if not places:
                return [answer_check(answer, [], problem)]
            last = _carried_on(places[-1], range(len(lines)), lines, answer)
        line = piece = lines[last]
        if not is_exact and answer.value is not None and not _has_candidates(line, answer):
            line, piece = _about_the_answer(lines[: last + 1], answer)
        check = answer_check(answer, _readings(line, answer), problem, is_exact=is_exact)
        check = _established(check, answer, [line, *lines[last + 1 :]], [] if is_exact else lines, problem)
        return [check if is_exact else if_meant(check, answer, piece, solution, is_labelled=True)]
    if is_exact:  # its answers are one set, as the roots of an equation are
        texts = [f"{each.name} = {each.text}" if len(each.name) == 1 else each.text for each in answers]
        whole = Answer(name="answer", text=", ".join(texts))
        return [answer_check(whole, ["\n".join(lines[-len(answers) :]), lines[-1]], problem)]
    checks = [(each, _part_check(each, lines, solution)) for each in answers]
    return [check.model_copy(update={"detail": f"{a.part or a.name}: {check.detail}"}) for a, check in checks]


def _about_the_answer(lines: Sequence[str], answer: Answer) -> tuple[str, str]:
    """The last line, less any later values of other kinds, and the piece of it that has the answer."""
    above, pieces = lines[:-1], [each.strip() for each in _BETWEEN.split(lines[-1])]
    valued = [at for at, each in enumerate(pieces) if find_quantities(end_of(each))]
    if not valued:
        return lines[-1], lines[-1]
    dimension = read_unit(answer.unit or "").dimension
    at = max((at for at in valued if unit_in(pieces[at]).dimension == dimension), default=valued[-1])
    line = lines[-1] if at == valued[-1] else pieces[at]
    return line, _with_heading(len(above) + at, [*above, *pieces])


def _readings(line: str, answer: Answer) -> list[str]:
    """The answer is what was written last, not what the arithmetic before it should have given."""
    if _has_candidates(line, answer):
        return [line]
    if answer.value is not None and find_quantities(end_of(line)):
        return [end_of(line)]
    return [f"{EQUALS.split(line)[0]}= {end_of(line)}" if CHAIN.search(line) else line, end_of(line)]


def _has_candidates(line: str, answer: Answer) -> bool:
    """Whether it offers more than one value that could be the answer."""
    ends = [end_of(piece) for piece in _BETWEEN.split(line)]
    if _ALTERNATIVE.search(line) or any(re.search(r"[±∓]|\+/?[-−]", end) for end in ends):
        return True
    dimension = read_unit(answer.unit or "").dimension
    kinds = [[each.quantity for each in find_quantities(end)] for end in ends]
    return sum(any(q.dimension == dimension or not q.unit.text for q in each) for each in kinds) > 1


def _part_check(answer: Answer, lines: Sequence[str], solution: Solution) -> Check:
    placed = [(row, piece.strip()) for row, line in enumerate(lines) for piece in _BETWEEN.split(line)]
    rows, pieces = [row for row, _ in placed], [piece for _, piece in placed]
    others = [each for each in solution.answers if each is not answer]

    def is_answer(piece: str, to: Answer) -> bool:
        return bool(answer_check(to, [end_of(piece)], "").passed)

    free: list[int] = []
    labelled: list[int] = []
    part = ""
    for at, piece in enumerate(pieces):
        part = label[1] if (label := PART.match(piece)) else part
        labelled += [at] if part and part == answer.part else []
        is_taken = any(part and part == each.part != answer.part for each in others)
        is_theirs = is_taken or any(is_about(piece, each, solution) for each in others)
        is_ours = is_about(piece, answer, solution) and not (is_taken and (label or free))
        if is_ours or not is_theirs or (part and part == answer.part):
            free.append(at)
    named = [at for at in free if is_about(pieces[at], answer, solution)]
    unclaimed = [at for at in free if not any(is_answer(pieces[at], each) for each in others)]
    place = solution.answers.index(answer)
    # Where nothing says which value is meant for this part, it is a right one, or the one in its place.
    found = named or [at for at in free if is_answer(pieces[at], answer)]
    found = found or ([place] if len(pieces) == len(others) + 1 and place in unclaimed else [])
    if not found:
        return answer_check(answer, [], "")
    last = found[-1]
    if named or len(pieces) > len(others) + 1:
        # A bare number on the way to another part's answer is that part's.
        ahead = max((at for at in range(len(pieces)) if at not in free), default=0)
        ours = [at for at in unclaimed if at > ahead or at in labelled or unit_in(pieces[at]).text]
        last = _carried_on(last, ours, pieces, answer)
        beside = [pieces[at] for at in unclaimed if rows[at] == rows[last]]
        if answer.value is not None and _has_candidates(", ".join(beside), answer):
            return _undecided(answer)
    check = answer_check(answer, _readings(pieces[last], answer)[-1:], "")
    check = _established(check, answer, pieces[last:], [pieces[at] for at in free], solution.problem)
    return if_meant(check, answer, _with_heading(last, pieces), solution, is_labelled=last in labelled)


def _undecided(answer: Answer) -> Check:
    detail = f"Your answer was not checked, since it has more than one value. The solution has {answer.text}."
    return Check(name="answer", passed=None, detail=detail)


def _carried_on(start: int, places: Sequence[int], pieces: Sequence[str], answer: Answer) -> int:
    """The last place, from `start` on, with a value of the answer's kind."""
    dimension = read_unit(answer.unit or "").dimension
    ends = {
        at: find_quantities(end_of(pieces[at])) for at in places if at > start and answer.value is not None
    }
    kinds = {at: found[-1].quantity for at, found in ends.items() if found}
    return max((at for at, q in kinds.items() if q.dimension == dimension or not q.unit.text), default=start)


def _established(
    check: Check, answer: Answer, pieces: Sequence[str], rivals: Sequence[str], problem: str
) -> Check:
    """The check of the first piece, unless words beside it, or a rival for the answer, leave it open."""
    if answer.value is not None and _has_candidates(pieces[0], answer):
        return _undecided(answer)
    if check.passed is None or answer.value is None:
        return check
    if words := _unread(pieces, problem):
        detail = f"Your answer was not checked, since '{words}' could not be. The solution has {answer.text}."
    elif not check.passed and any(answer_check(answer, [end_of(each)], "").passed for each in rivals):
        detail = f"Your working has the solution's {answer.text}, but ends with another value."
    else:
        return check
    return Check(name="answer", passed=None, detail=detail)


def _unread(pieces: Sequence[str], problem: str) -> str:
    """Words beside the first piece's value that may change what it means. The question's own do not."""
    found = find_quantities(pieces[0])
    if not found:
        return ""
    if condition := re.search(r"\b(?:at|when|after|for) \S+ is .*", pieces[0][found[0].end :]):
        return condition[0]
    lead, tail = pieces[0][: found[-1].start], pieces[0][found[-1].end :]
    asides = takewhile(lambda each: not (re.search(r"[\d=]", each) or PART.match(each)), pieces[1:])
    words = " ".join(re.findall(r"(?<![^ (])[A-Za-z]{2,}", " ".join([tail, *asides]))).lower()
    question, ways = asked_in(problem).question.lower(), ways_in(words)
    is_open = any(are_opposed(ours, theirs) for ours in ways for theirs in ways_in(question))
    is_asked = re.search(rf"\b{words}\b", question) and not is_open and (" " in words or not ways)
    # What a bare number counts, as in "5 apples", is left to `compare`.
    is_counted = not (ways or found[-1].quantity.unit.text) and tail.strip(" .") == words and " " not in words
    if words and not (is_counted or is_asked):
        return words
    pointing = re.search(rf"\b(?:{WAY}|depth)\b.*", EQUALS.split(lead)[0].strip().lower())
    return pointing[0] if pointing and pointing[0] not in question else ""
