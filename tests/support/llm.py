"""A loopback server that speaks as OpenAI, Gemini, Anthropic, Ollama, Mathpix and Wolfram|Alpha do.

A script gives each stage its replies: one reply, a list whose last item repeats, or a function of the
request.
"""

import base64
import contextlib
import json
import re
import select
import threading
import uuid
from collections.abc import Iterable
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from quorum.tools.models import ollama_models, quotas
from tests.support import anthropic, ollama, providers
from tests.support.providers import Http

KEY = "sk-loopback-0123456789"
INPUT_TOKENS, OUTPUT_TOKENS = 1000, 200
HANG_UP = object()
"""Close the connection with no reply."""


@dataclass
class CutOff:
    reply: Any


@dataclass
class Slow:
    seconds: float
    reply: Any = None


@dataclass
class Written:
    """A streamed reply: pieces of text, pauses in seconds, and `threading.Event`s to wait for."""

    pieces: Iterable
    breaks_off: bool = False
    """Drop the connection after the last piece, as an engine that crashes does."""


@dataclass
class Raw:
    """A whole response body, sent with status 200."""

    body: dict


@dataclass
class Calls:
    """Calls of tools, each a name and its arguments."""

    calls: list


@dataclass
class Request:
    api: str
    model: str
    stage: str
    text: str
    """Every message."""
    question: str
    """The last message."""
    body: dict

    @property
    def images(self):
        """The bytes of each image that was sent, in any of the protocols."""
        found = re.findall(r'(?:;base64,|"data": ")([^"]+)', json.dumps(self.body))
        return [base64.urlsafe_b64decode(each.replace("+", "-").replace("/", "_")) for each in found]


class FakeModels(ThreadingHTTPServer):
    daemon_threads = True
    request_queue_size = 512

    def __init__(self, poll_seconds=0.01):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.replies = {"conditions": {"breaches": []}}
        self.refusals = {}  # by model, whatever it is asked
        self.call_ids = set()  # those given to Gemini's function calls
        self.most_at_once = self.at_once = 0
        self.hung_up = 0  # streams that the caller closed before their end
        self.pulled = {}  # Ollama's models, by name
        self.is_old_ollama = False  # it knows no `truncate`, and lists no capabilities
        self.listings = 0  # requests for those models
        self.poll_seconds = poll_seconds
        self.lock = threading.Lock()
        self.stopping = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(self.poll_seconds,), daemon=True).start()
        return self

    def __exit__(self, *_):
        quotas._lapses.clear()  # a later server may get this one's port
        ollama_models._listings.pop(self.url, None)
        self.stopping.set()
        self.shutdown()
        self.server_close()

    def script(self, **replies):
        self.replies |= replies

    def asked(self, stage):
        return [request for request in self.requests if request.stage == stage]

    def reply_to(self, request):
        with self.lock:
            earlier = len(self.asked(request.stage))
            self.requests.append(request)
        reply = self.replies.get(request.stage, Http(400, f"No script for {request.stage}"))
        reply = self.refusals.get(request.model, reply)
        if isinstance(reply, list):
            reply = reply[min(earlier, len(reply) - 1)]
        return reply(request) if callable(reply) else reply


def stage_of(schema):
    fields = set(schema.get("properties", ()))
    for stage, marks in {
        "route": {"key_indicators"},
        "audit": {"findings"},
        "conditions": {"breaches"},
        "plan": {"unknowns", "worded_answers"},
        "revise": {"unknowns"},
        "program": {"program", "solvable"},
        "voter": {"program"},
        "translate": {"statement"},
        "steps": {"final_answer"},
        "mathematics": {"mathematics"},
    }.items():
        if marks <= fields:
            return stage
    return "text"


