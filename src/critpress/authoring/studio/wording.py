"""The studio's own words, as a script for each language, so that the page need not wait for Python."""

from __future__ import annotations

import json

from critpress.content.files import SHIPPED
from critpress.content.phrases import built_in_languages, read_language
from critpress.problems import Problems, Text
from critpress.site.assets import script_words
from critpress.views.templating import Templates
from critpress.words import speaking


def scripts() -> dict[str, bytes]:
    files = {"words/languages.js": f"export default {json.dumps(built_in_languages())};\n".encode()}
    for code in built_in_languages():
        with speaking(read_language(Text(code), None, Problems())):
            words = script_words(lambda phrase: phrase.in_studio)
        files[f"words/{code}.js"] = Templates(SHIPPED).render("site/scripts/words.js", words=words).encode()
    return files
