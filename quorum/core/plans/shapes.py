"""What the core needs to know of a plan. The stored classes in `schemas` fit these."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol


class Named(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def meaning(self) -> str: ...
    @property
    def unit(self) -> str: ...


class KnownLike(Named, Protocol):
    @property
    def value(self) -> str | None: ...
    @property
    def source(self) -> str: ...


class StepLike(Protocol):
    @property
    def kind(self) -> str: ...
    @property
    def inputs(self) -> Sequence[str]: ...
    @property
    def output(self) -> str: ...
    @property
    def unit(self) -> str: ...
    @property
    def formula(self) -> str | None: ...


class PlanLike(Protocol):
    @property
    def knowns(self) -> Sequence[KnownLike]: ...
    @property
    def unknowns(self) -> Sequence[Named]: ...
    @property
    def steps(self) -> Sequence[StepLike]: ...


@dataclass(frozen=True)
class Fault:
    step: str | None
    kind: str
    message: str
