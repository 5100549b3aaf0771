"""Expressions for the page and the engine to agree on, and the system whose names they read."""

from critpress.problems import Fault
from critpress.rules.language.parser import Scope, parse

SYSTEM = {
    "inputs": {
        "which": {"default": -1, "range": "-1 to 999"},
        "a": {"default": 1, "range": "-4 to 9"},
        "b": {"default": 1, "range": "-120 to 120"},
        "blow": "1d8+2",
        "edge": "no",
        "grip": {"options": {"light": "Light", "heavy": "Heavy"}},
        "weapon_tags": {"tags": {"axe": "An axe.", "long": "Long.", "blunt": "Blunt."}},
    },
    "values": {"twice": "a * 2"},
    "lookups": {
        "bands": {"rows": {"-2 to 3": "+1", "4+": "1d4+1"}},
        "grid": {"columns": ["light", "heavy"], "rows": {"0 or less": [1, "d6"], "1+": [2, "2d6"]}},
    },
    "checklists": {
        "luck": {
            "lines": {
                "keen": {"text": "A *keen* edge", "weapon": ["axe", "long"], "change": "+2"},
                "low": {"if": "a < 2", "change": -3},
            }
        }
    },
}
_SCOPE = Scope(
    [*SYSTEM["inputs"], "twice", "luck"],
    {"grip": ["light", "heavy"], "weapon_tags": ["axe", "long", "blunt"]},
    {"bands": (None, 1), "grid": (None, 2)},
)

FINITE_POOLS = "d4 2d6 d66 d(66) 4dF 4d6kh3 3d4kl2 2d6ro<=2 d6rr1 3dFro 2d8rr>=7kh1 d%".split()  # noqa: SIM905
FINITE_POOLS += ["5d10>=7f1", "3d6ro1cs6", "2d6xo", "2d4xo<3cs4", "3d6min2max5kh2", "2d20kl1", "4d6cs<4"]
EXPLODING_POOLS = ["d6!", "2d4!>=3", "3d6!!kh2", "d8ro1!7", "d6rr1!<=2", "2d4!p", "d4!p<2", "3d4!cs>=3f1"]
EXPLODING_POOLS += ["d10oe3", "d4!min2"]

WRITTEN = [
    *(f"a {sign} b" for sign in ("+", "-", "*", "/", "<", "<=", ">", ">=", "is", "is not")),
    *(f"a {sign} a" for sign in ("<", "<=", ">", ">=", "is", "is not")),
    *(f"{name}({pool})" for name in ("lowest", "highest", "die") for pool in FINITE_POOLS + EXPLODING_POOLS),
    *(f"average({pool} * a - blow)" for pool in FINITE_POOLS + EXPLODING_POOLS),
    *(f"explode({pool} + blow)" for pool in FINITE_POOLS + EXPLODING_POOLS),
    *(
        f"count({pool}, {faces})"
        for pool in ("3d6", "2dF", "2d4!", "2d6kh1")
        for faces in ("a", "2-3", "a or more")
    ),
    *(
        f"{name}({inside})"
        for name in ("floor", "ceil")
        for inside in ("b / a", "blow / a", "b / d4", "b * 0.3")
    ),
    *("count(blow, 1)", "count(2d6 + d8, a or less)", "reroll(0, 1)", "reroll(a, 1)"),
    *("(a)d6", "(a)d6kh2", "(a)d6dh1", "(b * 2)d10>=7", "tens(b)", "units(b)", "reverse(b)", "reverse(100)"),
    *("average(d6! / 2)", "average(max(d4!, d6!))", "average(max(0, d10oe3))"),
    *(f"repeat({pool} + b, a)" for pool in FINITE_POOLS + EXPLODING_POOLS),
    *(f"{name}(1.0 / (b * b + 1) / {10**power})" for name in ("percent", "one_in") for power in range(10)),
    *(f"percent({chance})" for chance in ("0", "1", "99.9%", "99.95%", "0.01%", "0.1%", "1%", "12.25%")),
    *(f"one_in({chance})" for chance in ("0", "1", "10%", "30%", "0.000001", "0.000000000001")),
    *("not edge", "edge and a > 0 or b < 0", "a if edge else blow", "edge + edge", "edge is 1", "not a"),
    *(
        "weapon_tags",
        "weapon_tags has axe",
        "(weapon_tags if edge else grip) is weapon_tags",
        "'axe' is weapon_tags",
    ),
    *("grip", "grip is heavy", "'*x*' if edge else 'a < b & c'", "signed(a) is '+1'"),
    *("luck", "reasons(luck)", "twice", "bands(a)", "grid(a, grip)", "grid(a, 'none')"),
    *("min(a, b, 3)", "max(a, blow)", "max(1, blow - 3) + a", "max(blow - 3, 1) + a", "min(blow, d6)"),
    *("dice_of(blow + a - d4)", "flat_of(b - (blow + a))", "dice_of(a)", "doubles(b)", "doubles(11 * a)"),
    *("blow / a", "b / d6!", "lowest(b / d6!)", "blow / 4dF", "blow - (d4 + a)", "(blow + 1) * (d4 * a)"),
    *("average(max(blow, d6) / 2)", "average(blow) * 2", "average(blow) / a", "average(blow) > a"),
    *("b * 100000000", "blow * 100000000 * a", "repeat(2d6kh1, b)", "repeat(3d6, b)", "1/3 + a", "b / 8.0"),
    *("2% * a", "5% * 0.5", "5% + 10% * a", "50% / a", "min(5%, a)", "5% * edge", "100% * a * blow"),
]

