"""Lay a plan out as a graph: each step is a box below the steps that it uses."""

from dataclasses import dataclass
from itertools import accumulate, pairwise
from statistics import mean

from quorum.exports.solutions.worked import Worked
from quorum.nodes.solve.shown_steps import tally
from quorum.nodes.solve.shown_symbols import symbols_of
from quorum.schemas.plan import Plan, Step

WIDTH, HEIGHT = 156, 58
_ACROSS, _DOWN, _MARGIN = 20, 40, 4
_LONGEST_LABEL = 22


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    name: str
    value: str
    votes: str
    look: str


@dataclass(frozen=True)
class Drawing:
    boxes: list[Box]
    arrows: list[str]
    """SVG paths."""
    width: float
    height: float


def drawing_of(worked: Worked) -> Drawing | None:
    if not worked.plan or not worked.plan.steps:
        return None
    plan, rows = worked.plan, _rows(worked.plan)
    level = {step.output: at for at, row in enumerate(rows) for step in row}
    links = [(name, step.output) for step in plan.steps for name in step.inputs if name in level]
    # The middle of each box, and of a lane in each row that a value has to pass on its way down.
    middles: list[dict[str, float]] = []
    for at, row in enumerate(rows):
        sources = {step.output: step.inputs for step in row}
        sources |= {name: [name] for name, user in links if level[name] < at < level[user]}
        above = middles[-1] if middles else {}
        order = sorted(
            sources, key=lambda name: mean([above[s] for s in sources[name] if s in above] or [-1e9])
        )
        widths = [WIDTH + _ACROSS if level[name] == at else _ACROSS for name in order]
        ends = accumulate(widths, initial=-sum(widths) / 2)
        middles.append(
            {name: left + width / 2 for name, left, width in zip(order, ends, widths, strict=False)}
        )
    half = max(
        abs(x) + (WIDTH / 2 if level[name] == at else 0)
        for at, row in enumerate(middles)
        for name, x in row.items()
    )
    middles = [{name: x + half + _MARGIN for name, x in row.items()} for row in middles]
    boxes = [
        _box(worked, plan, step, middles[at][step.output] - WIDTH / 2, _top(at))
        for at, row in enumerate(rows)
        for step in row
    ]
    arrows = [
        _arrow(
            [*(row[name] for row in middles[level[name] : level[user]]), middles[level[user]][user]],
            level[name],
        )
        for name, user in links
        if level[name] < level[user]
    ]
    return Drawing(boxes, arrows, 2 * (half + _MARGIN), _top(len(rows)) - _DOWN + _MARGIN)


def _top(row: int) -> int:
    return _MARGIN + row * (HEIGHT + _DOWN)


def _rows(plan: Plan) -> list[list[Step]]:
    """A given sits just above its first use, which keeps its arrow short."""
    levels: dict[str, int] = {}
    for step in plan.steps:
        levels[step.output] = 1 + max((levels.get(name, 0) for name in step.inputs), default=-1)
    for step in plan.steps:
        if not step.inputs:
            uses = [levels[other.output] for other in plan.steps if step.output in other.inputs]
            levels[step.output] = max(0, min(uses, default=1) - 1)
    rows = ([step for step in plan.steps if levels[step.output] == at] for at in sorted(set(levels.values())))
    return list(rows)


def _box(worked: Worked, plan: Plan, step: Step, x: float, y: float) -> Box:
    made = worked.variables.get(step.output)
    known = next((each for each in plan.knowns if each.name == step.output), None)
    stated = f"{known.value or ''} {known.unit}" if known else step.unit
    if made and made.doubt:
        look = "doubt"
    elif any(unknown.name == step.output for unknown in plan.unknowns):
        look = "answer"
    else:
        look = "given" if known else "step"
    symbols = symbols_of(plan)
    value = symbols.in_prose(made.text) if made else stated
    return Box(x, y, _short(symbols[step.output].text), _short(value), tally(made), look)


def _short(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"


def _arrow(stops: list[float], first_row: int) -> str:
    """Through one place in each row. It arrives on the side that it comes from."""
    *passed, target = stops
    target += max(-WIDTH / 3, min(WIDTH / 3, (passed[-1] - target) / 5))
    path = f"M{stops[0]:g} {_top(first_row) + HEIGHT}"
    for row, (x, onward) in enumerate(pairwise([*passed, target]), first_row):
        y = _top(row) + HEIGHT
        path += f" V{y} C{x:g} {y + 24} {onward:g} {y + 12} {onward:g} {y + _DOWN - 2}"
    return path
