"""What is found in a text, line by line."""

from collections.abc import Sequence
from dataclasses import dataclass

from quorum.core.judging.check import Verdict, VerdictStatus

_CARRIED = "carried"
_WORDS = {"verified_false": "false", "verified_true": "true", _CARRIED: "following from an error"}
_MOST_NAMED = 20


@dataclass(frozen=True)
class Finding:
    """A verdict on `text`, which was found on `line`, counting from 1."""

    line: int
    text: str
    verdict: Verdict
    slip: str | None = None
    """The known slip that would give this false line."""
    carried_from: int | None = None
    """The false line that this one follows from. It is then no new error, though its value is wrong."""

    @staticmethod
    def unchecked(line: int, text: str, reason: str) -> "Finding":
        return Finding(line, text, Verdict("cannot_verify", reason, "none", reading=text))


@dataclass(frozen=True)
class Report:
    """Every finding, in the order of the text. Mathematics that was not checked is `cannot_verify`."""

    findings: tuple[Finding, ...]
    given: tuple[int, ...] = ()
    """The lines that state a question, a formula or a value. They are used, and are not checked.

    One has a finding only if it is a question in words, whose answer could not be checked.
    """

    @property
    def false(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.verdict.status == "verified_false")

    @property
    def first_false(self) -> Finding | None:
        """For a worked solution, the first line that does not follow."""
        return next(iter(self.false), None)

    @property
    def summary(self) -> "Summary":
        return Summary(
            [(each.line, each.verdict.status, each.carried_from) for each in self.findings], self.given
        )


@dataclass(frozen=True)
class Summary:
    """The verdict on a whole text. It is true only if something was checked, and nothing was left."""

    findings: Sequence[tuple[int, VerdictStatus, int | None]]
    """The line, the status and `carried_from` of each."""
    given: Sequence[int]

    @property
    def first_false_line(self) -> int | None:
        return next((line for line, status, _ in self.findings if status == "verified_false"), None)

    @property
    def unchecked_lines(self) -> list[int]:
        return sorted({line for line, status, _ in self.findings if status == "cannot_verify"})

    @property
    def status(self) -> VerdictStatus:
        if self.first_false_line:
            return "verified_false"
        return "verified_true" if self.findings and not self.unchecked_lines else "cannot_verify"

    @property
    def explanation(self) -> str:
        kinds = [_CARRIED if carried else status for _, status, carried in self.findings]
        counts = [f"{kinds.count(kind)} {word}" for kind, word in _WORDS.items() if kind in kinds]
        checked = len(kinds) - kinds.count("cannot_verify")
        sentences = [f"Checked {checked}: {', '.join(counts)}."] if checked else []
        if not kinds:
            sentences.append("No calculation was found.")
        if self.first_false_line:
            is_surely_first = all(line >= self.first_false_line for line in self.unchecked_lines)
            error = "error" if is_surely_first else "error that I can show"
            sentences.append(f"The first {error} is on line {self.first_false_line}.")
        questions = set(self.unchecked_lines) & set(self.given)
        if questions:
            where = named_lines(sorted(questions))
            sentences.append(
                f"The calculations were checked, but not whether they answer the question on {where}."
            )
        if unchecked := [line for line in self.unchecked_lines if line not in questions]:
            sentences.append(f"Not checked: {named_lines(unchecked)}.")
        if given := [line for line in self.given if line not in questions]:
            sentences.append(f"Taken as given: {named_lines(given)}.")
        return " ".join(sentences)


def named_lines(lines: Sequence[int]) -> str:
    """As in "lines 1, 4 and 7"."""
    *others, last = map(str, lines[: _MOST_NAMED + 1])
    if len(lines) > _MOST_NAMED + 1:
        last = f"{len(lines) - _MOST_NAMED} more"
    return f"lines {', '.join(others)} and {last}" if others else f"line {last}"
