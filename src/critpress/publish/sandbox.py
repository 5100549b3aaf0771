"""The Jinja environment in which a stranger's template can be run."""

from __future__ import annotations

from types import CodeType
from typing import Any

from jinja2 import Environment, TemplateSyntaxError
from jinja2.bccache import Bucket, BytecodeCache
from jinja2.exceptions import SecurityError
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from critpress.content.files import SHIPPED
from critpress.publish.metering import Charging, Meter


class _Compiled(BytecodeCache):
    """Saves `serve` from compiling each template again. Only in memory: nothing on disk is run as code."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[str, CodeType | None]] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        checksum, code = self._kept.get(bucket.key, ("", None))
        bucket.code = code if checksum == bucket.checksum else None

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._kept[bucket.key] = bucket.checksum, bucket.code


_COMPILED = {metered: _Compiled() for metered in (False, True)}


class Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset(["*", "**", "%"])

    def __init__(self, metered: bool, **options: Any) -> None:
        super().__init__(bytecode_cache=_COMPILED[metered], **options)
        self.meter, self._metered = Meter(), metered
        if metered:
            self.meter.fit(self)

    def compile(self, source: Any, name: Any = None, filename: Any = None, *rest: Any, **named: Any) -> Any:
        if not self._metered or filename.startswith(SHIPPED.prefix):
            return super().compile(source, name, filename, *rest, **named)
        self.meter.charge(0)  # compiling works out constants
        try:
            charged = Charging().visit(self.parse(source, name, filename)).set_environment(self)
            return super().compile(charged, name, filename, *rest, **named)
        except (RecursionError, SyntaxError, MemoryError, ValueError):
            raise TemplateSyntaxError("this is too deeply nested or too large", 1, name, filename) from None

    def getattr(self, obj: Any, attribute: str) -> Any:
        # With no template of the project's own, there is nothing to guard against.
        return super().getattr(obj, attribute) if self._metered else Environment.getattr(self, obj, attribute)

    def call(self, context: Context, function: Any, /, *arguments: Any, **named: Any) -> Any:
        method = getattr(function, "__wrapped__", function) if self._metered else None
        if isinstance(subject := getattr(method, "__self__", None), str | bytes | int):
            given = {key: value for key, value in named.items() if not key.startswith("_")}
            arguments = self.meter.judged(getattr(method, "__name__", ""), (subject, *arguments), given)[1:]
        return super().call(context, function, *arguments, **named)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        numbers = all(isinstance(side, int | float) for side in (left, right))
        if operator == "%" and not numbers:
            self.meter.judged(operator, (left, right), {})
        elif operator == "**" or not numbers:
            raise SecurityError("a template can only multiply numbers")
        return super().call_binop(context, operator, left, right)
