"""Mathpix's reading of a page, with its retention turned off."""

import asyncio
from dataclasses import dataclass
from typing import Any

import httpx
from tenacity import AsyncRetrying, retry_if_exception_type, stop_after_attempt, wait_exponential

from quorum.core.boxes import Box
from quorum.core.marking.typeset_lines import TypesetLine
from quorum.settings import Credentials, Settings

MOST_CHARACTERS = 1_950_000
"""Of a base64 image."""

_ADDRESS = "https://api.mathpix.com"
_SECONDS = 30.0
_PICTURES = ("diagram", "chart", "figure")


class MathpixFailed(Exception):
    """Another reader should take the page."""


class _Passing(MathpixFailed):
    """It is worth trying again."""


@dataclass(frozen=True)
class MathpixReading:
    text: str
    confidence: float | None
    has_drawing: bool
    unreadable: int
    """How many lines it left out."""
    lines: list[TypesetLine]


async def read_with_mathpix(url: str, settings: Settings, credentials: Credentials) -> MathpixReading:
    """`url` is a data URL. Mathpix ignores EXIF, so the image must be upright already."""
    assert credentials.mathpix_app_id and credentials.mathpix_app_key
    headers = {
        "app_id": credentials.mathpix_app_id.get_secret_value(),
        "app_key": credentials.mathpix_app_key.get_secret_value(),
    }
    body = {
        "src": url,
        "formats": ["text"],
        "include_line_data": True,
        "metadata": {"improve_mathpix": False},
    }
    address = (credentials.mathpix_url or _ADDRESS).rstrip("/") + "/v3/text"
    retrying = AsyncRetrying(
        retry=retry_if_exception_type(_Passing),
        stop=stop_after_attempt(min(settings.retries, 1) + 1),  # there is another reader to fall back on
        wait=wait_exponential(multiplier=settings.retry_delay),
        reraise=True,
    )
    # Making a client loads certificates.
    async with await asyncio.to_thread(httpx.AsyncClient, headers=headers, timeout=_SECONDS) as http:
        reply: dict[str, Any] = await retrying(_post, http, address, body)
    lines = [line for line in reply.get("line_data") or [] if isinstance(line, dict)]
    if not isinstance(text := reply.get("text"), str) or not text.strip():
        raise MathpixFailed("it found no text")
    pictures = [line for line in lines if line.get("type") in _PICTURES]
    # The confidence of the whole is the chance that every line is right, which is low for any full page.
    sure = [
        each for line in lines if isinstance(each := line.get("confidence"), int | float) and line.get("text")
    ]
    whole = reply.get("confidence")
    return MathpixReading(
        text.strip(),
        min(sure, default=whole if isinstance(whole, int | float) else None),
        bool(pictures),
        sum(bool(line.get("error_id")) for line in lines if line not in pictures),
        [placed for line in lines if (placed := _placed(line))],
    )


def _placed(line: dict[str, Any]) -> TypesetLine | None:
    try:
        xs, ys = zip(*((int(x), int(y)) for x, y in line["cnt"]), strict=True)
        sure = float(line.get("confidence", 1.0))
    except (KeyError, TypeError, ValueError):
        return None
    if not (line.get("text") or line.get("error_id") or line.get("type") in _PICTURES):
        return None  # a column or a table, whose lines follow
    by_hand = bool(line.get("is_handwritten")) and not line.get("is_printed")
    box = Box(min(xs), min(ys), max(xs), max(ys))
    return TypesetLine(str(line.get("text") or ""), box, sure, by_hand, line.get("type") in _PICTURES)


async def _post(http: httpx.AsyncClient, address: str, body: dict[str, Any]) -> dict[str, Any]:
    try:
        response = await http.post(address, json=body)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise _Passing(f"it could not be reached ({type(error).__name__})") from None
    try:
        reply = dict(response.json())
    except (ValueError, TypeError):
        reply = {"error": "its reply was not JSON"}
    if response.is_success and not reply.get("error"):
        return reply
    # Most failures come with status 200.
    details = reply.get("error_info")
    code = details.get("id") if isinstance(details, dict) else None
    reason = str(code or reply.get("error") or "an error")[:200]
    if response.status_code == 401:
        reason = "it refused MATHPIX_APP_ID and MATHPIX_APP_KEY"
    passing = code == "sys_exception" or response.status_code == 429 or response.is_server_error
    raise (_Passing if passing else MathpixFailed)(
        reason + f" (HTTP {response.status_code})" * response.is_error
    )
