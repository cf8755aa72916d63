"""What differs between the kinds of run. Each module is named for its graph."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import AbstractAsyncContextManager, suppress
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from langgraph.types import StateSnapshot

from quorum.errors import ConfigurationError, QuorumError
from quorum.runs import history
from quorum.schemas.decision import Decision
from quorum.schemas.gradebook import Gradebook
from quorum.schemas.progress import OnProgress
from quorum.schemas.runs import ModelChoice, RunRecord
from quorum.schemas.solution import Solution
from quorum.tools.models.choice import ROLES, Model, lasting_name
from quorum.tools.resources import Supplied, new_run_id

if TYPE_CHECKING:
    from quorum.runs.runner import Runner

_Result = TypeVar("_Result", Solution, Gradebook)

NOTHING_TO_DO = object()
"""In place of a graph's input, for which None means "go on from the checkpoint"."""


class Adapter(ABC):
    graph: history.Graph
    patience: ClassVar[float] = 0.0
    """How many seconds a decision waits for those before it to be carried out."""
    streaming: ClassVar[dict[str, Any]] = {}
    """Further arguments for the graph's `astream`."""

    def __init__(self, runner: "Runner") -> None:
        self.resources, self.storage, self.catalogue = runner.resources, runner.storage, runner.catalogue

    def run_id(self, work: Any, owner: str) -> str:
        return new_run_id()

    def claim(self, run_id: str) -> AbstractAsyncContextManager[object]:
        return self.catalogue.claim(run_id)

    async def refuse(self, work: Any, error: QuorumError, on_progress: OnProgress) -> Any:
        """Raise the error, or give a result in its place."""
        raise error

    @abstractmethod
    async def take_in(self, record: RunRecord, work: Any, on_progress: OnProgress) -> RunRecord:
        """Fill in a blank record from the submission."""

    async def next_input(self, record: RunRecord, on_progress: OnProgress) -> Any:
        return record.given

    def streaming_for(self, record: RunRecord) -> dict[str, Any]:
        return self.streaming

    def context(self, record: RunRecord) -> Supplied:
        return Supplied(self.resources, record.options, record.run_id, record.models)

    @abstractmethod
    async def conclude(self, record: RunRecord, state: Mapping[str, Any]) -> Any:
        """Store what should last, and give the caller's result. `state` is where the graph stopped."""

    async def result(self, record: RunRecord, *, running: bool) -> Any:
        """What a stored run amounts to now. A check is never stored, so it has neither this nor a summary."""
        raise TypeError(f"{type(self).__name__} stores no runs.")

    def summary(self, result: Any) -> dict[str, Any]:
        """The fields of the record that a listing shows."""
        raise TypeError(f"{type(self).__name__} stores no runs.")

    async def snapshot(self, run_id: str) -> StateSnapshot:
        return await self.graph.aget_state(history.thread(run_id))


class Resumable(Adapter, Generic[_Result]):
    """A kind that is stored before its graph starts, so that any process can continue it."""

    streaming: ClassVar = {"subgraphs": True}

    @abstractmethod
    async def check_decision(self, decision: Decision | None, now: _Result) -> None:
        """Refuse now what the graph would refuse later, when the caller may have gone."""

    def completed(self, decision: Decision, now: _Result) -> Decision:
        """The decision with all that the person has saved towards it."""
        return decision

    async def conclude(self, record: RunRecord, state: Mapping[str, Any]) -> _Result:
        record = await self.catalogue.get(record.run_id)
        result: _Result = await self.result(record, running=False)
        await self.catalogue.put(record, **self.summary(result), decision=None)
        return result

    def summary(self, result: _Result) -> dict[str, Any]:
        return {"status": result.status, "resumable": result.resumable, "cost_usd": result.usage.cost_usd}

    def models_now(self) -> dict[str, ModelChoice]:
        with suppress(ConfigurationError):  # the exact tier needs no model, and any other will report this
            return {role: self.choice_of(self.resources.gateway.models[role]) for role in ROLES}
        return {}

    @staticmethod
    def choice_of(model: Model) -> ModelChoice:
        return ModelChoice(name=lasting_name(model.name), profile=model.profile.name)

    @staticmethod
    def pending(record: RunRecord, snapshot: StateSnapshot) -> Decision | None:
        """The stored decision, unless the graph acted on it before a crash and has moved on."""
        return record.decision if record.decided_at == history.checkpoint_id(snapshot) else None
