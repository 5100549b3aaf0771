"""`critpress phrases`."""

from __future__ import annotations

import json
from pathlib import Path

import click

from critpress.cli.options import project_option
from critpress.cli.report import echo
from critpress.content.library import Library
from critpress.content.phrases import catalogue, read_language
from critpress.problems import Problems


@click.command()
@click.argument("words", nargs=-1)
@project_option
def command(words: tuple[str, ...], root: Path) -> None:
    """Print critpress's own phrases that hold these WORDS, or all of them, as lines for content/phrases.yaml.

    \b
    Examples:
      critpress phrases odds
      critpress phrases
    """
    library = Library(root, Problems())
    language = read_language(library.settings.language, library.top_file("phrases"), Problems())
    for english, phrase in catalogue().items():
        forms = language.phrases.get(english) or (english.rpartition("|")[2], *phrase.english[1:])
        line = json.dumps({english: forms if len(forms) > 1 else forms[0]}, ensure_ascii=False)[1:-1]
        if phrase.is_published and " ".join(words).casefold() in line.casefold():
            echo(line)
