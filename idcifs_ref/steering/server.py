"""The browser's side of a session: a server that only this machine, and only our page, can use.

Every address begins with a random token, which another site cannot know. The Host header is
checked too, against a site that points its own name at 127.0.0.1.
"""

import json
import secrets
from collections.abc import Sequence
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Lock
from typing import NamedTuple
from urllib.parse import parse_qs

from idcifs_ref.errors import InputError
from idcifs_ref.steering import page_data, schema
from idcifs_ref.steering.commands import CHANGES, call, perform
from idcifs_ref.steering.exports import EXPORTS
from idcifs_ref.steering.session import Session
from idcifs_ref.steering.statements import Contradiction

MAX_REQUEST = 64 * 1024  # bytes
PAGE = Path(__file__).with_name("page")
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Response(NamedTuple):
    """What a request gets."""

    body: str
    kind: str = "application/json"
    status: HTTPStatus = HTTPStatus.OK


def _refusal(status: HTTPStatus, message: object, **details: object) -> Response:
    return Response(schema.encode({"error": str(message), **details}), status=status)


class Server(ThreadingHTTPServer):
    """Serves one session at `url`. Port 0 is any free one."""

    request_queue_size = 32

    def __init__(self, session: Session, port: int = 0) -> None:
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except (OSError, OverflowError) as error:
            raise InputError(f"cannot listen on port {port}: {error}") from None
        self.session, self.lock, self.token = session, Lock(), secrets.token_urlsafe(24)
        self.hosts = [f"{name}:{self.server_port}" for name in ("127.0.0.1", "localhost")]
        self.url = f"http://{self.hosts[0]}/{self.token}/"

    def look(self, name: str, arguments: Sequence[str]) -> Response:
        """A file of the page, an export, or some of the page's data."""
        if name in page_data.QUERIES:
            with self.lock:
                found = call(page_data.QUERIES[name], self.session, arguments, "wrong arguments")
            return Response(schema.encode(found))
        if name in EXPORTS:
            with self.lock:
                return Response(EXPORTS[name](self.session), "text/csv")
        for file in PAGE.iterdir():
            if file.name == (name or "index.html"):
                return Response(file.read_text("utf-8"), TYPES[file.suffix])
        return _refusal(HTTPStatus.NOT_FOUND, "there is no such page")

    def change(self, body: bytes) -> Response:
        """Take one step, unless the run has changed since the tab that asks last saw it."""
        try:
            request = json.loads(body)
            revision, name, *arguments = schema.decode(tuple[str, ...], request, "the request")
        except (ValueError, RecursionError):
            raise InputError("a request is a list of strings: a revision and a command") from None
        with self.lock:
            if revision != str(page_data.revision(self.session)):
                message = "Another tab changed the run, so that was not done. This is it now."
                return _refusal(HTTPStatus.CONFLICT, message)
            notice = perform(self.session, [name, *arguments], CHANGES)
            return Response(schema.encode([page_data.revision(self.session), notice]))


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 30

    def do_GET(self) -> None:
        try:
            response = self._respond()
        except Contradiction as error:
            response = _refusal(HTTPStatus.BAD_REQUEST, error.reason, earlier=error.earlier)
        except InputError as error:
            response = _refusal(HTTPStatus.BAD_REQUEST, error)
        except OSError as error:
            response = _refusal(HTTPStatus.INTERNAL_SERVER_ERROR, f"not saved: {error}")
        body = response.body.encode("utf-8", "backslashreplace")
        self.send_response(response.status)
        described = {"Content-Type": f"{response.kind}; charset=utf-8", "Content-Length": len(body)}
        for name, value in (HEADERS | described).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def _respond(self) -> Response:
        path, _, query = self.path.partition("?")
        token, slash, name = path.removeprefix("/").partition("/")
        if not (slash and self._is_ours(token)):
            advice = "Open the address that idcifs steer printed. It is a new one at every start."
            return Response(advice, "text/plain", HTTPStatus.FORBIDDEN)
        if self.command == "GET":
            return self.server.look(name, parse_qs(query, keep_blank_values=True).get("q", []))
        length = self.headers.get("Content-Length", "")
        if not (length.isdecimal() and len(length) < 9 and int(length) <= MAX_REQUEST):
            message = f"a request states its length, which is at most {MAX_REQUEST:,} bytes"
            return _refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message)
        return self.server.change(self.rfile.read(int(length)))

    def _is_ours(self, token: str) -> bool:
        host = self.headers.get("Host")
        return (
            host in self.server.hosts
            and self.headers.get("Origin") in (None, f"http://{host}")
            and secrets.compare_digest(token.encode(), self.server.token.encode())
        )

    def handle(self) -> None:
        with suppress(ConnectionError):  # The tab was closed.
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Say nothing: each line would hold the token."""
