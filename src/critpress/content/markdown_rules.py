"""Python-Markdown, set up for untrusted rules text."""

from __future__ import annotations

import re
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.blockprocessors import HashHeaderProcessor, ReferenceProcessor
from markdown.extensions.fenced_code import FencedBlockPreprocessor
from markdown.extensions.sane_lists import SaneOListProcessor
from markdown.inlinepatterns import SimpleTextInlineProcessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString

from critpress.content.files import LOCAL, slug
from critpress.content.loose_marks import TIMES, escape_loose_marks

_BLOCK_RULES = ("indent", "code", "hashheader", "setextheader", "hr", "olist", "ulist", "quote", "reference")
_WEB = re.compile(r"(?:https?://|mailto:)\S", re.IGNORECASE)
# A scheme, however it is disguised, or another host.
_FOREIGN = re.compile(r"[^/?#]*[:&]|[/\\]{2}")
_INLINE_MARK = re.compile(r"[*_`\[\\<&\x02]| \n")
_MOST_SCANNING = 5_000_000
_MOST_FENCE_SCANNING = 200_000_000


class _SpacedHeading(HashHeaderProcessor):
    """`#1 rule` is not a heading."""

    RE = re.compile(r"(?:^|\n)(?P<level>#{1,6}) +(?P<header>(?:\\.|[^\\])*?)(?: +#+)? *(?:\n|$)")


class _LinkDefinition(ReferenceProcessor):
    """`[Bleed]: 1d4` is text, and would otherwise vanish. A definition names an address or a file."""

    RE = re.compile(
        r"^ {0,3}\[([^\[\]\n]*)\]: *(<?(?:(?:https?://|mailto:|#)\S+|[\w./%-]+\.[a-z]{2,8}(?:#\S*)?>?))"
        r"( +([\"'])(.*)\4| +\((.*)\))? *$",
        re.MULTILINE,
    )
    as_text: frozenset[str] = frozenset()  # the names that no link uses

    def run(self, parent: Element, blocks: list[str]) -> bool | None:
        blocks[0] = self.RE.sub(self._escaped, blocks[0]) if self.as_text else blocks[0]
        return super().run(parent, blocks)

    def _escaped(self, found: re.Match[str]) -> str:
        return found[0].replace("[", "\\[", 1) if found[1].strip().lower() in self.as_text else found[0]


class _References(dict[str, tuple[str, str | None]]):
    """Notes which definitions the links ask for."""

    def __init__(self) -> None:
        self.used: set[str] = set()

    def __getitem__(self, name: str) -> tuple[str, str | None]:
        self.used.add(name)
        return super().__getitem__(name)


def converted_page(markdown: Markdown, text: str) -> str:
    """`[Source]: rules.pdf` stays as text unless a link uses it, which only a first reading can tell."""
    definitions = markdown.parser.blockprocessors["reference"]
    assert isinstance(definitions, _LinkDefinition)
    definitions.as_text = frozenset()
    markdown.references = references = _References()
    html = markdown.reset().convert(text)
    definitions.as_text = frozenset(references.keys() - references.used)
    return markdown.reset().convert(text) if definitions.as_text else html


class _NumberedList(SaneOListProcessor):
    """Items keep the numbers that were typed, unless each is `1.`."""

    def run(self, parent: Element, blocks: list[str]) -> None:
        typed = [match[1][:-1] for line in blocks[0].split("\n") if (match := self.CHILD_RE.match(line))]
        super().run(parent, blocks)
        items = parent if parent.tag == "ol" else parent[-1]
        first = len(items) - len(typed)
        for position, number in enumerate(typed if first >= 0 else (), first):
            if number not in ("1", str(position + 1)):
                items[position].set("value", number)


class _Fences(FencedBlockPreprocessor):
    """Each fence that never closes scans the rest of the page, so a flood of them is shown as typed."""

    def run(self, lines: list[str]) -> list[str]:
        fences = sum(line.startswith(("```", "~~~")) for line in lines)
        return lines if fences * sum(map(len, lines)) > _MOST_FENCE_SCANNING else super().run(lines)


class _Marks(Treeprocessor):
    """A footnote star is not emphasis. A flood of marks is shown as typed, as each can scan all the rest."""

    def run(self, root: Element) -> None:
        for element in root.iter():
            for part in ("text", "tail"):
                text = getattr(element, part) or ""
                is_plain = text and not _INLINE_MARK.search(text)  # which spares it every inline pattern
                if is_plain or sum(map(text.count, "*_`[")) * len(text) > _MOST_SCANNING:
                    setattr(element, part, AtomicString(text))
                elif text and not isinstance(text, AtomicString):
                    setattr(element, part, escape_loose_marks(text))


class _Links(Treeprocessor):
    def run(self, root: Element) -> None:
        for element in root.iter():
            if element.tag == "a":
                self._link(element, element.get("href", ""))
            elif element.tag == "img":
                element.set("src", LOCAL + element.get("src", ""))

    def _link(self, link: Element, target: str) -> None:
        if _WEB.match(target):
            return
        if not _FOREIGN.match(target):
            link.set("href", LOCAL + target)
            return
        link.tag = "span"
        link.attrib.clear()
        link.text, link.tail = f"[{link.text or ''}", f"]({target}){link.tail or ''}"


def converter(inline_only: bool) -> Markdown:
    if inline_only:
        markdown = Markdown(output_format="html")
        for name in _BLOCK_RULES:
            markdown.parser.blockprocessors.deregister(name)
        for name in ("image_link", "image_reference", "short_image_ref"):
            markdown.inlinePatterns.deregister(name)
    else:
        markdown = Markdown(
            output_format="html",
            extensions=["tables", "sane_lists", "toc"],
            extension_configs={"toc": {"marker": "", "slugify": lambda title, _: slug(title)}},
        )
        markdown.parser.blockprocessors.register(_SpacedHeading(markdown.parser), "hashheader", 70)
        markdown.parser.blockprocessors.register(_NumberedList(markdown.parser), "olist", 40)
        markdown.parser.blockprocessors.register(_LinkDefinition(markdown.parser), "reference", 15)
        markdown.preprocessors.register(_Fences(markdown, {}), "fenced_code_block", 25)
    markdown.ESCAPED_CHARS = list("!\"#$%'()*+,-./:;=?@[\\]^_`{|}~>")
    markdown.preprocessors.deregister("html_block")
    for name in ("html", "automail"):
        markdown.inlinePatterns.deregister(name)
    markdown.inlinePatterns.register(SimpleTextInlineProcessor(f"({TIMES})"), "times", 75)
    markdown.treeprocessors.register(_Marks(markdown), "marks", 25)
    markdown.treeprocessors.register(_Links(markdown), "links", -10)
    return markdown
