"""Rectangles on a page, in pixels from its top left corner."""

from typing import Any, NamedTuple, TypeVar

_Picture = TypeVar("_Picture", bound=Any)


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def holds(self, x: float, y: float, margin: float = 0) -> bool:
        across = self.left - margin <= x <= self.right + margin
        return across and self.top - margin <= y <= self.bottom + margin

    def grown(self, margin: float) -> "Box":
        by = round(margin)
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def cut(self, pixels: _Picture) -> _Picture:
        part: _Picture = pixels[max(self.top, 0) : self.bottom, max(self.left, 0) : self.right]
        return part


def around(boxes: list[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def apart(a: Box, b: Box) -> int:
    """The clear paper between them, which is negative if they overlap."""
    return max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom)


def merged(boxes: list[Box], gap: float) -> list[Box]:
    """Join boxes that are closer than `gap`."""
    found: list[Box] = []
    for box in boxes:
        while near := [each for each in found if apart(box, each) < gap]:
            found, box = [each for each in found if each not in near], around([box, *near])
        found.append(box)
    return found
