"""What one stage of one run can do to the outside world."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from pydantic import BaseModel

from quorum.schemas.progress import Progress
from quorum.schemas.solve import Run
from quorum.tools.models.choice import Role
from quorum.tools.models.failures import Unreachable
from quorum.tools.models.ledger import Ledger
from quorum.tools.models.profiles import Profile
from quorum.tools.models.prompt import Prompt
from quorum.tools.resources import Resources
from quorum.tools.sandbox import Execution, SandboxUnavailable

_Reply = TypeVar("_Reply", bound=BaseModel)


@dataclass(frozen=True)
class Session:
    stage: str
    run: Run
    resources: Resources
    ledger: Ledger
    emit: Callable[[Progress], None]

    def profile(self, role: Role) -> Profile:
        return self.resources.gateway.models[role].profile

    async def ask(self, role: Role, prompt: Prompt) -> str:
        """Raises `CallFailed` for a reply that cannot be used, and `LimitReached` at the spending cap."""
        return await self.resources.gateway.ask(
            role,
            prompt,
            stage=self.stage,
            ledger=self.ledger,
            budget=self.run.options.budget_usd,
            report=self.working,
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
