"""A loopback OpenAI-compatible server whose replies are written by hand.

    python -m benchmarks.relay FOLDER [PORT]
    QUORUM_BASE_URL=http://127.0.0.1:PORT/v1 QUORUM_MODEL=relay QUORUM_CALL_TIMEOUT=3600 \
        quorum solve --timeout 3600 "..."

Each request is written to FOLDER/NAME.request, and answered once FOLDER/NAME.reply holds something. The name
is a hash of the request, so a later run finds the replies that are already there.
"""

import hashlib
import json
import sys
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class Relay(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self, folder, port=0):
        super().__init__(("127.0.0.1", port), _Handler)
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)

    def reply_to(self, body):
        parts = [f"[{message['role']}]\n{message['content']}" for message in body["messages"]]
        if schema := body.get("response_format", {}).get("json_schema"):
            parts.append(f"[reply in JSON of this schema]\n{json.dumps(schema['schema'])}")
        text = "\n\n".join(parts)
        name = hashlib.sha256(f"{body.get('seed')} {text}".encode()).hexdigest()[:8]
        (self.folder / f"{name}.request").write_text(text, "utf-8")
        reply = self.folder / f"{name}.reply"
        if not reply.exists():
            print(f"Waiting for {reply}", flush=True)
        while not (reply.exists() and reply.stat().st_size):
            time.sleep(0.2)
        return reply.read_text("utf-8")


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        message = {"role": "assistant", "content": self.server.reply_to(body)}
        choice = {"index": 0, "message": message, "finish_reason": "stop"}
        data = json.dumps({"id": "relay", "model": body["model"], "choices": [choice]}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)


if __name__ == "__main__":
    relay = Relay(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 0)
    print(f"QUORUM_BASE_URL=http://127.0.0.1:{relay.server_port}/v1", flush=True)
    relay.serve_forever()
