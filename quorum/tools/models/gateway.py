"""The one way to call a model: limits, retries and accounting all happen here and nowhere else."""

import asyncio
import json
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages.ai import UsageMetadata
from tenacity import AsyncRetrying, RetryCallState, stop_after_attempt
from tenacity.retry import retry_if_exception_type, retry_if_not_exception_type
from tenacity.wait import wait_exponential, wait_random

from quorum.errors import ConfigurationError
from quorum.schemas.runs import ModelChoice
from quorum.schemas.usage import Call
from quorum.settings import Credentials, Settings
from quorum.tools.embedded.weights import Report
from quorum.tools.models.allowance import payer
from quorum.tools.models.choice import Model, Profile, Role, choose_models, read_model
from quorum.tools.models.connections import Connections
from quorum.tools.models.dialects import output_cap
from quorum.tools.models.failures import CallFailed, NoQuota, Unreachable, classify
from quorum.tools.models.ledger import Ledger
from quorum.tools.models.ollama_models import address_of
from quorum.tools.models.prices import cost_of, how_to_price, is_priced, most_cost_of, usage_of
from quorum.tools.models.prompt import Prompt, digest
from quorum.tools.models.quotas import Quotas
from quorum.tools.models.replies import breakdown_in, read_reply
from quorum.tools.models.streaming import OnText

_CALL_SECONDS = 120.0
_LONGEST_WAIT = 60.0
_MOST_TOKENS_AN_IMAGE = 5000


class LimitReached(Exception):
    """The run's time, money or calls are spent."""


async def count_call(
    ledger: Ledger, budget: float | None, max_calls: int | None, *, paid: bool, advice: str = ""
) -> None:
    """Count a call that is about to start, or raise `LimitReached`. A free one needs no money."""
    if paid and budget is not None and ledger.spent >= budget:
        raise LimitReached(f"The spending cap of ${budget:g} was reached.{advice}")
    if paid and (paying := payer.get()) and await paying[0].is_spent(paying[1]):
        raise LimitReached(paying[0].refusal + advice)
    if ledger.cap.made >= (most := max_calls or ledger.cap.default):
        raise LimitReached(f"The cap of {most} calls was reached. QUORUM_MAX_CALLS sets it.")
    ledger.cap.made += 1


