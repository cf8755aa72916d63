"""`quorum.check` and `quorum.compare`: the core alone, with no model and no network.

Each loads only its own part of the core, on first use.
"""

from collections.abc import Collection, Hashable
from dataclasses import asdict
from functools import lru_cache
from numbers import Number
from typing import TYPE_CHECKING, Any, TypeVar

from quorum.core.judging.options import Form, Options
from quorum.displayed import Displayed
from quorum.errors import InputError

if TYPE_CHECKING:
    from quorum.core.judging.check import Verdict
    from quorum.core.judging.compare import Comparison

_Result = TypeVar("_Result")

_reused = lru_cache(maxsize=32, typed=True)(Options)


def check(
    statement: str,
    *,
    tolerance: float | None = None,
    figures: int | None = None,
    places: int | None = None,
    locale: str = "en",
    variables: Collection[str] = (),
) -> "Verdict":
    """Say whether a statement is true. Safe in any thread, and never raises on a string.

    At most one of `tolerance` (relative), `figures` and `places` sets the precision. `variables` are letters
    that are never units.
    """
    options = read_options(
        tolerance=tolerance, figures=figures, places=places, locale=locale, variables=variables
    )
    return check_statement(as_text(statement), options)


def compare(
    expected: str | float,
    given: str | float,
    *,
    tolerance: float | None = None,
    figures: int | None = None,
    places: int | None = None,
    require_units: bool = False,
    form: Form | None = None,
    locale: str = "en",
    variables: Collection[str] = (),
    problem: str | None = None,
) -> "Comparison":
    """Say whether `given` is the `expected` answer. Safe in any thread, and never raises on strings.

    The right value in another form than `form`, or than `problem` asks for, is `wrong_form`. Letters that
    `problem` uses as variables are not read as units. The other options are those of `check`.
    """
    from quorum.core.judging.compare import compare

    options = read_options(
        tolerance=tolerance,
        figures=figures,
        places=places,
        require_units=require_units,
        form=form,
        locale=locale,
        variables=variables,
        problem="" if problem is None else problem,
    )
    return _displayed(compare(as_text(expected), as_text(given), options=options))


def check_statement(text: str, options: Options) -> "Verdict":
    """Several lines are judged as a page is, and not run together into one statement."""
    if "\n" not in text.strip():
        from quorum.core.judging.check import check

        return _displayed(check(text, options=options))
    from quorum.core.working import check_lines

    return _displayed(check_lines(text, options=options))


def _displayed(result: _Result) -> _Result:
    """The core knows nothing of notebooks, so its results learn here to show themselves."""
    if not hasattr(result, "_repr_html_"):
        type(result)._repr_html_ = Displayed._repr_html_  # type: ignore[attr-defined]
    return result


def findings_in(text: str, layout: str | None, options: dict[str, Any]) -> tuple[str, list[dict[str, Any]]]:
    """The layout that a text was taken to have, and the verdict on each line that holds mathematics.

    A line that is taken as given has only `line`, and the status "given".
    """
    from quorum.core.working import check_text, layout_of

    read = read_options(**options)
    layout = layout or layout_of(text, options=read)
    report = check_text(text, layout, options=read)
    findings = [
        {"line": each.line, "text": each.text, **asdict(each.verdict)}
        | {"slip": each.slip, "carried_from": each.carried_from}
        for each in report.findings
    ]
    return layout, findings + [{"line": line, "status": "given"} for line in report.given]


def summary_of(kind: str, lines: list[dict[str, Any]]) -> dict[str, Any]:
    from quorum.core.working import Summary

    findings = [each for each in lines if each["status"] != "given"]
    given = [each["line"] for each in lines if each["status"] == "given"]
    summary = Summary([(each["line"], each["status"], each.get("carried_from")) for each in findings], given)
    return {
        "status": summary.status,
        "explanation": summary.explanation,
        "method": kind,
        "first_false_line": summary.first_false_line,
        "unchecked_lines": summary.unchecked_lines,
        "given_lines": given,
        "findings": findings,
    }


def read_options(**options: Any) -> Options:
    try:
        return _reused(**options) if isinstance(options.get("variables"), Hashable) else Options(**options)
    except (ValueError, TypeError) as error:
        raise InputError(str(error)) from None


def as_text(value: object) -> str:
    """Answer keys often hold numbers."""
    if isinstance(value, bool) or not isinstance(value, str | Number):
        raise InputError(f"Expected text, not {type(value).__name__}.")
    return value if isinstance(value, str) else str(value)
