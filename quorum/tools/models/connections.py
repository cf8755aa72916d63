"""Send one prompt to one model through its LangChain client, with the SDK's own retries off."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import AsyncExitStack
from typing import cast

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AIMessageChunk
from pydantic import SecretStr

from quorum.errors import ConfigurationError
from quorum.settings import Credentials, Settings
from quorum.tools.embedded.server import EmbeddedServer
from quorum.tools.embedded.weights import Report
from quorum.tools.models.choice import Model
from quorum.tools.models.compatible import ask_compatible
from quorum.tools.models.dialects import DIALECTS, is_compatible, output_cap, response_format
from quorum.tools.models.ollama import Ollama
from quorum.tools.models.prompt import Prompt
from quorum.tools.models.streaming import OnText, read_stream

_OPENAI = "https://api.openai.com/v1"
_EMBEDDED_MAX_TOKENS = 1024


class Connections:
    """The clients and embedded servers of one event loop, each opened on first use."""

    def __init__(self, settings: Settings, credentials: Credentials) -> None:
        self._settings = settings
        self._credentials = credentials
        self._chats: dict[Model, BaseChatModel] = {}
        self._servers: dict[Model, EmbeddedServer] = {}
        self._ollamas: dict[Model, Ollama] = {}
        self._refused_fields: defaultdict[Model, set[str]] = defaultdict(set)
        self._opening: defaultdict[Model, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._cleanup = AsyncExitStack()

    async def open(self, model: Model, report: Report) -> BaseChatModel | Ollama:
        """The model's client. For an embedded model this may mean a download, or a restart after a crash."""
        if model.chat is not None:
            return model.chat
        async with self._opening[model]:
            if model.provider == "ollama":
                if model not in self._ollamas:
                    self._ollamas[model] = await asyncio.to_thread(Ollama, model, self._credentials)
                    self._cleanup.push_async_callback(self._ollamas[model].aclose)
                return self._ollamas[model]
            if model.provider == "embedded":
                if model not in self._servers:
                    self._servers[model] = EmbeddedServer(model.id, self._settings)
                    self._cleanup.push_async_callback(self._servers[model].aclose)
                if not self._servers[model].running:
                    await self._servers[model].start(report)
                    self._chats.pop(model, None)
            if model not in self._chats:
                # Importing an SDK takes seconds, so it stays off the event loop.
                self._chats[model], close = await asyncio.to_thread(self._build, model)
                self._cleanup.push_async_callback(close)
            return self._chats[model]

    async def send(self, model: Model, prompt: Prompt, report: Report, on_text: OnText = None) -> AIMessage:
        """Only the embedded model and Ollama are streamed, so only their text reaches `on_text`."""
        chat = await self.open(model, report)
        cap = output_cap(model, prompt, self._settings.max_output_tokens)
        if isinstance(chat, Ollama):
            return await chat.ask(prompt, cap, on_text)
        if model.provider == "embedded":
            return await self._stream(chat, model, prompt, report, on_text)
        if model.provider == "anthropic":
            from quorum.tools.models.claude import ask_claude

            return await ask_claude(chat, model, prompt, cap)
        if is_compatible(model):
            return await ask_compatible(chat, prompt, cap, self._refused_fields[model])
        return await DIALECTS[model.provider](chat, model, prompt, cap)

    async def _stream(
        self, chat: BaseChatModel, model: Model, prompt: Prompt, report: Report, on_text: OnText
    ) -> AIMessage:
        messages = prompt.messages(spell_out_schema=True)

        async def read_prefix(slot: int) -> None:
            empty = messages[-1].model_copy(update={"content": ""})
            await chat.ainvoke([*messages[:-1], empty], extra_body={"id_slot": slot, "max_tokens": 1})
            report("The model is writing", 0, 0)  # replaces the notice that it is reading its examples

        async with self._servers[model].slot(prompt.prefix_hash(), read_prefix, report) as slot:
            body = response_format(prompt) | {
                "id_slot": slot,
                "max_tokens": prompt.max_tokens or _EMBEDDED_MAX_TOKENS,
                **prompt.sampling(),
            }
            chunks = chat.astream(messages, extra_body=body, stream_usage=True)
            # JSON may rightly hold the same line many times.
            return await read_stream(
                cast(AsyncGenerator[AIMessageChunk], chunks), on_text, stop_repeats=prompt.schema is None
            )

    async def aclose(self) -> None:
        await self._cleanup.aclose()
        self._chats.clear()
        self._servers.clear()
        self._ollamas.clear()

    def _build(self, model: Model) -> tuple[BaseChatModel, Callable[[], Awaitable[None]]]:
        if model.provider == "anthropic":
            from quorum.tools.models.claude import open_claude

            return open_claude(model, self._credentials)
        if model.provider == "google":
            from quorum.tools.models.gemini_client import open_gemini

            return open_gemini(model, self._credentials)

        import openai
        from langchain_openai import ChatOpenAI

        from quorum.tools.models.openrouter_client import OpenRouterClient

        address, key = self._endpoint(model)
        # Left alone, ChatOpenAI shares one pool across event loops and never closes it.
        pool = openai.DefaultAsyncHttpxClient(trust_env=model.provider != "embedded")
        if model.provider == "embedded":
            pool.headers["Connection"] = "close"  # llama.cpp drops a connection just as it is used again
        client = OpenRouterClient if model.provider == "openrouter" else ChatOpenAI
        chat = client(
            model=model.id,
            base_url=address,
            api_key=key or SecretStr("none"),
            max_retries=0,
            timeout=None,
            use_responses_api=False,
            disable_streaming=model.provider != "embedded",
            stream_chunk_timeout=None,  # a slow CPU may take minutes to read a prompt
            http_async_client=pool,
            http_socket_options=(),
        )
        return chat, pool.aclose

    def _endpoint(self, model: Model) -> tuple[str | None, SecretStr | None]:
        keys = self._credentials
        if model.provider == "embedded":
            return f"{self._servers[model].address}/v1", SecretStr(self._servers[model].key)
        if model.provider == "compatible":
            return self._settings.base_url or keys.openai_base_url, keys.compatible_api_key
        address, key = keys.endpoint(model.provider)
        if not address and model.provider != "openai":  # the SDK would send this key to OpenAI
            raise ConfigurationError(f"{model.name} needs an address in {model.provider.upper()}_BASE_URL.")
        return address or _OPENAI, key
