"""The preview's web server."""

from __future__ import annotations

import ipaddress
import json
import mimetypes
import re
import socket
import socketserver
import sys
import threading
from contextlib import suppress
from email.message import Message
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from critpress.authoring.live import Live
from critpress.authoring.served import OWN, find, made_live
from critpress.content.files import SHIPPED
from critpress.views.templating import Templates

_HEARTBEAT_SECONDS = 15  # writing is the only way to learn that a page has closed
_OWN_FILES = {f"{OWN}{name}": f"templates/serve/{name}" for name in ("live.js", "live.css", "page.css")}
_TYPES = mimetypes.MimeTypes()  # Python's own table: Windows' registry often has .js wrong


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64
    allow_reuse_address = sys.platform != "win32"  # where it would share a port that is taken

    def __init__(self, host: str, port: int, gm: Live, players: Live) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self.host, self.gm, self.players = host, gm, players
        self.drawing = threading.Lock()  # PDFium, which builds and previews both use, is not thread-safe
        self.templates = Templates(SHIPPED)
        super().__init__((host, port), _Handler)

    @property
    def url(self) -> str:
        host = "localhost" if self.host in ("", "0.0.0.0", "::") else self.host
        return f"http://{f'[{host}]' if ':' in host else host}:{self.server_address[1]}/"

    @property
    def is_private(self) -> bool:
        return ipaddress.ip_address(str(self.server_address[0])).is_loopback

    def edition_for(self, client: str, headers: Message) -> Live:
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

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        return None

    def do_GET(self) -> None:
        target, _, query = self.path.partition("?")
        address = unquote(target)
        self.live = self.server.edition_for(self.client_address[0], self.headers)
        # Read before the file is, so that a build in between costs a reload and never a stale page.
        self.version = self.live.state.version
        if not self.server.answers_to(self.headers.get("Host", "")):
            self._send(f"Use {self.server.url}\n".encode(), ".txt", HTTPStatus.FORBIDDEN)
        elif self.headers.get("Service-Worker") == "script":
            self._send(SHIPPED.text("templates/serve/worker.js").encode(), ".js")
        elif address == f"{OWN}events":
            self._send_events()
        elif address in _OWN_FILES:
            self._send(SHIPPED.text(_OWN_FILES[address]).encode(), Path(address).suffix)
        elif not self._send_file(address, query):
            self._send_page("missing", HTTPStatus.NOT_FOUND, built=self.live.is_built)

    do_HEAD = do_GET

    def _send_file(self, address: str, query: str) -> bool:
        path = find(self.live.folder, address)
        if path is None and find(self.live.folder, f"{address}/"):
            self._send(b"", ".txt", HTTPStatus.FOUND, Location=quote(f"/{address.strip('/')}/"))
            return True
        try:
            data = path.read_bytes() if path else None
        except OSError:  # a build has just removed it
            data = None
        if path is None or data is None:
            return False
        if path.suffix == ".html":
            self._send(made_live(data.decode(errors="replace"), self.version).encode(), ".html")
        elif path.suffix == ".pdf" and query != "file":
            return self._send_pdf(path.name, data, query)
        else:
            self._send(data, path.suffix)
        return True

    def _send_pdf(self, name: str, data: bytes, query: str) -> bool:
        from critpress.authoring import proofs

        if wanted := re.fullmatch(r"page=([1-9][0-9]{0,5})", query):
            with self.server.drawing:
                picture = proofs.page_picture(data, int(wanted[1]))
            if picture:
                self._send(picture, ".png")
            return bool(picture)
        if "text/html" in self.headers.get("Accept", ""):
            with self.server.drawing:
                sizes = proofs.page_sizes(data)
            self._send_page("pdf", HTTPStatus.OK, name=name, sizes=sizes)
        else:
            self._send(data, ".pdf")
        return True

    def _send_page(self, template: str, status: HTTPStatus, **data: object) -> None:
        page = self.server.templates.render(f"serve/{template}.html", own=OWN, **data)
        self._send(made_live(page, self.version).encode(), ".html", status)

    def _send_events(self) -> None:
        self._start(HTTPStatus.OK, "text/event-stream", {"Connection": "close"})
        state = None
        while self.command == "GET":
            state = self.live.after(state, _HEARTBEAT_SECONDS)
            self.wfile.write(f"retry: 500\ndata: {json.dumps(state.as_json())}\n\n".encode())

    def _send(self, body: bytes, suffix: str, status: HTTPStatus = HTTPStatus.OK, **headers: str) -> None:
        kind = _TYPES.guess_type(f"file{suffix}")[0] or "application/octet-stream"
        charset = "; charset=utf-8" if kind.startswith("text/") or suffix == ".js" else ""
        self._start(status, kind + charset, {"Content-Length": str(len(body)), **headers})
        if self.command == "GET":
            self.wfile.write(body)

    def _start(self, status: HTTPStatus, kind: str, headers: dict[str, str]) -> None:
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Cache-Control", "no-store")
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
