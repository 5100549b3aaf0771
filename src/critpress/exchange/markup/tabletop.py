"""Foundry, Roll20, 5etools and Obsidian markup, turned into what a reader would see."""

from __future__ import annotations

import re

from critpress import limits

_LABEL = r"(?:\{([^{}]{0,300})\})?"
_REFERENCE = re.compile(
    rf"(?:@|&(?:amp;)?)([A-Z][A-Za-z]{{2,20}})\[((?:[^\[\]]|\[[^\[\]]{{0,99}}\]){{1,500}})\]{_LABEL}"
)
_BRACKETS = re.compile(rf"(?<!\\)!?\[\[((?:[^\[\]]|\[[^\[\]]{{0,99}}\]){{1,500}})\]\]{_LABEL}")
_TAG = re.compile(r"\{@(\w{1,30}) ?([^{}]{0,5000})\}")
_DICE_CODE = re.compile(r"`dice(?:-mod|\+|-)?: ?([^`|\\]{1,200})[^`]{0,200}`")
# Obsidian's and Roll20's rolls on a table, where they end the text and are no part of a sentence.
_TABLE_ROLL = re.compile(
    r"(?:^|(?<=[.!?] ))(?:Roll on (?:([^.]{1,200}): )?)?"
    r"(?:`dice: ?\[\[[^\[\]^]{0,200}\^([\w-]{1,200})\]\]`|\[\[1t\[([\w-]{1,200})\]\]\])(?:\.|$)"
)
_EMPHASIS = {"b": "**", "bold": "**", "i": "*", "italic": "*", "note": "*"}
_LABEL_SECOND = {"dice", "damage", "autodice", "hit", "d20", "dc", "chance"}
_LABEL_FIRST = {
    "filter",
    "link",
    "book",
    "adventure",
    "5etools",
    "footnote",
    "color",
    "highlight",
    "help",
    "area",
}
_LABEL_AT = {"deity": 3, "card": 3, "quickref": 4, "classFeature": 5, "subclassFeature": 7}
_SET_PHRASES = {"h": "Hit: ", "atk": "Attack:", "atkr": "Attack:", "actSaveFail": "Failure:"}


def readable(text: str) -> str:
    text = _TABLE_ROLL.sub(lambda match: f"Roll on {match[1] or match[2] or match[3]}.", text)
    text = _DICE_CODE.sub(lambda match: match[1].strip(), text)
    for _ in range(limits.NESTING):  # innermost first
        before = text
        text = _REFERENCE.sub(_reference, _BRACKETS.sub(_brackets, _TAG.sub(_tag, text)))
        if text == before:
            break
    return text


def _reference(match: re.Match[str]) -> str:
    kind, target, label = match.groups()
    if label:
        return label
    if kind == "Check":
        parts = [part.removeprefix("type:") for part in target.split("|")]
        difficulty = [f"DC {part[3:]}" for part in parts if part.startswith("dc:")]
        return " ".join([*difficulty, *(["basic"] if "basic" in target else []), parts[0].title()])
    if kind == "Template":
        shape = target.split("|")[0].removeprefix("type:")
        distance = re.search(r"distance:(\d+)", target)
        return f"{distance[1]}-foot {shape}" if distance else shape
    if kind == "Damage":
        return _formula(target.split("|")[0])
    name = target.rsplit(".", 1)[-1] if kind in ("UUID", "Compendium", "Embed") else target
    return re.sub(r" \w+=\S+", "", name).split("=")[-1]


def _brackets(match: re.Match[str]) -> str:
    inside, label = match[1].strip(), match[2]
    command = re.match(r"/(\w+) ?(.*)", inside)
    if label:
        return label
    if command and command[1] in ("save", "check", "skill", "tool", "concentration"):
        words = [word.split("=")[-1] for word in command[2].split() if not word.startswith("format=")]
        difficulty = [f"DC {word}" for word in words if word.isdigit()]
        names = [word.title() for word in words if not word.isdigit()]
        return " ".join([*difficulty, *names, "save" if command[1] in ("save", "concentration") else "check"])
    if command:
        settings = re.sub(r" ?\b(?:average|format|extended)(?:=\S+)?", "", command[2].split("#")[0])
        return _formula(re.sub(r"\b\w{4,}=", "", settings))
    if "|" in inside:  # a wiki link with a label
        return inside.rsplit("|", 1)[1]
    return _formula(re.sub(r"#\^[\w-]+$", "", inside).strip("#").replace("#", ": "))


def _formula(text: str) -> str:
    """`2d6[fire]` is `2d6 fire`."""
    return re.sub(r"\[([^\[\]]*)\]", lambda match: " " + match[1].replace(",", " "), text).strip()


def _tag(match: re.Match[str]) -> str:
    name, parts = match[1], match[2].split("|")
    if name in _EMPHASIS:
        return f"{_EMPHASIS[name]}{match[2].strip()}{_EMPHASIS[name]}"
    if name in _SET_PHRASES:
        return _SET_PHRASES[name]
    if name in ("scaledice", "scaledamage"):
        return parts[min(2, len(parts) - 1)]
    position = 0 if name in _LABEL_FIRST else 1 if name in _LABEL_SECOND else _LABEL_AT.get(name, 2)
    label = parts[position] if position < len(parts) else ""
    shown = label or parts[0]
    if name == "dc":
        return f"DC {shown}"
    if name == "recharge":
        return f"(Recharge {shown}–6)" if shown not in ("", "6") else "(Recharge 6)"
    if name == "chance" and not label:
        return f"{shown} percent"
    return f"+{shown}" if name in ("hit", "d20") and not label and shown.isdigit() else shown
