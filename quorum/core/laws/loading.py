"""Load data whose entries are compared by identity."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

T = TypeVar("T")


def one_copy(load: Callable[[], T]) -> Callable[[], T]:
    """Like `functools.cache`, except that threads which call it together all get the same object."""
    kept: dict[None, T] = {}

    @wraps(load)
    def loaded() -> T:
        return kept[None] if kept else kept.setdefault(None, load())

    return loaded
