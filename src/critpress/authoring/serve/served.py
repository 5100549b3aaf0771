"""Which file a request may have, and what is added to a page on its way to the browser."""

from __future__ import annotations

import html
import re
from pathlib import Path

OWN = "/.critpress/"  # no file of the output can have this address
_NEEDED = ("script-src", "style-src", "connect-src")
_POLICY = re.compile(r"<meta\s[^>]*content-security-policy[^>]*>", re.IGNORECASE)
_CONTENT = re.compile(r"""(\scontent\s*=\s*)(["'])(.*?)\2""", re.IGNORECASE | re.DOTALL)
_END = re.compile(r"</head\s*>|</body\s*>|\Z", re.IGNORECASE)


def find(out: Path, address: str) -> Path | None:
    """None for anything hidden, missing, outside the output or reached through a link."""
    parts = [part for part in address.split("/") if part]
    if any(part.startswith(".") or re.search(r"[\\:~\x00]", part) for part in parts):
        return None
    try:
        if any(out.joinpath(*parts[:end]).is_symlink() for end in range(len(parts) + 1)):
            return None
        path = out.joinpath(*parts, *(["index.html"] if address.endswith("/") else []))
        return path if path.is_file() and not path.is_symlink() else None
    except OSError:
        return None


def made_live(page: str, stamp: str) -> str:
    """The page with the script that shows faults, and that reloads it when its stamp is out of date."""
    page = _POLICY.sub(lambda meta: _CONTENT.sub(_widened, meta[0]), page)
    script = f'<script defer src="{OWN}live.js" data-stamp="{stamp}"></script>'
    return _END.sub(lambda end: script + end[0], page, count=1)


def _widened(content: re.Match[str]) -> str:
    """The page's own policy still holds, except that it may talk to this server."""
    directives = [directive.split() for directive in html.unescape(content[3]).split(";")]
    policy = {words[0].lower(): words[1:] for words in directives if words}
    for name in _NEEDED:
        if (sources := policy.get(name, policy.get("default-src"))) is not None:
            policy[name] = [*(each for each in sources if each not in ("'none'", "'self'")), "'self'"]
    text = "; ".join(" ".join([name, *sources]) for name, sources in policy.items())
    return f'{content[1]}"{html.escape(text)}"'