def strict_fault(schema):
    """What OpenAI would reject in a strict schema. A lax server would hide it."""
    if isinstance(schema, list):
        return next(filter(None, map(strict_fault, schema)), None)
    if not isinstance(schema, dict):
        return None
    if banned := {"allOf", "not", "if", "prefixItems", "default"} & schema.keys():
        return f"{banned} is not permitted"
    if schema.get("type") == "object":
        if schema.get("additionalProperties") is not False:
            return "objects must be closed"
        if set(schema.get("required", ())) != set(schema["properties"]):
            return "every field must be required"
    return strict_fault(list(schema.values()))


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def handle(self):
        with contextlib.suppress(ConnectionError, json.JSONDecodeError):  # a caller that gave up
            super().handle()

    def do_GET(self):
        if self.path == "/api/tags":
            self.server.listings += 1
            return self._send(200, ollama.listing(self.server.pulled, is_old=self.server.is_old_ollama))
        address = urlsplit(self.path)
        asked = dict(parse_qsl(address.query))
        if address.path != "/v2/query" or asked.get("appid") != KEY:
            return self._send(401, "Invalid appid")
        reply = self.server.reply_to(Request("wolfram", "", "wolfram", self.path, asked["input"], asked))
        return self._fail(reply) if isinstance(reply, Http) else self._send(200, {"queryresult": reply})

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path.endswith(":generateContent"):
            api, model, key = "gemini", self.path.split("/")[-1].split(":")[0], self.headers["x-goog-api-key"]
            schema = body.get("generationConfig", {}).get("responseJsonSchema", {})
            turns = [body["systemInstruction"], *body["contents"]]
            texts = [
                part.get("text") or json.dumps(part.get("functionResponse", ""))
                for turn in turns
                for part in turn["parts"]
            ]
            if fault := providers.gemini_fault(model, body):
                return self._fail(fault)
            if providers.gemini_is_confused(body, self.server.call_ids):
                return self._send(200, _completion(api, model, ""))
            if key != KEY:
                return self._fail(Http(400, "API key not valid. Please pass a valid API key."))
        elif self.path == "/v1/chat/completions":
            api, model, key = "openai", body["model"], self.headers["Authorization"].removeprefix("Bearer ")
            schema = body.get("response_format", {}).get("json_schema", {}).get("schema", {})
            texts = [_words(message.get("content")) for message in body["messages"]]
            if fault := providers.chat_fault(body):
                return self._fail(fault)
            if key not in (KEY, "none"):
                return self._fail(Http(401, f"Incorrect API key provided: {key}"))
            if fault := strict_fault(schema):
                return self._fail(Http(400, f"Invalid schema: {fault}"))
        elif self.path == "/v1/messages":
            api, model = "anthropic", body["model"]
            schema = body.get("output_config", {}).get("format", {}).get("schema", {})
            texts = [body["system"], *(_words(message["content"]) for message in body["messages"])]
            if self.headers["Authorization"] != f"Bearer {KEY}" or not self.headers["anthropic-version"]:
                return self._fail(Http(401, "invalid x-api-key"))
            if fault := anthropic.fault(body):
                return self._fail(Http(400, fault))
        elif self.path in ("/api/show", "/api/chat"):
            api, model, schema = "ollama", body["model"], body.get("format", {})
            if not (pulled := self.server.pulled.get(model if ":" in model else f"{model}:latest")):
                return self._fail(Http(404, f"model '{model}' not found"))
            if self.path == "/api/show":
                return self._send(200, ollama.shown(pulled))
            if fault := ollama.fault(body, pulled, is_old=self.server.is_old_ollama):
                return self._fail(fault)
            texts = [message["content"] for message in body["messages"]]
        elif self.path == "/v1/responses":
            api, model, schema = "responses", body["model"], {}
            texts = [_words(item.get("content") or item.get("output")) for item in body["input"]]
            if fault := providers.responses_fault(body):
                return self._fail(fault)
        elif self.path == "/v3/text":
            api, model, schema, texts = "mathpix", "mathpix", {}, [""]
            if (self.headers["app_id"], self.headers["app_key"]) != ("quorum-app", KEY):
                return self._send(
                    401, {"error": "Invalid credentials", "error_info": {"id": "http_unauthorized"}}
                )
        else:
            return self._fail(Http(404, "No such route"))

        server = self.server
        if not schema and "fits this schema:\n" in texts[0]:
            schema = json.loads(texts[0].rpartition("fits this schema:\n")[2])
        stage = "mathpix" if api == "mathpix" else "look" if "tools" in body else stage_of(schema)
        reply = server.reply_to(Request(api, model, stage, "\n".join(texts), texts[-1], body))
        if isinstance(reply, Slow):
            with server.lock:
                server.at_once += 1
                server.most_at_once = max(server.most_at_once, server.at_once)
            server.stopping.wait(reply.seconds)
            with server.lock:
                server.at_once -= 1
            reply = reply.reply
        if isinstance(reply, Http):
            return self._fail(reply)
        if reply is HANG_UP:
            self.close_connection = True
            return None
        if api in ("anthropic", "ollama") and not isinstance(reply, Raw):
            cut, calls = isinstance(reply, CutOff), reply.calls if isinstance(reply, Calls) else []
            reply = "" if calls else reply.reply if cut else reply
            text = reply if isinstance(reply, str) else json.dumps(reply)
            if api == "ollama":
                return self._send(
                    200, ollama.lines(body, pulled, text, calls, OUTPUT_TOKENS, cut=cut).encode()
                )
            calls = {f"toolu_{uuid.uuid4().hex}": call for call in calls}
            return self._send(
                200, anthropic.message(body, text, calls, (INPUT_TOKENS, OUTPUT_TOKENS), cut=cut)
            )
        if body.get("stream"):
            return self._stream(body, reply)
        if isinstance(reply, Calls):
            ids = [f"call_{uuid.uuid4().hex}" for _ in reply.calls]
            server.call_ids.update(ids)
            return self._send(200, _tool_calls(api, model, dict(zip(ids, reply.calls, strict=True))))
        return self._send(200, reply.body if isinstance(reply, Raw) else _completion(api, model, reply))

    def _stream(self, body, reply):
        """As llama.cpp does it: a chunk for each piece, one for the reason, and one for the usage."""
        cut = isinstance(reply, CutOff)
        reply = reply.reply if cut else reply
        if not isinstance(reply, Written):
            reply = Written(re.findall(r"\s+|\S+", reply if isinstance(reply, str) else json.dumps(reply)))
        self.close_connection = True
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Transfer-Encoding", "chunked")
        self.send_header("Connection", "close")
        self.end_headers()

        def write(data):
            event = f"data: {data}\n\n".encode()
            self.wfile.write(b"%x\r\n%s\r\n" % (len(event), event))

        def chunk(delta, reason=None):
            choice = {"index": 0, "delta": delta, "finish_reason": reason}
            write(json.dumps({"id": "chatcmpl-1", "model": body["model"], "choices": [choice]}))

        try:
            chunk({"role": "assistant", "content": None})
            for piece in reply.pieces:
                if isinstance(piece, str):
                    chunk({"content": piece})
                elif isinstance(piece, threading.Event):
                    while not piece.is_set():
                        self._pause(0.01)
                else:
                    self._pause(piece)
        except ConnectionError:
            with self.server.lock:
                self.server.hung_up += 1
            return
        if reply.breaks_off:
            return
        chunk({}, "length" if cut else "stop")
        if body.get("stream_options", {}).get("include_usage"):
            write(json.dumps(_completion("openai", body["model"], "") | {"choices": []}))
        write("[DONE]")
        self.wfile.write(b"0\r\n\r\n")

    def _pause(self, seconds):
        """The caller sends nothing during a stream, so a socket that can be read has been closed."""
        if select.select([self.connection], [], [], seconds)[0] or self.server.stopping.is_set():
            raise ConnectionError

    def _fail(self, error):
        described = {"code": error.status, "message": error.message, **error.more}
        is_ollama = self.path.startswith("/api/")
        self._send(error.status, {"error": error.message if is_ollama else described}, error.headers)

    def _send(self, status, body, headers=None):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(data),
            **(headers or {}),
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)


