"""A solution, laid out for a terminal."""

from quorum.cli.review_view import print_review, print_transcription
from quorum.cli.sections import COLOURS, DASH, MARKS, print_numbered, print_section, say
from quorum.exports.layout import Headline, Maths, Shown, layout_of
from quorum.schemas.solution import Solution

_LONGEST_LINE = 72


def print_solution(solution: Solution) -> None:
    if solution.transcription:
        print_transcription(solution.transcription)
    shown = layout_of(solution)
    say()
    for answer, headline in zip(solution.answers, shown.answers, strict=True):
        say(_answer(headline, is_number=answer.value is not None), "bold")
    say(shown.trust, COLOURS.get(solution.status, "yellow"))
    if solution.review:
        print_review(solution.review)
    else:
        for remark in shown.remarks:
            print_section(remark.title, ((DASH, item) for item in remark.items))
        print_numbered("Steps", map(_step, shown.steps))
    print_section("Checks", ((MARKS[each.passed], each.detail) for each in shown.checks))
    others = [("\n  ".join([each.summary, *each.doubts]), each.agrees) for each in shown.others]
    print_section("Other attempts", ((MARKS[True] if agrees else DASH, text) for text, agrees in others))
    if solution.resumable:
        choices = " --approve, or --reject FEEDBACK, --plan FILE or --cancel" if solution.review else ""
        if solution.review and solution.transcription:
            choices += ", or --correct TEXT"
        say(f"\nContinue with: quorum resume {solution.run_id}{choices}")
    say()
    for line in (*solution.notes, _footer(solution)):
        say(line, "dim")


def _answer(headline: Headline, *, is_number: bool) -> str:
    label, text = headline.label, headline.maths.text
    if label and not headline.symbol:
        line = f"{label} {text}"
    elif is_number and label:
        line = f"{label} = {text}"
    else:
        line = f"{label or 'Answer'}: {text}"
    return f"{line} ({headline.status})" if headline.status else line


def _step(step: Shown) -> str:
    """The mathematics goes under its goal."""
    title = step.goal + (f" ({step.law})" if step.law else "") + (f" · {step.note}" if step.note else "")
    rows = [row for line in step.lines for row in _rows(line)]
    return "\n  ".join([title, *rows]) if title else "\n".join(rows)


def _rows(line: list[Maths]) -> list[str]:
    """A long line has a row for each piece, with the equals signs one above another."""
    whole = " ".join(piece.text + (f"  ({piece.meaning})" if piece.meaning else "") for piece in line)
    if len(whole) <= _LONGEST_LINE or len(line) == 1:
        return [whole]
    indent = " " * min(line[0].text.find("= "), 12)
    return [line[0].text, *(indent + piece.text for piece in line[1:])]


def _footer(solution: Solution) -> str:
    usage = solution.usage
    parts = [f"{solution.tier} tier"] if solution.tier else []
    if usage.model_calls:
        parts.append("1 model call" if usage.model_calls == 1 else f"{usage.model_calls} model calls")
        if usage.cost_usd is None:
            parts.append(f"at least ${usage.known_cost_usd:.4f}" if usage.known_cost_usd else "cost unknown")
        else:
            parts.append(f"${usage.cost_usd:.4f}" if usage.cost_usd else "no cost")
    return " · ".join([*parts, f"{solution.seconds:.1f} s", f"run {solution.run_id}"])
