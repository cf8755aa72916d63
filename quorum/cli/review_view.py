"""A plan that is waiting for approval, laid out for a terminal."""

from contextlib import suppress

from rich.text import Text

from quorum.cli.sections import DASH, MARKS, print_numbered, print_section, say
from quorum.core.algebra.formula import Formula
from quorum.core.bounds.errors import CoreError
from quorum.core.plans.compute import read_relation
from quorum.core.text.readable import readable
from quorum.schemas.decision import Review
from quorum.schemas.plan import Known, Revision, Step
from quorum.schemas.transcription import Transcription


def print_transcription(reading: Transcription) -> None:
    rows = [(Text(">", "dim"), readable(line)) for line in reading.written().splitlines() if line]
    if reading.labels:
        rows.append((Text(">", "dim"), f"Labels: {', '.join(reading.labels)}"))
    rows += [(DASH, note) for note in reading.notes]
    print_section(f"Read from the picture ({reading.reader})", rows)


def print_review(review: Review) -> None:
    plan = review.plan
    if review.reason:
        say(f"\n{review.reason}", "yellow")
    if review.problem and not review.transcription:
        print_section("Problem", [(Text(">", "dim"), readable(review.problem))])
    print_section("Assumptions", ((DASH, readable(each)) for each in plan.assumptions))
    print_section("Given", ((DASH, _known(each)) for each in plan.knowns))
    print_numbered("Plan", (_step(each) for each in plan.steps if each.kind != "extract"))
    print_numbered("The working that it will give", review.steps)
    print_section("Revisions", ((DASH, _revision(each)) for each in review.revisions))
    findings = [(MARKS[False], finding.message) for finding in review.findings]
    if review.transcription:
        findings += [(MARKS[None], doubt) for doubt in review.transcription.doubts]
    print_section("Findings", findings or [(MARKS[True], "No fault was found.")])
    calls = f"about {review.expected_calls} model calls, and up to {review.most_calls} if the votes split"
    say(f"\nCarrying it out takes {calls if review.most_calls else 'no model call'}.")
    if review.draft:
        draft = review.draft
        lines = [*map(_known, draft.knowns), *(_step(each) for each in draft.steps if each.kind != "extract")]
        print_section(
            "Your saved edit, which goes with an approval or a rejection", ((DASH, each) for each in lines)
        )
    if review.error:
        say(f"Not carried out: {review.error}", "red")
    if review.feedback:
        say(f"Your feedback is kept: {review.feedback}")


def _known(known: Known) -> str:
    value = (
        f"{known.name} = {known.value} {known.unit}".rstrip() if known.value else f"{known.name}, a symbol"
    )
    return value if known.meaning in ("", known.name.replace("_", " ")) else f"{value}: {known.meaning}"


def _step(step: Step) -> str:
    formula = step.formula or step.output
    if step.formula:
        with suppress(CoreError):
            relation = read_relation(step.formula, step.output)
            formula = (
                f"{step.output} = {relation.pretty()}" if isinstance(relation, Formula) else relation.pretty()
            )
    elif step.kind == "convert" and step.inputs:
        formula = f"{step.output} = {step.inputs[0]}"
    line = ": ".join(filter(None, [readable(step.goal).rstrip("."), formula]))
    return f"{line}, in {step.unit}" if step.unit else line


def _revision(revision: Revision) -> str:
    changes = ", ".join(
        f"{name} (was {revision.was[name]})" if name in revision.was else f"{name} (new)"
        for name in revision.changed
    )
    reasons = " ".join(finding.message for finding in revision.findings)
    return f"Changed {changes or 'nothing'}." + (f" Why: {reasons}" if reasons else "")