def _words(content):
    return " ".join(part.get("text", "") for part in content) if isinstance(content, list) else content or ""


def _tool_calls(api, model, calls):
    plain = _completion(api, model, "")
    if api == "gemini":
        parts = [
            {"functionCall": {"id": key, "name": name, "args": args}, "thoughtSignature": providers.SIGNATURE}
            for key, (name, args) in calls.items()
        ]
        plain["candidates"][0]["content"]["parts"] = parts
        return plain
    made = [
        (key, {"name": name, "arguments": args if isinstance(args, str) else json.dumps(args)})
        for key, (name, args) in calls.items()
    ]
    if api == "openai":
        listed = [{"id": key, "type": "function", "function": call} for key, call in made]
        plain["choices"][0] |= {
            "finish_reason": "tool_calls",
            "message": {"role": "assistant", "tool_calls": listed},
        }
        if "gemini" in model:
            plain["choices"][0]["message"]["reasoning_details"] = providers.REASONING_DETAILS
        return plain
    output = [{"type": "function_call", "id": f"fc_{key}", "call_id": key, **call} for key, call in made]
    usage = {"input_tokens": INPUT_TOKENS, "output_tokens": OUTPUT_TOKENS}
    return {
        "id": "resp_1",
        "object": "response",
        "model": model,
        "status": "completed",
        "output": output,
        "usage": usage,
    }


def _completion(api, model, reply):
    cut = isinstance(reply, CutOff)
    reply = reply.reply if cut else reply
    text = reply if isinstance(reply, str) else json.dumps(reply)
    total = INPUT_TOKENS + OUTPUT_TOKENS
    if api == "gemini":
        content = {"role": "model", "parts": [{"text": text}]}
        return {
            "candidates": [{"content": content, "finishReason": "MAX_TOKENS" if cut else "STOP"}],
            "usageMetadata": {
                "promptTokenCount": INPUT_TOKENS,
                "candidatesTokenCount": OUTPUT_TOKENS - 50,
                "thoughtsTokenCount": 50,
                "totalTokenCount": total,
            },
        }
    message = {"role": "assistant", "content": text}
    return {
        "id": "chatcmpl-1",
        "model": model,
        "choices": [{"index": 0, "message": message, "finish_reason": "length" if cut else "stop"}],
        "usage": {"prompt_tokens": INPUT_TOKENS, "completion_tokens": OUTPUT_TOKENS, "total_tokens": total},
    }
