"""The base of everything that is stored."""

from typing import TypeVar

from pydantic import BaseModel, ConfigDict

_T = TypeVar("_T")


class Record(BaseModel):
    """Immutable, so that parallel branches can share one."""

    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)


def by_key(old: dict[str, _T], new: dict[str, _T]) -> dict[str, _T]:
    """Merge by key. A list would be duplicated each time that a subgraph handed it back."""
    return old | new
