"""Serves one session to the person who started it, and to no other program or web site.

Every request has to carry the run's token. The `Host` check defeats a site that points its own name at loopback, and
the `Origin` check one that posts from another tab.
"""

import hmac
import json
import os
import secrets
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from importlib.resources import files
from pathlib import Path
from socketserver import ThreadingTCPServer
from urllib.parse import parse_qs

from pydantic import ValidationError

from uipatch.live.requests import REQUEST, Command, Edit, Look, Request
from uipatch.live.session import Session
from uipatch.model import Diagnostic, Json, UipatchError, refuse
from uipatch.model.diagnostics import diagnostics_of
from uipatch.review.page import render_page
from uipatch.workspace.files import real_path

_LOOPBACK = "127.0.0.1"
_LARGEST_REQUEST = 1_000_000
_SCRIPTS = ("client.js", "binder.js", "sidebar.js", "start.js")
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class LiveReview(ThreadingTCPServer):
    """The live review page at `url`. Use it in a `with` block, and call `serve_forever`.

    With `port` 0 a free one is taken. `on_write` is told, in a sentence, of each save and apply.
    """

    daemon_threads = True
    allow_reuse_address = os.name != "nt"  # There it would let another program share the port.

    def __init__(
        self,
        blueprint: str | Path,
        design: str | Path | None = None,
        *,
        port: int = 0,
        on_write: Callable[[str], None] = lambda _: None,
    ) -> None:
        self._session = Session(real_path(Path(blueprint)), real_path(Path(design)) if design else None)
        self._on_write, self._turn = on_write, threading.Lock()
        self._token = secrets.token_urlsafe(24)
        try:
            super().__init__((_LOOPBACK, port), _Handler)
        except OSError as error:
            message = f"Port {port} cannot be used: {error.strerror}."
            raise refuse("port-unavailable", message, "Choose another, or leave out --port.") from None
        self._port = self.server_address[1]
        self.url = f"http://{_LOOPBACK}:{self._port}/?token={self._token}"

    @property
    def unsaved(self) -> bool:
        """Whether the page holds edits that stopping would lose."""
        return self._session.unsaved

    def server_close(self) -> None:
        """Lets an apply that is under way finish."""
        with self._turn:
            super().server_close()

    def admits(self, host: str, origin: str | None, query: str) -> bool:
        token = parse_qs(query).get("token", [""])[0]
        return (
            host.lower() in {f"{name}:{self._port}".removesuffix(":80") for name in (_LOOPBACK, "localhost")}
            and origin in (None, f"http://{host.lower()}")
            and hmac.compare_digest(token.encode(), self._token.encode())
        )

    def page(self) -> str:
        with self._turn:
            self._session.refresh()
            return self._rendered()

    def reply(self, request: Request) -> dict[str, Json]:
        """To all but a `look`, the page as it is now, also after a refusal."""
        with self._turn:
            if isinstance(request, Look):
                return {"image": self._session.thumbnail(request.layers)}
            try:
                outcome: dict[str, Json] = {"done": self._perform(request), "diagnostics": []}
            except UipatchError as error:
                outcome = _failure(error.diagnostics)
            return outcome | {"page": self._rendered()}

    def _perform(self, request: Edit | Command) -> str | None:
        session = self._session
        session.require(request.revision)
        if not isinstance(request, Command):
            session.edit(request)
        elif request.action == "undo":
            session.undo()
        elif request.action == "reload":
            session.reload()
        else:
            done = self._write(request.action == "apply")
            self._on_write(done)
            return done
        return None

    def _write(self, apply: bool) -> str:
        session = self._session
        saved = f"Saved {session.path.name}." if session.unsaved else ""
        if not apply:
            session.save()
            return saved or f"{session.path.name} is up to date."
        output = session.apply().output
        return f"{saved} Applied: {output and output.name} is written. `uipatch undo` takes it back.".lstrip()

    def _rendered(self) -> str:
        script = "\n".join(map(_asset, _SCRIPTS))
        data = self._session.page_data()
        return render_page(data, style=_asset("live.css"), script=script, markup=_asset("live.html"))


class _Handler(BaseHTTPRequestHandler):
    server: LiveReview
    timeout = 30

    def handle(self) -> None:
        with suppress(ConnectionError):  # The tab was closed.
            super().handle()

    def do_GET(self) -> None:
        if self._admitted():
            try:
                self._send(HTTPStatus.OK, "text/html", self.server.page())
            except Exception as error:
                faults = "\n".join(fault.text for fault in diagnostics_of(error))
                self._send(HTTPStatus.CONFLICT, "text/plain", f"{faults}\n\nMend that, and load this page again.")

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not (length.isdecimal() and len(length) < 10 and int(length) <= _LARGEST_REQUEST):
            self._send(HTTPStatus.BAD_REQUEST, "text/plain", "The request's length is missing or too large.")
            return
        body = self.rfile.read(int(length))  # Closing with it unread would reset the connection.
        if not self._admitted():
            return
        try:
            status, reply = HTTPStatus.OK, self.server.reply(REQUEST.validate_json(body))
        except ValidationError:
            status, reply = HTTPStatus.BAD_REQUEST, _failure([Diagnostic("bad-request", "The request is malformed.")])
        except Exception as error:
            status, reply = HTTPStatus.OK, _failure(diagnostics_of(error))
        self._send(status, "application/json", json.dumps(reply))

    def _admitted(self) -> bool:
        path, _, query = self.path.partition("?")
        if not self.server.admits(self.headers.get("Host", ""), self.headers.get("Origin"), query):
            self._send(HTTPStatus.FORBIDDEN, "text/plain", "Open the whole address that `uipatch review` printed.")
        elif path != "/":
            self._send(HTTPStatus.NOT_FOUND, "text/plain", "There is only one page.")
        else:
            return True
        return False

    def _send(self, status: HTTPStatus, kind: str, text: str) -> None:
        body = text.encode(errors="replace")
        self.send_response(status)
        for name, value in {"Content-Type": f"{kind}; charset=utf-8", "Content-Length": len(body), **_HEADERS}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        """Each line would hold the token."""


def _failure(faults: Iterable[Diagnostic]) -> dict[str, Json]:
    return {"diagnostics": [fault.to_json() for fault in faults]}


def _asset(name: str) -> str:
    return (files("uipatch.live") / "assets" / name).read_text("utf-8")
