"""A chat server on loopback that speaks OpenAI's protocol and does as a test's script says."""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

HANG = object()
"""No answer, until the client gives up."""
TOKENS_IN, TOKENS_OUT = 1000, 10


@dataclass
class Failure:
    status: int
    message: str = "The server declines."
    headers: dict = field(default_factory=lambda: {"Retry-After": "0"})


class ModelServer(ThreadingHTTPServer):
    def __init__(self, script):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.requests, self.keys = list(script), [], []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.stopping = threading.Event()

    def next_action(self, request):
        self.requests.append(request)
        action = self.script.pop(0) if len(self.script) > 1 else self.script[0]
        return action(request) if callable(action) else action


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.keys.append(self.headers["Authorization"])
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        action = self.server.next_action(request)
        if action is HANG:
            self.server.stopping.wait()
        elif isinstance(action, Failure):
            self.send(action.status, json.dumps({"error": {"message": action.message}}).encode(), action.headers)
        elif isinstance(action, bytes):
            self.send(200, action, {})
        else:
            message = {"role": "assistant", "content": action if isinstance(action, str) else json.dumps(action)}
            usage = {"prompt_tokens": TOKENS_IN, "completion_tokens": TOKENS_OUT}
            choices = [{"index": 0, "message": message, "finish_reason": "stop"}]
            reply = {"id": "1", "object": "chat.completion", "created": 0, "model": request["model"]}
            self.send(200, json.dumps(reply | {"choices": choices, "usage": usage}).encode(), {})

    def send(self, status, body, headers):
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in {"Content-Type": "application/json", "Content-Length": len(body), **headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def model_server(*script):
    """Each request gets the script's next action, and the last one is repeated.

    An action is the model's reply as text or as JSON's value, the whole response as bytes, a `Failure`, `HANG`,
    or a function from the request to one of these.
    """
    with ModelServer(script) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.stopping.set()
            server.shutdown()


def data_of(request):
    """The step's data in a request."""
    content = request["messages"][1]["content"]
    return json.loads(content if isinstance(content, str) else content[0]["text"])


def images_of(request):
    content = request["messages"][1]["content"]
    return [] if isinstance(content, str) else [part["image_url"]["url"] for part in content if "image_url" in part]
