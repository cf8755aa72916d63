"""LangChain's Gemini client, mended to answer function calls as Gemini 3 requires.

Each response must carry its call's id, and hold its images inside it. Otherwise the model's next reply is
empty. LangChain drops the ids, and puts the images beside the response.
"""

from collections.abc import Awaitable, Callable
from typing import Any

import httpx
from google.genai import Client
from google.genai.types import Content, FunctionResponseBlob, FunctionResponsePart, HttpOptions, Part
from langchain_core.messages import AIMessage, BaseMessage
from langchain_google_genai import ChatGoogleGenerativeAI

from quorum.settings import Credentials
from quorum.tools.models.choice import Model


class GeminiClient(ChatGoogleGenerativeAI):
    def _prepare_request(self, messages: list[BaseMessage], **options: Any) -> dict[str, Any]:
        request = super()._prepare_request(messages, **options)
        contents: list[Content] = request["contents"]
        for content in contents:
            if content.parts and any(part.function_response for part in content.parts):
                content.parts = _with_images_inside(content.parts)
        ids = [call["id"] for each in messages if isinstance(each, AIMessage) for call in each.tool_calls]
        parts = [part for content in contents for part in content.parts or ()]
        calls = [part.function_call for part in parts if part.function_call]
        responses = [part.function_response for part in parts if part.function_response]
        for call_id, call, response in zip(ids, calls, responses, strict=True):
            call.id = response.id = call_id
        return request


def open_gemini(model: Model, credentials: Credentials) -> tuple[GeminiClient, Callable[[], Awaitable[None]]]:
    """The client, and what closes it."""
    address, key = credentials.endpoint("google")
    chat = GeminiClient(
        model=model.id,
        api_key=key,
        base_url=address,
        vertexai=False,
        use_interactions_api=False,  # that API stores requests
        max_retries=1,  # this SDK counts attempts, so 1 means no retry
        disable_streaming=True,
    )
    # Without a pool of ours, the SDK takes aiohttp wherever that is installed. LangChain can pass only a
    # transport, with which httpx would ignore HTTPS_PROXY, so its client is replaced.
    pool = httpx.AsyncClient(timeout=None, follow_redirects=True)
    options = HttpOptions(base_url=address, api_version="v1beta", httpx_async_client=pool)
    chat.client = client = Client(
        vertexai=False, api_key=key.get_secret_value() if key else None, http_options=options
    )

    async def close() -> None:
        client.close()
        await pool.aclose()
        await chat.aclose()

    return chat, close


def _with_images_inside(parts: list[Part]) -> list[Part]:
    """LangChain puts a response's images just before it."""
    kept: list[Part] = []
    images: list[FunctionResponsePart] = []
    for part in parts:
        if image := part.inline_data:
            blob = FunctionResponseBlob(mime_type=image.mime_type, data=image.data)
            images.append(FunctionResponsePart(inline_data=blob))
            continue
        if part.function_response and images:
            part.function_response.parts, images = images, []
        kept.append(part)
    return kept
