"""Distance and speed against time."""

import re
from collections.abc import Iterator

from quorum.core.algebra.calculus import has_calculus
from quorum.core.algebra.roots import inversions
from quorum.core.expressions.quantity import format_quantity
from quorum.core.expressions.tree import Name, Node, equation, names
from quorum.core.judging.standards import routes_agree
from quorum.core.units import read_unit
from quorum.exports.plots.curves import Mark, Plot, axis_label, curve_of, function_of
from quorum.exports.plots.plans import WorkedPlan

_AT_THE_START = re.compile(r"^(?:u|v_?[0io])\b|initial|launch|start", re.IGNORECASE)
_NOT_AT_THE_START = re.compile(r"^v_?f\b|final|average|mean", re.IGNORECASE)
_A_PERIOD = re.compile(r"^T\b|[Pp]eriod")


def _of_kind(worked: WorkedPlan, tree: Node, unit: str) -> list[str]:
    dimension = read_unit(unit).dimension
    return [
        name for name, value in worked.numbers.items() if name in names(tree) and value.dimension == dimension
    ]


def _is(worked: WorkedPlan, name: str, pattern: re.Pattern[str]) -> bool:
    return bool(pattern.search(f"{name} {worked.meanings.get(name, '')}"))


def motions(worked: WorkedPlan) -> Iterator[Plot]:
    """A distance or a speed from the start to the time in the problem, by a step that relates them."""
    for left, right in worked.sides.values():
        whole = equation(left, right)
        times = _of_kind(worked, whole, "s")
        if len(times) != 1 or _is(worked, times[0], _A_PERIOD) or has_calculus(whole):
            continue
        moving = _of_kind(worked, whole, "m") or _of_kind(worked, whole, "m/s")
        moving = [name for name in moving if not _is(worked, name, _AT_THE_START)]
        name = left.name if isinstance(left, Name) and left.name in moving else "".join(moving[:1])
        branches = inversions(left, right, name) if left != Name(name) else [right]
        if name and branches and _is_motion(worked, name, branches[0], times[0]):
            yield _over_time(worked, name, branches[0], times[0])


def _is_motion(worked: WorkedPlan, name: str, formula: Node, clock: str) -> bool:
    """`(u + v)·t/2` gives the distance at the end, but not on the way. Its rates show that."""
    speeds, end = _of_kind(worked, formula, "m/s"), worked.numbers[clock].si
    if end <= 0 or len(speeds) > 1 or any(_is(worked, each, _NOT_AT_THE_START) for each in speeds):
        return False
    start, middle, last = map(function_of(formula, clock, worked.scalars), (0, end / 2, end))
    rate = (last - start) / end
    accelerations = [abs(worked.numbers[each].si) for each in _of_kind(worked, formula, "m/s^2")]
    if worked.numbers[name].dimension == read_unit("m/s").dimension:
        return any(routes_agree(abs(rate), each) for each in accelerations)
    if accelerations:
        return any(routes_agree(abs(start - 2 * middle + last) * 4 / end**2, each) for each in accelerations)
    is_steady = not any(value.dimension == read_unit("m/s^2").dimension for value in worked.numbers.values())
    return is_steady and any(routes_agree(abs(rate), abs(worked.numbers[each].si)) for each in speeds)


def _over_time(worked: WorkedPlan, name: str, formula: Node, clock: str) -> Plot:
    unit, result = worked.reported(worked.numbers[name])
    end, value = worked.numbers[clock], worked.numbers[name].to(unit)
    in_si = function_of(formula, clock, worked.scalars)
    span = (0.0, float(end.magnitude))
    curve = curve_of("", lambda t: in_si(t * float(end.unit.factor)) / float(value.unit.factor), span)
    mark = Mark(
        span[1], float(value.magnitude), f"{worked.symbols[name].text} = {result} at {format_quantity(end)}"
    )
    title = f"{worked.symbols[name].text} = {worked.symbols.text(formula)}, against time"
    x_label = axis_label(worked.symbols[clock].text, end.unit, "time")
    return Plot(title, x_label, axis_label(worked.symbols[name].text, value.unit), [curve], [mark])