_NUMBER = ("{n} + {n}", "{n} - {n}", "{n} * {n}", "{n} / {n}", "-{n}", "min({n}, {n})", "max({n}, {n}, {n})")
_DICE = (
    *("{x} + {x}", "{x} - {x}", "{x} + {n}", "{n} - {x}", "{x} * {n}", "{x} / {n}", "{n} / {x}"),
    *("max({n}, {x})", "min({x}, {n})", "max({x}, {x})", "repeat({x}, a)", "dice_of({x})"),
    *("{x} if {t} else {n}", "min({x}, {x})", "ceil({x} / 2)"),
)
# For each kind: what it can end in, and its forms. `f` is dice that never explode.
_GRAMMAR = {
    "n": (
        ["a", "b", "twice", "luck", "0", "1", "2", "7"],
        [*_NUMBER, "lowest({d})", "highest({f})", "flat_of({d})", "{n} if {t} else {n}"],
    ),
    "d": (
        ["blow", "bands(a)", "grid(b, grip)", *FINITE_POOLS, *EXPLODING_POOLS],
        [form.replace("{x}", "{d}") for form in _DICE],
    ),
    "f": (
        ["blow", "d4", "2d3ro1", "3d4kl2", "2dF"],
        [form.replace("{x}", "{f}").replace("{n}", "a") for form in _DICE],
    ),
    "q": (
        ["a", "0.5", "2.25", "5%", "0.02%", "99.95%", "1/3"],
        [*(form.replace("{n}", "{q}") for form in _NUMBER), "average({f})", "{q} * {n}"],
    ),
    "t": (
        ["edge", "weapon_tags has long", "grip is light"],
        ["{n} < {n}", "{q} >= {q}", "{n} is {n}", "not {t}", "{t} and {t}", "{t} or {t}", "doubles({n})"],
    ),
    "w": (["grip"], ["signed({n})", "die({d})", "percent({q})", "one_in({q})", "{w} if {t} else {w}"]),
}


def _grown(rng, kind, depth):
    if rng.random() < 0.02:  # the wrong kind, which both must refuse alike
        kind = rng.choice("nfqtw")
    ends, forms = _GRAMMAR[kind]
    if depth == 0 or rng.random() < 0.15:
        return rng.choice(ends)
    first, *rest = rng.choice(forms).split("{")
    return first + "".join(f"({_grown(rng, part[0], depth - 1)}){part[2:]}" for part in rest)


def random_expression(rng):
    """One that parses: the parser works out constants, and refuses those with a fault."""
    while True:
        text = _grown(rng, rng.choice("nddqqtww"), rng.randint(1, 3))
        try:
            parse(text, _SCOPE)
        except Fault:
            continue
        return text
