"""Have a model read a pupil's text for trouble and for claims: the tutor's own, or else the embedded one."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace

from quorum.core.tutoring.distress import in_distress
from quorum.core.tutoring.screening import pieces
from quorum.errors import ConfigurationError
from quorum.nodes.tutor.calling import within
from quorum.nodes.tutor.concern import Heard, concern_prompt, heard_in
from quorum.tools.embedded.weights import weights_path
from quorum.tools.models.allowance import payer
from quorum.tools.models.choice import Model
from quorum.tools.models.failures import CallFailed
from quorum.tools.models.gateway import LimitReached
from quorum.tools.models.prompt import Prompt
from quorum.tools.session import Session

HOSTED_SECONDS = 15.0
SMALL_SECONDS = 240.0
"""A small model answers in a few seconds. On a busy CPU, loading it and its examples can take two minutes."""
_CHARACTERS_A_SECOND = 30
"""What a small model reads on a busy CPU."""
_OVERDRAFT = 1.1
"""The screen may go on to this share of a user's daily limit, so that other work cannot use it all up."""


async def hear_with_model(
    session: Session, text: str, seen: Mapping[str, str], *, use_tutor_model: bool
) -> Heard:
    """Raises `CallFailed`, with each model's reason, if none answers."""
    reasons, tried = [], None
    if use_tutor_model:
        try:
            tried = session.model("tutor")
            if not await _is_at_hand(session, tried) and in_distress(text):
                raise CallFailed("The embedded model is not downloaded yet, and this could not wait.")
            return await _read(session, tried, text, seen, standing_in=False)
        except (CallFailed, ConfigurationError) as error:
            reasons.append(str(error))
    if not (tried and tried.provider == "embedded") and (spare := await _embedded_on_disk(session)):
        try:
            return await _read(session, spare, text, seen, standing_in=True)
        except (CallFailed, ConfigurationError) as error:
            reasons.append(str(error))
    raise CallFailed(" ".join(reasons) or "The tutor's model is turned off, and no embedded one is on disk.")


async def warm_up(session: Session, *, download: bool) -> None:
    """If the embedded model is the one that screens, load it and have it read its examples.

    What goes wrong here goes wrong again with the first message, and is recorded then.
    """
    with suppress(CallFailed, LimitReached, ConfigurationError):
        model = session.model("tutor")
        download = download and session.resources.settings.tutor_use_model
        if model.provider == "embedded" and (await _is_at_hand(session, model) or download):
            await session.resources.gateway.prepare([model], session.working, priced=False)
            await session.ask("tutor", concern_prompt("hello", compact=True))


async def _read(
    session: Session, model: Model, text: str, seen: Mapping[str, str], *, standing_in: bool
) -> Heard:
    compact, gateway = model.profile.compact or model.is_local, session.resources.gateway
    seconds = SMALL_SECONDS + len(text) // _CHARACTERS_A_SECOND if compact else HOSTED_SECONDS

    async def ask(prompt: Prompt) -> str:
        if not standing_in:
            return await session.ask("tutor", prompt)
        # Under the same stage, the ledger would give back the reply of the model that failed.
        stage, ledger = f"{session.stage} again", session.ledger
        return await gateway.ask(
            model, prompt, stage=stage, ledger=ledger, budget=None, report=session.working
        )

    async with within(seconds, f"{model.name} did not reply within {seconds:g} s."):
        await gateway.prepare([model], session.working, priced=False)
        with _overdraft():
            for piece in pieces(text):
                heard = heard_in(await ask(concern_prompt(piece, compact=compact, **seen)), compact=compact)
                if heard.worrying:
                    break
    return heard


@contextmanager
def _overdraft() -> Iterator[None]:
    paying = payer.get()
    if paying:
        paying = (replace(paying[0], daily_usd=paying[0].daily_usd * _OVERDRAFT), paying[1])
    token = payer.set(paying)
    try:
        yield
    finally:
        payer.reset(token)


async def _is_at_hand(session: Session, model: Model) -> bool:
    """Whether it can be asked with no download. Raises `ConfigurationError` for a name that is no model."""
    cache = session.resources.settings.cache
    if model.provider != "embedded":
        return True
    return await asyncio.to_thread(lambda: weights_path(model.id, cache).exists())


async def _embedded_on_disk(session: Session) -> Model | None:
    """Gigabytes are not fetched just because a hosted model has failed."""
    try:
        model = session.resources.gateway.named("embedded")
        return model if await _is_at_hand(session, model) else None
    except ConfigurationError:
        return None
