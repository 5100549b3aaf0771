"""A project overrides any template or style with a file of the same name."""

from __future__ import annotations

import marshal
import re
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import CodeType

from jinja2 import (
    BaseLoader,
    Environment,
    StrictUndefined,
    TemplateError,
    TemplateNotFound,
    TemplateSyntaxError,
)
from jinja2.bccache import Bucket, BytecodeCache
from jinja2.sandbox import ImmutableSandboxedEnvironment

from critpress.content.files import SHIPPED, Folder
from critpress.problems import Fault, Place
from critpress.words import say, say_html

FOLDER = "templates"
_ORIGINAL = "built-in/"  # lets an override extend or include the template that it replaces
# Only the studio's copy of the package has this folder, since a browser is slow to compile a template.
PRECOMPILED = Path(__file__).with_name("precompiled")
_PYC_HEADER = 16  # bytes
OwnStyle = Callable[[str, str], str]  # rewrites a style of the project's, given its text and its file


class _Compiled(BytecodeCache):
    """This saves `serve` from compiling each template again, in memory: no cache on disk is run as code."""

    def __init__(self, sandboxed: bool) -> None:
        self._sandboxed = sandboxed
        self.kept: dict[str, tuple[str, CodeType | None]] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        checksum, code = self.kept.get(bucket.key, ("", None))
        bucket.code = code if checksum == bucket.checksum else None
        shipped = PRECOMPILED / f"{bucket.key}{bucket.checksum}.pyc"
        if not (bucket.code or self._sandboxed) and shipped.is_file():
            bucket.code = marshal.loads(shipped.read_bytes()[_PYC_HEADER:])
            self.dump_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self.kept[bucket.key] = bucket.checksum, bucket.code


_COMPILED = {sandboxed: _Compiled(sandboxed) for sandboxed in (False, True)}


class _Loader(BaseLoader):
    def __init__(self, project: Folder, own_style: OwnStyle | None) -> None:
        self.project, self.own_style = project, own_style
        self.sources: dict[str, list[str]] = {}

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        name = f"{FOLDER}/{template.removeprefix(_ORIGINAL)}"
        if ".." in re.split(r"[/\\]", template):
            raise TemplateNotFound(template)
        for folder in (SHIPPED,) if template.startswith(_ORIGINAL) else (self.project, SHIPPED):
            if folder.path(name).is_file():
                text = folder.text(name)
                self.sources[folder.prefix + name] = text.split("\n")
                if self.own_style and folder is not SHIPPED and name.endswith(".css"):
                    text = self.own_style(text, name)
                return text, folder.prefix + name, lambda: True
        raise TemplateNotFound(template)


class Templates:
    def __init__(self, project: Folder, own_style: OwnStyle | None = None) -> None:
        self._loader = _Loader(project, own_style)
        # The sandbox is slow, and the built-in templates need none.
        sandboxed = project.root.resolve() != SHIPPED.root and (project.root / FOLDER).is_dir()
        self._compiled = _COMPILED[sandboxed]
        self._jinja = (ImmutableSandboxedEnvironment if sandboxed else Environment)(
            bytecode_cache=self._compiled,
            loader=self._loader,
            autoescape=lambda name: not (name or "").endswith((".css", ".js")),
            undefined=StrictUndefined,
            optimized=False,  # folding constants costs more than it saves
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._jinja.globals.update(say=say, say_html=say_html)

    @property
    def made_from(self) -> object:
        return [folder.digests(FOLDER) for folder in (self._loader.project, SHIPPED)]

    def compiled(self, folders: list[str]) -> bytes:
        """Another process can `adopt` these folders' templates. Faults are left for `render` to report."""
        for name in (name for folder in folders for name in SHIPPED.names(f"{FOLDER}/{folder}")):
            if name.endswith((".html", ".css", ".js")):
                with suppress(TemplateError, Fault):
                    self._jinja.get_template(name.removeprefix(f"{FOLDER}/"))
        return marshal.dumps(self._compiled.kept)

    def adopt(self, compiled: bytes) -> None:
        self._compiled.kept.update(marshal.loads(compiled))

    def render(self, template: str, /, **data: object) -> str:
        """`data` must be plain: the sandbox cannot stop a template from calling a Path's methods."""
        try:
            return self._jinja.get_template(template).render(data)
        except TemplateSyntaxError as error:
            raise Fault(
                f"{error.message}; mend the template", self._place(error.filename or template, error.lineno)
            ) from None
        except Exception as error:
            frames = [
                frame
                for frame in traceback.extract_tb(error.__traceback__)
                if frame.filename in self._loader.sources
            ]
            own = [frame for frame in frames if not frame.filename.startswith(SHIPPED.prefix)]
            if isinstance(error, Fault) and (error.place.file or not own):
                raise
            overridden = any(not name.startswith(SHIPPED.prefix) for name in self._loader.sources)
            if not (frames and overridden):
                raise  # no file of the user's is involved, so this is a bug
            cause = re.sub(r"'(?:\w+\.)*(\w+) object'", lambda kind: f"the {kind[1].lower()}", str(error))
            cause = f"there is no template '{error.name}'" if isinstance(error, TemplateNotFound) else cause
            frame = (own or frames)[-1]
            raise Fault(
                f"{cause}; mend the template, or delete it to use the built-in one",
                self._place(frame.filename, frame.lineno or 1),
            ) from None

    def as_module(self, template: str) -> tuple[str, str]:
        """The name and the Python source that this template has in `PRECOMPILED`."""
        text, file, _ = self._loader.get_source(self._jinja, template)
        cache = _COMPILED[False]
        source = self._jinja.compile(text, template, file, raw=True)
        name = f"{cache.get_cache_key(template, file)}{cache.get_source_checksum(text)}.py"
        return name, f"{source}\n__file__ = {file!r}\n"

    def _place(self, file: str, line: int) -> Place:
        lines = self._loader.sources.get(file, [])
        return Place(file, line, 1, lines[line - 1] if line <= len(lines) else "")
