"""What one edition's reader gets at each address."""

from __future__ import annotations

from contextlib import suppress
from http import HTTPStatus
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import quote, unquote

from critpress.authoring.serve.builder import Builder
from critpress.authoring.serve.drafts import Drafts
from critpress.authoring.serve.live import Live
from critpress.authoring.serve.served import OWN, find
from critpress.build.record import read_record
from critpress.content.files import SHIPPED
from critpress.problems import Problem
from critpress.views.addresses import HOME, PRINT_FOLDER
from critpress.views.templating import Templates
from critpress.work import digest


class Reply(NamedTuple):
    body: bytes
    suffix: str
    status: HTTPStatus = HTTPStatus.OK
    location: str = ""
    look: str = ""  # of the build whose styles a page will load

    @property
    def stamp(self) -> str:
        return digest(self.body, self.look)[:16]


class Edition:
    """The players' is only ever read from their folder, so it holds nothing that `build` would not."""

    def __init__(self, builder: Builder, live: Live) -> None:
        self._builder, self.live = builder, live
        self.drafts = Drafts(builder) if live.for_gm else None
        self._templates = Templates(SHIPPED)

    def reply(self, target: str, wants_page: bool) -> Reply:
        """`target` is as a request gives it."""
        address, query = _split(target)
        path, folder = PurePosixPath(address), self.live.folder
        # Read before the file is, so that a build in between costs a reload and never a stale page.
        look = self.live.state.look
        if path.parts[:1] == (PRINT_FOLDER,) and (
            instead := self._in_place_of(path, wants_page and not query)
        ):
            return instead
        data = self.drafts.file(address) if self.drafts else None
        if data is None and (found := find(folder, address)):
            with suppress(OSError):  # a build has just removed it
                data = found.read_bytes()
        if data is not None:
            return Reply(data, path.suffix, look=look)
        if find(folder, f"{address}/{HOME}"):
            return Reply(b"", ".txt", HTTPStatus.FOUND, quote(f"/{address}/"))
        return self._page("missing", HTTPStatus.NOT_FOUND, built=self.live.is_built)

    def early_faults(self, target: str) -> list[Problem]:
        """These are met in making that page, before the build has found them all."""
        return self.drafts.faults_on(_split(target)[0]) if self.drafts else []

    def _in_place_of(self, path: PurePosixPath, wants_page: bool) -> Reply | None:
        """A printed file is given only once it has been built from the content as it is now."""
        is_ours = path.as_posix() in read_record(self.live.folder).files
        if is_ours and self.drafts and wants_page and path.suffix == ".pdf":
            return self._page("piece", HTTPStatus.OK, name=path.name)
        if is_ours and not self._builder.catch_up(self.live):
            return self._page("unmade", HTTPStatus.SERVICE_UNAVAILABLE, name=path.name)
        return None

    def _page(self, template: str, status: HTTPStatus, **data: object) -> Reply:
        return Reply(
            self._templates.render(f"serve/{template}.html", own=OWN, **data).encode(), ".html", status
        )


def _split(target: str) -> tuple[str, str]:
    """Into an address in the output, and the query."""
    path, _, query = target.partition("?")
    return (unquote(path) + HOME * path.endswith("/")).lstrip("/"), query
