"""What one stage of one run can do to the outside world."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import TypeVar

from pydantic import BaseModel

from quorum.core.text.readable import readable
from quorum.schemas.progress import Progress, Reply
from quorum.schemas.runs import ModelChoice
from quorum.schemas.solve import Run
from quorum.tools.models.choice import Model, Profile, Role, other_provider
from quorum.tools.models.failures import Unreachable
from quorum.tools.models.ledger import Ledger
from quorum.tools.models.prompt import Prompt
from quorum.tools.resources import Resources
from quorum.tools.sandbox import Execution, SandboxUnavailable
from quorum.tools.showing import showing

_Reply = TypeVar("_Reply", bound=BaseModel)

SOLVING_ROLES: tuple[Role, ...] = ("router", "easy", "solver", "planner", "critic", "coder")
_HOSTED_SECONDS = 300.0
_LOCAL_SECONDS = 900.0


def default_seconds(models: Iterable[Model]) -> float:
    """The time limit of a run that was given none."""
    return _LOCAL_SECONDS if any(model.is_local for model in models) else _HOSTED_SECONDS


@dataclass(frozen=True)
class Session:
    stage: str
    run: Run
    """With the limits that hold now, which may have been raised since the run began."""
    resources: Resources
    ledger: Ledger
    emit: Callable[[Progress], None]
    models: Mapping[str, ModelChoice]
    for_pupils: bool = False
    """A pupil may have written the problem."""
    second_opinion: bool = False
    """Its work is to confirm another's, so it goes to another provider if one has a key."""

    def model(self, role: Role) -> Model:
        model = self.resources.gateway.model(role, self.models)
        return (self._other_than(model, role) or model) if self.second_opinion else model

    def author(self, role: Role, *stages: str) -> str:
        """The model that last answered one of these stages, or "" if no second opinion is to be had."""
        if not self._other_than(self.resources.gateway.model(role, self.models), role):
            return ""
        answered = (each for each in reversed(self.ledger.calls) if each.stage in stages and not each.error)
        return next((each.model for each in answered), "")

    def _other_than(self, model: Model, role: Role) -> Model | None:
        settings, credentials = self.resources.settings, self.resources.credentials
        return other_provider(model, role, settings, credentials, for_pupils=self.for_pupils)

    def profile(self, role: Role) -> Profile:
        return self.model(role).profile

    async def start_clock(self, roles: Sequence[Role] = SOLVING_ROLES) -> None:
        """Load the models first, so that a download does not count. It starts afresh on resume."""
        options, models = self.run.options, [self.model(role) for role in roles]
        clock = self.ledger.clock
        used = 0.0 if clock.allowed is None else clock.allowed - clock.left  # spent reading a picture
        await self.resources.gateway.prepare(models, self.working, priced=options.budget_usd is not None)
        clock.start(options.timeout or default_seconds(models), used)

    async def ask(
        self, role: Role, prompt: Prompt, *, shown_as: str | None = None, retry: bool = True
    ) -> str:
        """With `shown_as`, the person sees the reply under that heading as it is written.

        Without `retry`, a call that fails is not tried again.
        Raises `CallFailed` for a reply that cannot be used, and `LimitReached` at a cap on spending or calls.
        """
        if role == "tutor":  # a pupil is waiting
            prompt = replace(prompt, quick=True)
        # A request keeps its id when a run is resumed, so its reply replaces the one that was interrupted.
        reply_id = prompt.request_hash(self.stage)
        with showing(reply_id, shown_as, self._show_reply) if shown_as else nullcontext() as on_text:
            return await self.resources.gateway.ask(
                self.model(role),
                prompt,
                stage=self.stage,
                ledger=self.ledger,
                budget=self.run.options.budget_usd,
                max_calls=self.run.options.max_calls,
                report=self.working,
                on_text=on_text,
                retry=retry,
            )

    async def ask_for(self, schema: type[_Reply], role: Role, prompt: Prompt) -> _Reply:
        return schema.model_validate_json(await self.ask(role, replace(prompt, schema=schema)))

    async def execute(self, program: str) -> Execution:
        try:
            return await self.resources.sandbox.run(program)
        except SandboxUnavailable as error:
            raise Unreachable(str(error)) from error

    def working(self, message: str, done: int = 0, total: int = 0) -> None:
        fraction = done / total if total else None
        self.emit(Progress(run_id=self.run.id, stage=self.stage, message=message, fraction=fraction))

    def finished(self, message: str) -> None:
        self.emit(Progress(run_id=self.run.id, stage=self.stage, message=message, finished=True))

    def first_answer(self, answer: str) -> None:
        """Tell the person of an answer that is not yet checked. The views show a run's first one only."""
        if answer := " ".join(readable(answer).split()):
            message = f"First answer, not yet checked: {answer}"
            self.emit(Progress(run_id=self.run.id, stage=self.stage, message=message, first_answer=answer))

    def _show_reply(self, reply: Reply) -> None:
        message = f"{reply.heading}: {reply.error or reply.text.splitlines()[-1].strip()}"
        self.emit(Progress(run_id=self.run.id, stage=self.stage, message=message, reply=reply))
