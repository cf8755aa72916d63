"""Ask Wolfram|Alpha whether it agrees. Its terms forbid keeping its results, so we keep our verdict."""

import asyncio
import logging
import re
import time
from collections.abc import Callable
from typing import Any
from urllib.parse import quote

import httpx
from langgraph.store.base import BaseStore

from quorum.settings import Credentials
from quorum.tools.models.prompt import digest

_ADDRESS = "https://api.wolframalpha.com"
_SECONDS = 15.0
_KEPT_SECONDS = 24 * 3600
_VERDICTS = ("quorum", "wolfram")


class _WithoutId(logging.Filter):
    """httpx logs every address that it asks for, and the id is in this one."""

    def filter(self, record: logging.LogRecord) -> bool:
        if "appid=" in (message := record.getMessage()):
            record.msg, record.args = re.sub(r"appid=[^&\s]*", "appid=***", message), ()
        return True


logging.getLogger("httpx").addFilter(_WithoutId())


class WolframFailed(Exception):
    """It means "not verified", never "wrong"."""


def link_to(query: str) -> str:
    return "https://www.wolframalpha.com/input?i=" + quote(query, safe="")


async def wolfram_agrees(
    query: str,
    answer: str,
    agrees: Callable[[list[str]], bool | None],
    credentials: Credentials,
    store: BaseStore | None,
) -> bool:
    """`agrees` judges the texts of its result. `answer` is never sent."""
    key, now = digest(query, answer), time.time()
    if store and (item := await store.aget(_VERDICTS, key)) and now - item.value["time"] < _KEPT_SECONDS:
        return bool(item.value["agrees"])
    verdict = await asyncio.to_thread(agrees, await _results(query, credentials))
    if verdict is None:
        raise WolframFailed("its result could not be compared")
    if store:
        for old in await store.asearch(_VERDICTS, limit=10_000):
            if now - old.value["time"] >= _KEPT_SECONDS:
                await store.adelete(_VERDICTS, old.key)
        await store.aput(_VERDICTS, key, {"agrees": verdict, "time": now}, index=False)
    return verdict


async def _results(query: str, credentials: Credentials) -> list[str]:
    assert credentials.wolfram_app_id
    asked = {
        "appid": credentials.wolfram_app_id.get_secret_value(),
        "input": query,
        "output": "json",
        "format": "plaintext",
    }
    address = (credentials.wolfram_url or _ADDRESS).rstrip("/") + "/v2/query"
    try:
        async with await asyncio.to_thread(httpx.AsyncClient, timeout=_SECONDS) as http:
            response = await http.get(address, params=asked)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise WolframFailed(f"it could not be reached ({type(error).__name__})") from None
    try:
        result: dict[str, Any] = response.json()["queryresult"]
        if response.is_error or result.get("error"):
            raise ValueError
        pods = result.get("pods") or []
        chosen = [pod for pod in pods if pod.get("primary")] or [
            pod for pod in pods if pod.get("id") in ("Result", "Solution")
        ]
        texts = [
            str(each["plaintext"])
            for pod in chosen[:1]
            for each in pod.get("subpods", ())
            if each.get("plaintext")
        ]
    except (ValueError, KeyError, TypeError, AttributeError):
        raise WolframFailed(
            f"it answered with an error (HTTP {response.status_code}); check WOLFRAM_APP_ID"
        ) from None
    if not texts:
        raise WolframFailed("it did not understand the query")
    return texts
