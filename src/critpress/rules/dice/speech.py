"""Dice are printed as people say them. `str` gives the notation instead."""

from __future__ import annotations

from dataclasses import replace

from critpress.rules.bands import Band
from critpress.rules.dice.terms import Dice, Formula, Pool, combine
from critpress.words import listed, say

_MOST_NAMED = 2  # faces that are named one by one
_LOOSER = {"+": ("", ""), "-": ("", "+-"), "*": ("+-", "+-*/"), "/": ("+-", "+-*/")}  # on the left, and right


def pretty(dice: Dice | int, inside: bool = False) -> str:
    """`inside` a sum or a sentence, a pool's rules go in brackets, so that it is plain where they end."""
    match dice:
        case int():
            return _signs(dice)
        case Pool():
            return _pool(dice, "", inside)
        case Formula("max", int(least), other) | Formula("max", other, int(least)):
            return say("{dice} (min {least})", dice=pretty(other, True), least=_signs(least))
        case Formula("min", int(most), other) | Formula("min", other, int(most)):
            return say("{dice} (max {most})", dice=pretty(other, True), most=_signs(most))
        case Formula("max", left, right):
            return say("the better of {first} and {second}", first=_part(left), second=_part(right))
        case Formula("min", left, right):
            return say("the lower of {first} and {second}", first=_part(left), second=_part(right))
        case Formula("+", Formula("max", int(least), other), int(flat)):
            return pretty(Formula("max", least + flat, combine("+", other, flat)))
        case Formula("+" | "-" as sign, Pool(success=None) as pool, int(flat)):
            if pool.keep == pool.count and not inside:
                return _pool(pool, _signs(f"{sign}{flat}"), inside)
    if _pool_count(dice) > 1 and (bare := _unexploded(dice)):
        return _with_rules(pretty(bare), say("dice|all exploding"), inside)
    return _arithmetic(dice)


def _pool_count(dice: Dice | int) -> int:
    if isinstance(dice, Formula):
        return _pool_count(dice.left) + _pool_count(dice.right)
    return isinstance(dice, Pool)


def _unexploded(dice: Dice | int) -> Dice | int | None:
    """The result is None unless this is a sum whose dice all explode on their top face, and do no more."""
    if isinstance(dice, Formula):
        left, right = _unexploded(dice.left), _unexploded(dice.right)
        return None if dice.operator != "+" or left is None or right is None else Formula("+", left, right)
    if isinstance(dice, int):
        return dice
    bare = Pool(dice.count, dice.die, dice.count)
    return bare if dice.explode and dice.explodes_on_top and replace(dice, explode=None) == bare else None


def _signs(notation: object) -> str:
    return str(notation).replace("-", "−").replace("*", "×")


def _is_plain(dice: Dice | int) -> bool:
    if isinstance(dice, Formula):
        return dice.operator in _LOOSER and _is_plain(dice.left) and _is_plain(dice.right)
    return isinstance(dice, int) or dice.is_plain


def _arithmetic(dice: Formula) -> str:
    left, right = map(_part, (dice.left, dice.right), _LOOSER[dice.operator])
    return ("" if _is_plain(dice) else " ").join([left, _signs(dice.operator), right])


def _part(dice: Dice | int, looser: str = "") -> str:
    if isinstance(dice, Formula) and dice.operator in _LOOSER:
        return f"({_arithmetic(dice)})" if dice.operator in looser else _arithmetic(dice)
    is_phrase = isinstance(dice, Formula) or (isinstance(dice, Pool) and dice.keep < dice.count)
    return f"({pretty(dice)})" if is_phrase else pretty(dice, True)


def _pool(pool: Pool, flat: str, inside: bool) -> str:
    dice = _kept(pool, str(Pool(pool.count, pool.die, pool.count)).replace("d", say("dice|d")) + flat)
    return _with_rules(dice, ", ".join(_rules(pool)), inside)


def _with_rules(dice: str, rules: str, inside: bool) -> str:
    if not rules:
        return dice
    return (
        say("{dice} ({rules})", dice=dice, rules=rules)
        if inside
        else say("{dice}, {rules}", dice=dice, rules=rules)
    )


def _kept(pool: Pool, dice: str) -> str:
    if pool.keep == pool.count:
        return dice
    if pool.count == 2:
        return (
            say("the lower of {dice}", dice=dice)
            if pool.keep_lowest
            else say("the better of {dice}", dice=dice)
        )
    if pool.keep_lowest:
        return say("the lowest of {dice}", "the lowest {count} of {dice}", count=pool.keep, dice=dice)
    return say("the best of {dice}", "the best {count} of {dice}", count=pool.keep, dice=dice)


def _rules(pool: Pool) -> list[str]:
    rules = []
    if pool.reroll and pool.reroll_once:
        rules.append(say("reroll {faces} once", faces=_faces(pool, pool.reroll)))
    elif pool.reroll:
        rules.append(say("always reroll {faces}", faces=_faces(pool, pool.reroll)))
    if pool.explode:
        rules.append(_explosion(pool, _faces(pool, pool.explode)))
    if pool.clamp and pool.clamp.lo:
        rules.append(say("each die at least {least}", least=pool.clamp.lo))
    if pool.clamp and pool.clamp.hi:
        rules.append(say("each die at most {most}", most=pool.clamp.hi))
    if pool.success:
        rules.append(say("counting {faces}", faces=_faces(pool, pool.success)))
    if pool.failure:
        rules.append(say("{faces} counting against", faces=_faces(pool, pool.failure)))
    return rules


def _explosion(pool: Pool, faces: str) -> str:
    if pool.open_faces:
        low = _faces(pool, Band(None, pool.faces[pool.open_faces - 1]))
        return say("open-ended up on {high} and down on {low}", high=faces, low=low)
    if pool.explosion == "once":
        return (
            say("exploding once") if pool.explodes_on_top else say("exploding once on {faces}", faces=faces)
        )
    if pool.explosion == "penetrating":
        return say("penetrating") if pool.explodes_on_top else say("penetrating on {faces}", faces=faces)
    return say("exploding") if pool.explodes_on_top else say("exploding on {faces}", faces=faces)


def _faces(pool: Pool, band: Band) -> str:
    inside = band.within(pool.faces)
    first, last = (_signs(pool.faces[at]) for at in (inside[0], inside[-1]))
    if len(inside) <= _MOST_NAMED:
        return listed(say("dice|{face}s", face=_signs(pool.faces[at])) for at in inside)
    if band.hi is None:
        return say("dice|{face} or more", face=first)
    if band.lo is None:
        return say("dice|{face} or less", face=last)
    return say("dice|{first} to {last}", first=first, last=last)