class Gateway:
    def __init__(
        self, settings: Settings, credentials: Credentials, supplied: Mapping[str, BaseChatModel]
    ) -> None:
        self._settings = settings
        self._credentials = credentials
        self._supplied = supplied
        self._connections = Connections(settings, credentials)
        self._quotas = Quotas(credentials)
        self._slots = asyncio.Semaphore(settings.max_concurrent_calls)

    @cached_property
    def models(self) -> dict[Role, Model]:
        """Chosen on first use: the exact tier works whatever the model settings are."""
        return choose_models(self._settings, self._credentials, self._supplied)

    def model(self, role: Role, earlier: Mapping[str, ModelChoice]) -> Model:
        """The model that a run began with, if it is named in `earlier`. A caller's own cannot be stored."""
        choice = earlier.get(role)
        if (
            not choice
            or choice.name.startswith("custom:")
            or {"model", f"{role}_model"} & self._supplied.keys()
        ):
            return self.models[role]
        model = replace(self.named(choice.name), profile=Profile[choice.profile])
        # Only a default model has substitutes. The defaults never give one hosted model to every role, so
        # a run with just one model is taken to have chosen it.
        if len({each.name for each in earlier.values()}) > 1:
            with suppress(ConfigurationError):  # today's settings may choose no model at all
                if model == self.models[role]:
                    return replace(model, substitutes=self.models[role].substitutes)
        return model

    def named(self, name: str) -> Model:
        return read_model(name, self._settings, self._credentials)

    async def prepare(self, models: Iterable[Model], report: Report, *, priced: bool) -> None:
        """Open the models. With `priced`, refuse one whose price is unknown."""
        for model in dict.fromkeys(models):
            # In a thread, because the first use loads the price list.
            if not await asyncio.to_thread(is_priced, model, self._settings.prices) and priced:
                raise ConfigurationError(
                    f"A budget is set, but the price of {model.name} is unknown. {how_to_price(model)}"
                )
            await self._connections.open(model, report)

    async def ask(
        self,
        model: Model,
        prompt: Prompt,
        *,
        stage: str,
        ledger: Ledger,
        budget: float | None,
        report: Report,
        max_calls: int | None = None,
        on_text: OnText = None,
        retry: bool = True,
    ) -> str:
        """The text of a whole reply, which fits the prompt's schema if it has one.

        `on_text` is given a streamed reply as it grows, and any reply once it is whole, usable or not.
        """
        request = prompt.request_hash(stage)

        async def attempt(serving: Model) -> Call:
            unanswered, advice = await asyncio.to_thread(self._at_worst, serving, prompt)
            async with self._slots:
                await count_call(ledger, budget, max_calls, paid=unanswered > 0, advice=advice)
                blank = Call(
                    stage=stage,
                    model=serving.name,
                    request=request,
                    started=time.time(),
                    cost_usd=None if unanswered else 0.0,
                    most_usd=unanswered,
                    notice=self._quotas.notice(model, serving) or self._ollama_notice(serving),
                )
                return await self._call(serving, prompt, blank, ledger, report, on_text)

        call = ledger.answered(request) or await self._quotas.first_reply(
            model, lambda serving: self._retrying(serving, retry)(attempt, serving)
        )
        text = await ledger.text(call.reply)
        if on_text:
            on_text(text)
        if call.error:
            raise CallFailed(call.error)
        return text

    async def aclose(self) -> None:
        await self._connections.aclose()

    def _ollama_notice(self, model: Model) -> str:
        """Nobody may have chosen it, so every run says that it was used."""
        if model.provider != "ollama":
            return ""
        where = "in Ollama's cloud" if model.in_cloud else f"on Ollama at {address_of(self._credentials)}"
        return f"This ran {model.id} {where}. QUORUM_MODEL chooses another model."

    def _retrying(self, model: Model, retry: bool) -> AsyncRetrying:
        delay = self._settings.retry_delay
        back_off = wait_exponential(multiplier=delay) + wait_random(0, delay / 2)

        def wait(state: RetryCallState) -> float:
            error = state.outcome.exception() if state.outcome else None
            asked = error.retry_after if isinstance(error, Unreachable) else 0.0
            return min(max(back_off(state), asked), _LONGEST_WAIT)

        # A caller's own client retries as the caller set it up.
        retries = self._settings.retries if retry and model.provider != "custom" else 0
        return AsyncRetrying(
            retry=retry_if_exception_type(Unreachable) & retry_if_not_exception_type(NoQuota),
            stop=stop_after_attempt(retries + 1),
            wait=wait,
            reraise=True,
        )

    async def _call(
        self, model: Model, prompt: Prompt, blank: Call, ledger: Ledger, report: Report, on_text: OnText
    ) -> Call:
        """Make one request, and record it however it ends. `blank` has its cost at the worst."""
        outcome: dict[str, Any] = {"error": "Stopped before it replied."}
        limit = self._settings.call_timeout or (None if model.is_local else _CALL_SECONDS)
        text = message = None
        try:
            async with asyncio.timeout(limit):
                message = await self._connections.send(model, prompt, report, on_text)
            outcome |= self._usage(model, message.usage_metadata)
            if breakdown := breakdown_in(message):
                raise breakdown
        except ConfigurationError:
            raise
        except Exception as error:  # any chat model may be passed in, so anything may be raised
            failure = classify(error, model, self._credentials.redact)
            outcome["error"] = str(failure)
            if message is None and not (isinstance(failure, Unreachable) and failure.may_be_billed):
                outcome |= {"cost_usd": 0.0, "most_usd": 0.0}
                if isinstance(failure, Unreachable):
                    ledger.cap.made -= 1  # or retries at a low rate limit would use up the run's calls
            raise failure from None
        else:
            text, fault = read_reply(message, prompt, model)
            outcome |= {"error": fault, "reply": digest(text)}
        finally:
            call = blank.model_copy(update=outcome | {"seconds": round(time.time() - blank.started, 3)})
            await ledger.record(call, text)
        return call

    def _usage(self, model: Model, tokens: UsageMetadata | None) -> dict[str, Any]:
        if tokens is None:
            return {}
        cost = cost_of(model, self._settings.prices, tokens)
        return {
            "input_tokens": tokens["input_tokens"],
            "output_tokens": tokens["output_tokens"],
            "cost_usd": cost,
            "most_usd": most_cost_of(model, self._settings.prices, tokens) if cost is None else 0.0,
        }

    def _at_worst(self, model: Model, prompt: Prompt) -> tuple[float, str]:
        """What a call counts as if it never reports its usage, and what to add to a refusal for spending."""
        prices = self._settings.prices
        sent = prompt.text() + json.dumps([prompt.tools, prompt.json_schema()])
        images = len(prompt.images) + sum(isinstance(turn.content, list) for turn in prompt.turns)
        tokens = usage_of(
            len(sent.encode(errors="replace")) + images * _MOST_TOKENS_AN_IMAGE,  # a token is a byte or more
            output_cap(model, prompt, self._settings.max_output_tokens),
        )
        advice = f" The price of {model.name} is unknown, so it counts as the dearest. {how_to_price(model)}"
        return most_cost_of(model, prices, tokens), "" if is_priced(model, prices) else advice
