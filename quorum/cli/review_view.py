"""A plan that is waiting for approval, laid out for a terminal."""

from collections.abc import Iterator
from contextlib import suppress

from rich.text import Text

from quorum.cli.sections import DASH, MARKS, print_numbered, print_section, say
from quorum.core.algebra.formula import Formula
from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.naming import Symbols
from quorum.core.plans.compute import read_relation, tree_of
from quorum.core.text.readable import readable
from quorum.core.units import read_unit
from quorum.nodes.solve.shown_symbols import symbols_of
from quorum.schemas.decision import Review
from quorum.schemas.plan import Plan, Revision
from quorum.schemas.transcription import Transcription
from quorum.schemas.working import YOUR_EDIT


def print_transcription(reading: Transcription) -> None:
    rows = [(Text(">", "dim"), readable(line)) for line in reading.written().splitlines() if line]
    if reading.labels:
        rows.append((Text(">", "dim"), f"Labels: {', '.join(reading.labels)}"))
    rows += [(DASH, note) for note in reading.notes]
    print_section(f"Read from the picture ({reading.reader})", rows)


def print_review(review: Review) -> None:
    plan, symbols = review.plan, symbols_of(review.plan)
    if review.reason:
        say(f"\n{review.reason}", "yellow")
    if review.problem and not review.transcription:
        print_section("Problem", [(Text(">", "dim"), readable(review.problem))])
    print_section("Assumptions", ((DASH, symbols.in_prose(readable(each))) for each in plan.assumptions))
    print_section("Given", ((DASH, each) for each in _knowns(plan)))
    print_numbered("Plan", _steps(plan))
    print_numbered("The working that it will give", review.steps)
    print_section("Revisions", ((DASH, _revision(each, symbols)) for each in review.revisions))
    findings = [(MARKS[False], symbols.in_prose(finding.message)) for finding in review.findings]
    if review.transcription:
        findings += [(MARKS[None], doubt) for doubt in review.transcription.doubts]
    print_section("Findings", findings or [(MARKS[True], "No fault was found.")])
    calls = f"about {review.expected_calls} model calls, and up to {review.most_calls} if the votes split"
    say(f"\nCarrying it out takes {calls if review.most_calls else 'no model call'}.")
    if review.draft:
        lines = [*_knowns(review.draft), *_steps(review.draft)]
        print_section(
            "Your saved edit, which goes with an approval or a rejection", ((DASH, each) for each in lines)
        )
    if review.error:
        say(f"Not carried out: {review.error}", "red")
    if review.feedback:
        say(f"Your feedback is kept: {review.feedback}")


def _knowns(plan: Plan) -> Iterator[str]:
    symbols = symbols_of(plan)
    for known in plan.knowns:
        symbol = symbols[known.name].text
        line = (
            f"{symbol} = {known.value} {_unit(known.unit)}".rstrip() if known.value else f"{symbol}, a symbol"
        )
        yield line if known.meaning in ("", symbol, known.name) else f"{line}: {known.meaning}"


def _steps(plan: Plan) -> Iterator[str]:
    """A saved edit may not be readable, and is then shown as it was typed."""
    symbols = symbols_of(plan)
    for step in (each for each in plan.steps if each.kind != "extract"):
        symbol = symbols[step.output].text
        formula = f"{symbol} = {step.formula}" if step.formula else symbol
        if step.formula:
            with suppress(CoreError):
                relation = read_relation(step.formula, step.output)
                left = f"{symbol} = " if isinstance(relation, Formula) else ""
                formula = left + symbols.text(tree_of(relation))
        elif step.kind == "convert" and step.inputs:
            formula = symbols[step.inputs[0]].text
        line = ": ".join(filter(None, [symbols.in_prose(readable(step.goal)).rstrip("."), formula]))
        line += f", in {_unit(step.unit)}" if step.unit else ""
        yield f"{line} · {YOUR_EDIT}" if step.output in plan.edited_steps else line


def _unit(text: str) -> str:
    with suppress(CoreError):
        return read_unit(text).pretty or text
    return text


def _revision(revision: Revision, symbols: Symbols) -> str:
    changes = ", ".join(
        symbols[name].text + (f" (was {revision.was[name]})" if name in revision.was else " (new)")
        for name in revision.changed
    )
    reasons = symbols.in_prose(" ".join(finding.message for finding in revision.findings))
    return f"Changed {changes or 'nothing'}." + (f" Why: {reasons}" if reasons else "")
