"""The preview's web server."""

from __future__ import annotations

import ipaddress
import json
import mimetypes
import operator
import re
import select
import socket
import socketserver
import sys
from contextlib import suppress
from email.message import Message
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from urllib.parse import unquote, urlsplit

from critpress.authoring.serve.edition import Edition, Reply
from critpress.authoring.serve.served import OWN, made_live
from critpress.content.files import SHIPPED
from critpress.problems import Problem

_HEARTBEAT_SECONDS = 15
_OWN_FILES = {
    OWN + name.removeprefix(f"templates/{top}/"): name
    for top, folder in (("serve", "serve"), ("studio", "studio/press"))
    for name in SHIPPED.names(f"templates/{folder}")
    if name.endswith((".js", ".css"))
}
_CALLS = ("faces", "sheets", "resume")
_TYPES = mimetypes.MimeTypes()  # Python's own table: Windows' registry often has .js wrong


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64
    allow_reuse_address = sys.platform != "win32"  # where it would share a port that is taken

    def __init__(self, host: str, port: int, gm: Edition, players: Edition) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self.host, self.gm, self.players = host, gm, players
        super().__init__((host, port), _Handler)

    @property
    def url(self) -> str:
        host = "localhost" if self.host in ("", "0.0.0.0", "::") else self.host
        return f"http://{f'[{host}]' if ':' in host else host}:{self.server_address[1]}/"

    @property
    def is_private(self) -> bool:
        return ipaddress.ip_address(str(self.server_address[0])).is_loopback

    def edition_for(self, client: str, headers: Message) -> Edition:
        """A proxy or a tunnel on this computer brings other people's requests, and says so in a header."""
        address = ipaddress.ip_address(client)
        is_here = (getattr(address, "ipv4_mapped", None) or address).is_loopback
        relayed = any(re.search("forwarded|^via$|real-ip|connecting-ip", name.lower()) for name in headers)
        return self.gm if is_here and not relayed else self.players

    def answers_to(self, header: str) -> bool:
        """A stranger's site can point its own name at this machine, and then read what that name serves."""
        try:
            name = urlsplit(f"//{header}").hostname or ""
            if name in ("localhost", self.host.lower()):
                return bool(name)
            return ipaddress.ip_address(name).is_loopback or not self.is_private
        except ValueError:
            return False


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    _is_warm = False

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        return None

    def parse_request(self) -> bool:
        if not super().parse_request():
            return False
        if not self.server.answers_to(self.headers.get("Host", "")):
            self.close_connection = True
            self._send(Reply(f"Use {self.server.url}\n".encode(), ".txt", HTTPStatus.FORBIDDEN))
            return False
        self.edition = self.server.edition_for(self.client_address[0], self.headers)
        return True

    def do_GET(self) -> None:
        address, _, query = self.path.partition("?")
        if self.headers.get("Service-Worker") == "script":
            self._send(Reply(SHIPPED.text("templates/serve/worker.js").encode(), ".js"))
        elif address == f"{OWN}events":
            self._send_events(unquote(query))
        elif address in _OWN_FILES:
            self._send(Reply(SHIPPED.path(_OWN_FILES[address]).read_bytes(), Path(address).suffix))
        else:
            self._send(self.edition.reply(self.path, "text/html" in self.headers.get("Accept", "")))

    do_HEAD = do_GET

    def do_POST(self) -> None:
        """Another site's page cannot send JSON without asking first, and is then refused."""
        name, drafts = self.path.removeprefix(f"{OWN}piece/"), self.edition.drafts
        with suppress(ValueError, KeyError, TypeError):
            if drafts and name in _CALLS and self.headers.get_content_type() == "application/json":
                given = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                message, faults = drafts.answer(name, given["piece"], given)
                answer = {"message": message, "problems": list(map(_described, faults))}
                return self._send(Reply(json.dumps(answer).encode(), ".json"))
        self.close_connection = True
        return self._send(Reply(b"", ".txt", HTTPStatus.FORBIDDEN))

    def _send_events(self, page: str) -> None:
        """A page that has changed is made before it is told, so that it has no more to wait for."""
        self._start(HTTPStatus.OK, "text/event-stream", {"Connection": "close"})
        state, live = None, self.edition.live
        while self.command == "GET":
            state = live.once(partial(operator.ne, state), _HEARTBEAT_SECONDS)
            if select.select([self.connection], [], [], 0)[0]:  # a page sends nothing more until it closes
                return
            stamp = self.edition.reply(page, True).stamp if page else ""
            early = self.edition.early_faults(page) if state.is_building else []
            news = {
                "stamp": stamp,
                "version": state.version,
                "saved": state.saved if live.for_gm else 0,
                "building": state.is_building and live.for_gm,
                "problems": list(map(_described, early or state.problems)),
            }
            self.wfile.write(f"retry: 500\ndata: {json.dumps(news)}\n\n".encode())
            if not self._is_warm and state.built:  # so that the first edit need not wait for imports
                self._is_warm = True
                self.edition.early_faults(page)

    def _send(self, reply: Reply) -> None:
        body, suffix = reply.body, reply.suffix
        if suffix == ".html":
            body = made_live(body.decode(errors="replace"), reply.stamp).encode()
        kind = _TYPES.guess_type(f"file{suffix}")[0] or "application/octet-stream"
        charset = "; charset=utf-8" if kind.startswith("text/") or suffix == ".js" else ""
        moved = {"Location": reply.location} if reply.location else {}
        self._start(reply.status, kind + charset, {"Content-Length": str(len(body)), **moved})
        if self.command != "HEAD":
            self.wfile.write(body)

    def _start(self, status: HTTPStatus, kind: str, headers: dict[str, str]) -> None:
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Cache-Control", "no-store")
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()


def _described(problem: Problem) -> dict[str, object]:
    place = problem.place
    where = {"place": str(place) if place.file else "", "column": place.column, "source": place.source}
    return where | {"severity": problem.severity, "message": problem.message}
