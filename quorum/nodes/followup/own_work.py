"""Tell a person where their own answer or working parts from a solution, with no model."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from quorum.core.judging.compare import Comparison, compare
from quorum.core.judging.options import Options
from quorum.core.judging.standards import ROUTES_TOLERANCE
from quorum.core.text.readable import readable
from quorum.core.working.report import named_lines
from quorum.nodes.followup.lines import (
    EQUALS,
    FULL_FIGURES,
    ends_at,
    findings_on,
    stated,
    subject_of,
    values_of,
)
from quorum.nodes.solve.shown_symbols import symbols_of
from quorum.schemas.solution import Answer, Check, Solution

_CHAIN = re.compile(r"[=≈](?:(?! or | and |[,;] )[^=≈])+[=≈]")
"""As in `a = 6/2 = 3`, but not `x = 2 or x = 3`."""


@dataclass(frozen=True)
class Parting:
    status: Literal["agrees", "differs", "unchecked"]
    reply: str
    checks: list[Check]
    line: int | None
    """The first that is false, or that has another value than the solution has."""


def parting_of(text: str, solution: Solution) -> Parting:
    lines = [readable(line) for line in text.splitlines()]
    answers = _answer_checks([line for line in lines if line.strip()], solution)
    is_right = all(check.passed for check in answers)
    is_working = sum(bool(line.strip()) for line in lines) > 1 or bool(_CHAIN.search(text))
    by_line = dict(_line_checks(lines, solution, is_right=is_right)) if is_working else {}
    first = next((number for number, check in by_line.items() if check.passed is False), None)
    said = [f"Your working first parts from the solution here. {by_line[first].detail}"] if first else []
    said += [check.detail for check in answers]
    is_wrong = any(check.passed is False for check in answers)
    if by_line and is_wrong and not first:
        said.append("No slip was found in the lines that could be checked, so look at how you set it up.")
    if unchecked := [number for number, check in by_line.items() if check.passed is None]:
        said.append(f"Not checked: {named_lines(unchecked)}.")
    if solution.status == "unconfirmed":
        said.append("The solution itself is not confirmed, so it may be the one that is wrong.")
    status: Literal["agrees", "differs", "unchecked"] = "agrees" if is_right else "unchecked"
    return Parting(
        "differs" if first or is_wrong else status, " ".join(said), [*by_line.values(), *answers], first
    )


def _line_checks(lines: Sequence[str], solution: Solution, *, is_right: bool) -> Iterator[tuple[int, Check]]:
    """With the right answer, a name that has another value is taken to mean something else."""
    subjects = [subject_of(line, solution) for line in lines]
    values = values_of(solution)
    findings = findings_on(lines, solution, values.keys() - set(subjects))
    for number, (line, name) in enumerate(zip(lines, subjects, strict=True), 1):
        found = [each for each in findings if each.line == number]
        false = [each for each in found if each.verdict.status == "verified_false" and not each.carried_from]
        matches = ends_at(line, values[name]) if name else None
        ours = stated(name, solution) if name else ""
        passed: bool | None
        if matches is False and not is_right:
            passed, detail = False, f"The solution has {ours}."
            # Only a slip of arithmetic is worth explaining. The rest is in what the line starts from.
            if false and "lines above" not in false[0].verdict.explanation:
                detail = f"{false[0].verdict.explanation} {detail}"
        elif false:
            passed, detail = False, false[0].verdict.explanation
        elif any(each.carried_from for each in found):
            passed, detail = False, "It follows from an earlier error."
        elif found and all(each.verdict.status == "verified_true" for each in found):
            passed, detail = True, "It holds."
        elif matches and not re.search(r"\d", line.rpartition("=")[0].partition("=")[2]):
            passed, detail = True, f"The solution also has {ours}."
        elif re.search(r"[\d=]", line):
            passed, detail = None, "It could not be checked."
        else:
            continue
        yield (
            number,
            Check(name="line", passed=passed, detail=f"Line {number}, {line.strip().rstrip('.')}: {detail}"),
        )


def _answer_checks(lines: Sequence[str], solution: Solution) -> list[Check]:
    """The answer is what the last line ends with. Several answers may also stand on lines of their own."""
    answers, problem = solution.answers, solution.problem
    ends = [EQUALS.split(line)[-1].strip() for line in lines]
    if len(answers) == 1:
        return [_answer_check(answers[0], [lines[-1], ends[-1]], problem)]
    if solution.tier == "exact":  # its answers are one set, as the roots of an equation are
        texts = [f"{each.name} = {each.text}" if len(each.name) == 1 else each.text for each in answers]
        whole = Answer(name="answer", text=", ".join(texts))
        return [_answer_check(whole, ["\n".join(lines[-len(answers) :]), lines[-1]], problem)]
    pieces = [piece for line in lines for piece in re.split(r"[,;] | and ", line)]
    written = [re.sub(r"^\(?[a-h]\) ?", "", EQUALS.split(piece)[-1].strip()) for piece in pieces]
    checks = []
    for answer in answers:
        named = [
            end for piece, end in zip(pieces, written, strict=True) if _is_about(piece, answer, solution)
        ]
        in_order = [written[answers.index(answer)]] if len(written) == len(answers) else []
        check = _answer_check(answer, named[-1:] or written, "")
        if not named and not check.passed:  # nothing says which of the values is meant for this part
            rivals = [
                each
                for each in in_order
                if not any(_answer_check(other, [each], "").passed for other in answers)
            ]
            check = _answer_check(answer, rivals, "")
        checks.append(check.model_copy(update={"detail": f"{answer.part or answer.name}: {check.detail}"}))
    return checks


def _is_about(piece: str, answer: Answer, solution: Solution) -> bool:
    name = subject_of(piece, solution)
    if answer.part and re.match(rf"\(?{re.escape(answer.part)}\)", piece.strip()):
        return True
    return name is not None and answer.name in (name, readable(name), symbols_of(solution.plan)[name].text)


def _answer_check(answer: Answer, readings: Sequence[str], problem: str) -> Check:
    """`readings` are the texts that may be the person's answer, the likeliest last."""
    keys = [answer.text]
    if answer.value is not None:
        keys.insert(0, f"{answer.value:.{FULL_FIGURES}g} {answer.unit or ''}".strip())

    def compared(tolerance: float | None = None) -> list[Comparison]:
        options = Options(problem=problem, computed=True, tolerance=tolerance)
        return [compare(key, each, options=options) for each in reversed(readings) for key in keys]

    results = compared()
    passed: bool | None = None
    detail = f"Your answer could not be compared with the solution's, {answer.text}."
    if any(each.status == "equivalent" for each in results):
        passed, detail = True, f"Your answer agrees with the solution's, {answer.text}."
    elif misformed := [each for each in results if each.status == "wrong_form"]:
        passed, detail = False, misformed[0].explanation
    elif answer.unit and any(each.status == "equivalent" for each in compared(ROUTES_TOLERANCE)):
        detail = (
            f"Your answer is close to the solution's, {answer.text}, but not the same. Rounding may be why."
        )
    elif different := [each for each in results if each.status == "different"]:
        passed, detail = False, f"Your answer, {different[0].given}, is not the solution's, {answer.text}."
    return Check(name="answer", passed=passed, detail=detail)
