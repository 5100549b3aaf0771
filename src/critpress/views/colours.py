"""A theme's colours, as they are read, mixed and kept readable."""

from __future__ import annotations

import re

from critpress.content.schema.theme import ThemeFile
from critpress.problems import Fault, Problems, Text, unknown


def mixed(colour: str, other: str, share: float) -> str:
    """Moves `colour` that share of the way to `other`."""
    ends = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(start + (end - start) * share) for start, end in ends).hex()


def contrast(first: str, second: str) -> float:
    """This is the WCAG contrast ratio."""

    def luminance(colour: str) -> float:
        channels = [value / 255 for value in bytes.fromhex(colour[1:])]
        linear = [
            value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4 for value in channels
        ]
        return float(0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2])

    darker, lighter = sorted((luminance(first), luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def readable(colour: str, background: str, ratio: float = 4.5) -> str:
    """Finds the nearest shade of the colour that can be read as text on that background."""
    away = "#000000" if contrast("#000000", background) > contrast("#ffffff", background) else "#ffffff"
    return next(
        shade
        for step in range(21)
        if contrast(shade := mixed(colour, away, step / 20), background) >= ratio or step == 20
    )


def palette_of(design: ThemeFile, accent: str, ink_saver: bool, problems: Problems) -> dict[str, str]:
    """The accent is shaded until all the text that it touches can be read."""
    listed = design.colours | design.ink_saver if ink_saver else design.colours
    colours = resolved(listed, {"accent": "#000000" if ink_saver else accent}, problems)
    pairs = []
    for text, grounds in design.text_on.items():
        for name in (text, *grounds):
            if name not in colours:
                problems.error(name.place, unknown("colour", name, colours))
        pairs += [(text, ground) for ground in grounds if text in colours and ground in colours]
    shades = (
        resolved(listed, {"accent": mixed(colours["accent"], end, step / 20)}, Problems())
        for step in range(21)
        for end in ("#000000", "#ffffff")
    )

    def faint(palette: dict[str, str]) -> list[tuple[Text, Text]]:
        return [(text, on) for text, on in pairs if _least_contrast(palette[text], palette[on]) < 4.5]

    colours = next((each for each in shades if not faint(each)), colours)
    for text, ground in faint(colours):
        problems.warn(ground.place, f"{text} is hard to read on {ground}; make one darker, or one lighter")
    return colours


def _least_contrast(first: str, second: str) -> float:
    """A piece may also be printed in grey."""

    def grey(colour: str) -> str:
        red, green, blue = bytes.fromhex(colour[1:])
        return "#" + f"{round(0.299 * red + 0.587 * green + 0.114 * blue):02x}" * 3

    return min(contrast(first, second), contrast(grey(first), grey(second)))


def resolved(listed: dict[Text, Text], known: dict[str, str], problems: Problems) -> dict[str, str]:
    """Each is a colour, the name of an earlier one, or a mixture such as `accent + 40% black`."""
    for name, text in listed.items():
        mixture, colour = re.fullmatch(r"(\S+) \+ (\d\d?)% (\S+)", text), "#000000"
        with problems.at(text.place):
            ends = [
                known.get(each) or read_colour(each) for each in (mixture.group(1, 3) if mixture else [text])
            ]
            colour = mixed(ends[0], ends[1], int(mixture[2]) / 100) if mixture else ends[0]
        known[str(name)] = colour
    return known


def read_colour(text: str) -> str:
    if re.fullmatch(r"#?[0-9a-fA-F]{6}", text.strip()):
        return "#" + text.strip().lstrip("#").lower()
    from tinycss2.color4 import parse_color

    colour = parse_color(text)
    if getattr(colour, "space", None) not in ("srgb", "hsl", "hwb") or not colour.alpha:
        raise Fault(
            f"'{text}' is not a colour; write a name such as navy, or a code in quotes such as \"#1c4f8a\""
        )
    return "#" + bytes(round(255 * min(max(part or 0, 0), 1)) for part in colour.to("srgb").coordinates).hex()
