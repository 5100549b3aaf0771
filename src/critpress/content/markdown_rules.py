"""Python-Markdown, set up for untrusted rules text."""

from __future__ import annotations

import re
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.blockprocessors import HashHeaderProcessor
from markdown.inlinepatterns import SimpleTextInlineProcessor
from markdown.treeprocessors import Treeprocessor

from critpress.content.files import slug
from critpress.content.prose import LOCAL

_BLOCK_RULES = ("indent", "code", "hashheader", "setextheader", "hr", "olist", "ulist", "quote", "reference")
_WEB = re.compile(r"(?:https?://|mailto:)\S", re.IGNORECASE)
# A scheme, however it is disguised, or another host.
_FOREIGN = re.compile(r"[^/?#]*[:&]|[/\\]{2}")


class _SpacedHeading(HashHeaderProcessor):
    """`#1 rule` is not a heading."""

    RE = re.compile(r"(?:^|\n)(?P<level>#{1,6}) +(?P<header>(?:\\.|[^\\])*?)(?: +#+)? *(?:\n|$)")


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
            extensions=["tables", "fenced_code", "sane_lists", "toc"],
            extension_configs={"toc": {"marker": "", "slugify": lambda title, _: slug(title)}},
        )
        markdown.parser.blockprocessors.register(_SpacedHeading(markdown.parser), "hashheader", 70)
    markdown.ESCAPED_CHARS = list("!\"#$%'()*+,-./:;=?@[\\]^_`{|}~>")
    markdown.preprocessors.deregister("html_block")
    for name in ("html", "automail"):
        markdown.inlinePatterns.deregister(name)
    # A star between two terms multiplies, as in 1d6*2.
    markdown.inlinePatterns.register(SimpleTextInlineProcessor(r"(?<=[\w)%])(\*)(?=[\w(])"), "times", 75)
    markdown.treeprocessors.register(_Links(markdown), "links", -10)
    return markdown
