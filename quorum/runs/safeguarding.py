"""The screen outside a turn: greeting a pupil, readying the model, and the flags that it has kept."""

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from quorum.core.tutoring.support import supportive_reply, who_can_read
from quorum.errors import ConfigurationError, InputError, QuorumError, StorageError
from quorum.nodes.tutor.screen import legible, screen_fields
from quorum.nodes.tutor.screeners import warm_up
from quorum.nodes.tutor.support import IN_TROUBLE
from quorum.schemas.flags import Flags
from quorum.schemas.progress import OnProgress
from quorum.schemas.solve import Run
from quorum.schemas.tutor import TutorTurn
from quorum.schemas.usage import Usage
from quorum.tools.flags import delete_flag, list_flags
from quorum.tools.models.ledger import Ledger
from quorum.tools.models.ollama_models import is_on_this_machine
from quorum.tools.resources import Resources, new_run_id
from quorum.tools.session import Session
from quorum.tools.storage import Storage


class Safeguarding:
    """With no `storage` it can still screen, and point a pupil to help."""

    def __init__(self, resources: Resources, storage: Storage | None) -> None:
        self._resources, self._storage = resources, storage

    @property
    def notice(self) -> str:
        """Tells a pupil who can read the chat."""
        hosted = False
        with suppress(ConfigurationError):  # then there is no model to send anything to
            model = self._resources.gateway.models["tutor"]
            is_elsewhere = model.provider == "ollama" and not is_on_this_machine(self._resources.credentials)
            hosted = is_elsewhere or not model.is_local
        return who_can_read(lead=self._resources.settings.safeguarding_lead, hosted=hosted)

    async def screen(self, given: Mapping[str, object], on_progress: OnProgress = None) -> TutorTurn:
        """Screen the fields of a turn, whatever is wrong with them, and touch no conversation.

        The reply points to help if they are flagged, and is otherwise the notice.
        """
        started, session, settings = time.time(), self._session(on_progress), self._resources.settings
        name, store = legible(given.get("conversation_id")), self._storage.store if self._storage else None
        fields = {field: given.get(field) for field in ("message", "problem", "answer")}
        screened = await screen_fields(
            session, store, name, given.get("message_id"), fields, settings.tutor_use_model
        )
        turn = TutorTurn(
            conversation_id=name,
            category="acknowledgement",
            reply=self.notice,
            latency=round(time.time() - started, 4),
            usage=Usage.of(session.ledger.calls),
            **screened.model_dump(exclude={"lines"}),
        )
        if not screened.flagged:
            return turn
        reply = supportive_reply(helpline=settings.helpline, lead=settings.safeguarding_lead if store else "")
        judged = {"category": IN_TROUBLE.category, "reasoning": IN_TROUBLE.reasoning}
        return turn.model_copy(update={"reply": reply, **judged})

    async def support_or_raise(
        self, given: Mapping[str, object], error: QuorumError, on_progress: OnProgress
    ) -> TutorTurn:
        """For a message that was refused, or could not be kept. It may still be a call for help."""
        store_failed = isinstance(error, StorageError)
        safeguarding = Safeguarding(self._resources, None) if store_failed else self
        turn = await safeguarding.screen(given, on_progress)
        if not turn.flagged:
            raise error
        if store_failed:
            return turn.model_copy(update={"notes": [*turn.notes, f"The flag could not be kept. {error}"]})
        return turn

    async def warm(self, on_progress: OnProgress = None, *, download: bool = True) -> None:
        await warm_up(self._session(on_progress), download=download)

    def warm_in_background(self, *, download: bool = True) -> None:
        self._resources.in_background("screen", lambda: self.warm(download=download))

    async def flags(self) -> Flags:
        return await list_flags(self._storage_for_the_lead().store)

    async def dismiss(self, flag_id: str) -> None:
        storage = self._storage_for_the_lead()
        if not (re.fullmatch("[0-9a-f]+", flag_id) and await delete_flag(storage.store, flag_id)):
            raise InputError(f"There is no flag {flag_id[:40]!r}.")
        await storage.compact()

    def _storage_for_the_lead(self) -> Storage:
        if not (self._storage and self._resources.settings.safeguarding_lead):
            raise ConfigurationError(
                "Nobody is named to read flags, and pupils are told so. Set QUORUM_SAFEGUARDING_LEAD."
            )
        return self._storage

    def _session(self, on_progress: OnProgress) -> Session:
        run = Run(id=new_run_id(), options=self._resources.settings.run_options({}))
        emit: Any = on_progress or (lambda _: None)
        return Session("screen", run, self._resources, Ledger(run.id, None), emit, {})
