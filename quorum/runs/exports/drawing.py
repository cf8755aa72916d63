"""Lay a plan out as a graph: each step is a box below the steps that it uses."""

from dataclasses import dataclass
from statistics import mean

from quorum.runs.exports.worked import Worked, tally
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
    rows = _rows(worked.plan)
    widest = max(map(len, rows))
    boxes: dict[str, Box] = {}
    for level, row in enumerate(rows):
        row.sort(key=lambda step: mean([boxes[name].x for name in step.inputs if name in boxes] or [1e9]))
        for place, step in enumerate(row):
            x = _MARGIN + (place + (widest - len(row)) / 2) * (WIDTH + _ACROSS)
            boxes[step.output] = _box(worked, worked.plan, step, x, _MARGIN + level * (HEIGHT + _DOWN))
    arrows = [
        _arrow(boxes[name], boxes[step.output])
        for step in worked.plan.steps
        for name in step.inputs
        if name in boxes
    ]
    width, height = widest * (WIDTH + _ACROSS) - _ACROSS, len(rows) * (HEIGHT + _DOWN) - _DOWN
    return Drawing(list(boxes.values()), arrows, width + 2 * _MARGIN, height + 2 * _MARGIN)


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
    value = made.text if made else f"{known.value or ''} {known.unit}" if known else step.unit
    is_answer = any(unknown.name == step.output for unknown in plan.unknowns)
    look = "doubt" if made and made.doubt else "answer" if is_answer else "given" if known else "step"
    return Box(x, y, _short(step.output), _short(value), tally(made), look)


def _short(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"


def _arrow(source: Box, target: Box) -> str:
    (x1, y1), y2 = (source.x + WIDTH / 2, source.y + HEIGHT), target.y - 2
    x2 = target.x + WIDTH / 2 + max(-WIDTH / 3, min(WIDTH / 3, (source.x - target.x) / 5))
    return f"M{x1:g} {y1:g} C{x1:g} {y2 - 14:g} {x2:g} {y2 - 26:g} {x2:g} {y2:g}"
