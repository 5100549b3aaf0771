"""The parser reads expressions such as `natural > 1 and weapon_tags has two-handed`, checking each name."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache, reduce

from critpress import limits
from critpress.problems import Fault, unknown
from critpress.rules.bands import DASHES, parse_band
from critpress.rules.dice.notation import POOL, parse_pool, refusal
from critpress.rules.dice.terms import Dice
from critpress.rules.language.expression import NO, YES, Apply, Constant, Either, Expression, Name
from critpress.rules.language.functions import FUNCTIONS, OPERATORS, Function, rollable
from critpress.rules.language.lookups import Lookup, spellings, words_of
from critpress.rules.language.pools import sized
from critpress.rules.language.values import Chance

NAME = r"[^\W\d]\w*"
KEYWORDS = ("and", "or", "not", "is", "has", "if", "else", "yes", "no", "with")
_TOKEN = re.compile(
    rf"\s*(?:(?P<dice>(?a:{POOL}))|(?P<number>[0-9]+(?:\.[0-9]+)?%?)|(?P<name>{NAME})"
    r"|(?P<text>'[^']*'|\"[^\"]*\")|(?P<sign><=|>=|==|!=|\S)|(?P<end>$))",
    re.IGNORECASE,
)
_NAME = re.compile(rf"\s*(?P<name>{NAME})")
_WORD = re.compile(r"\s*(?:'([^']*)'|\"([^\"]*)\"|(\w+(?:[-./]\w+)*))")
_ALONE = re.compile(rf"{_WORD.pattern}\s*[,)]")
_SETTINGS = re.compile(r"(?:[^()]|\([^()]*\))*")
_SETTING = re.compile(r"(\w+) ?= ?(.*?) ?(?:, ?(?=\w+ ?=)|$)")
_GROUP_KEEP = re.compile(r"([kd])([hl]?)(\d{0,9})", re.IGNORECASE)
_DROPS = re.compile(r"d(?!f)", re.IGNORECASE)
_SPELLINGS = {"×": "*", "÷": "/", "≥": ">=", "≤": "<=", "=": "is", "==": "is", "!=": "is not", "≠": "is not"}


@dataclass(frozen=True)
class Scope:
    """A scope says what the names in an expression may mean."""

    names: Collection[str] = ()
    words: Mapping[str, Collection[str]] = field(default_factory=dict)  # the options or tags of a name
    functions: Mapping[str, tuple[Function, int | None]] = field(default_factory=dict)
    # Functions of one bare word, such as chance(crit), each building its own expression.
    word_functions: Mapping[str, Callable[[str], Expression]] = field(default_factory=dict)
    # Builds `expression with name=value, …`, where that is allowed.
    with_settings: Callable[[Expression, dict[str, str]], Expression] | None = None

    def claims(self, dice: str) -> bool:
        """An author's own name, such as `w1`, wins over the German way to write a die."""
        name = re.split(r"\W", dice)[0]
        return name[0] in "wW" and (name in self.names or name in self.functions)


_ONLY_DICE = Scope()


def parse(text: str, scope: Scope | None = None) -> Expression:
    if len(text) > limits.EXPRESSION_LENGTH:
        raise Fault(f"this is longer than the limit of {limits.EXPRESSION_LENGTH:,} characters; split it up")
    parser = _Parser(text, scope or _ONLY_DICE)
    try:
        expression = parser.varied()
        if parser.token in ("<", "<=", ">", ">="):
            raise Fault("each test compares two values; join several with 'and', as in '1 < x and x < 5'")
        if parser.kind != "end":
            raise Fault(f"did not expect '{parser.token}' here; is a sign such as + or * missing before it?")
    except Fault as fault:
        if message := refusal(text):
            raise Fault(message, offset=parser.start) from None
        fault.offset = fault.offset or parser.start
        raise
    return expression


@lru_cache(maxsize=256)  # each weapon's are read for every variant of every system
def parse_dice(text: str) -> Dice | int:
    """The dice may hold no names, as in `2d6+1`."""
    return rollable(parse(text).evaluate({}))


class _Parser:
    """The parser works by recursive descent, loosest binding first."""

    def __init__(self, text: str, scope: Scope) -> None:
        self.text, self.scope = text, scope
        self.plain = text.translate(DASHES)
        self.start = self.stop = self.depth = 0
        self.kind = self.token = ""
        self.divisions: list[
            tuple[Expression, Expression, Expression]
        ] = []  # each result, with its two sides
        self.advance()

    def advance(self) -> None:
        match = _TOKEN.match(self.plain, self.stop)
        if match and match["dice"] and self.scope.claims(match["dice"]):
            match = _NAME.match(self.plain, self.stop)
        assert match and match.lastgroup
        self.kind, self.stop = match.lastgroup, match.end()
        self.start = match.start(self.kind)
        self.token = _SPELLINGS.get(match[self.kind], match[self.kind])

    def take(self, *tokens: str) -> str | None:
        token = self.token.lower()
        if token not in tokens:
            return None
        self.advance()
        return token

    def expect(self, token: str) -> None:
        if not self.take(token):
            raise Fault(f"'{token}' is missing {'at the end' if self.kind == 'end' else 'here'}; add it")

    def deeper(self) -> None:
        self.depth += 1
        if self.depth > limits.EXPRESSION_DEPTH:
            raise Fault(
                f"this has more than {limits.EXPRESSION_DEPTH} levels, which is the limit; split it up"
            )

    def varied(self) -> Expression:
        value = self.choice()
        if not (self.scope.with_settings and self.take("with")):
            return value
        match = _SETTINGS.match(self.text, self.start)
        assert match
        if not (settings := dict(_SETTING.findall(" ".join(match[0].split())))):
            raise Fault("'with' needs inputs after it, as in 'with bonus=7, ac=15'")
        self.stop = match.end()
        self.advance()
        return self.scope.with_settings(value, settings)

    def choice(self) -> Expression:
        outer = self.depth
        self.deeper()
        value = self.any_of()
        if self.take("if"):
            test = self.any_of()
            self.expect("else")
            value = Either(test, value, self.choice())
        self.depth = outer
        return value

    def any_of(self) -> Expression:
        value = self.all_of()
        while self.take("or"):
            self.deeper()
            value = Either(value, YES, Either(self.all_of(), YES, NO))
        return value

    def all_of(self) -> Expression:
        value = self.comparison()
        while self.take("and"):
            self.deeper()
            value = Either(value, Either(self.comparison(), YES, NO), NO)
        return value

    def comparison(self) -> Expression:
        if self.take("not"):
            return self.operate("not", self.deeper_then(self.comparison))
        left = self.sum()
        if self.take("has"):
            words = self.scope.words.get(left.name) if isinstance(left, Name) else None
            return self.operate("has", left, self.declared_word("tag", words or ()))
        symbol = self.take("<", "<=", ">", ">=", "is", "is not")
        if symbol is None:
            return left
        if symbol == "is" and self.take("not"):
            symbol = "is not"
        if symbol.startswith("is") and not isinstance(left, Constant) and words_of(left, self.scope.words):
            return self.word_test(symbol, left)
        return self.operate(symbol, left, self.sum())

    def word_test(self, symbol: str, left: Expression) -> Expression:
        """A word that could never match is a slip, and would make the test quietly false."""
        words = words_of(left, self.scope.words)
        if self.is_word_of(words):
            first, *others = map(Constant, self.spelled("option", words))
            test = self.operate("is" if others else symbol, left, first)
            for other in others:
                test = Either(test, YES, self.operate("is", left, other))
            return self.operate("not", test) if others and symbol != "is" else test
        start, right = self.start, self.sum()
        for word in words_of(right, self.scope.words):
            if unlike := [each for each in spellings(word, words) if each != word]:
                self.start = start
                raise Fault(f"one side has '{unlike[0]}' and the other '{word}'; spell them alike")
        return self.operate(symbol, left, right)

    def is_word_of(self, words: Collection[str]) -> bool:
        """What comes next is meant as one of the words, unless it is a name or a call and none of them."""
        if not words or self.token == "(" or self.text[self.stop :].lstrip().startswith("("):
            return False
        return self.token not in self.scope.names or self.token in words

    def spelled(self, kind: str, words: Collection[str]) -> list[str]:
        word = self.word()
        if not (found := spellings(word, words)):
            raise Fault(unknown(kind, word, words))
        self.advance()
        return list(map(str, found))

    def argument(self, function: Function, index: int) -> Expression:
        """A lookup's row or column can be given as a bare word."""
        sides = function.sides if isinstance(function, Lookup) else ()
        words = sides[index].words if index < len(sides) else ()
        alone = _ALONE.match(self.text, self.start)
        if alone and alone[3] and self.token not in self.scope.names and self.is_word_of(words):
            return Constant(self.spelled("column" if index else "row", words)[0])
        return self.choice() if index else self.varied()

    def sum(self) -> Expression:
        value = self.product()
        while symbol := self.take("+", "-"):
            value = self.operate(symbol, value, self.deeper_then(self.product))
        return value

    def product(self) -> Expression:
        value = self.signed()
        while symbol := self.take("*", "/", "x"):
            left, right = value, self.deeper_then(self.signed)
            value = self.operate("*" if symbol == "x" else symbol, left, right)
            if symbol == "/":
                self.divisions.append((value, left, right))
        return value

    def signed(self) -> Expression:
        if symbol := self.take("+", "-"):
            value = self.deeper_then(self.signed)
            return value if symbol == "+" else self.operate("-", Constant(0), value)
        return self.single()

    def deeper_then(self, read: Callable[[], Expression]) -> Expression:
        self.deeper()
        return read()

    def operate(self, symbol: str, *arguments: Expression) -> Expression:
        match symbol, arguments:
            case "/", (Constant(int(top)), Constant(int(bottom))) if bottom and top % bottom:
                return Constant(Fraction(top, bottom))  # whoever writes 1/20 does not mean 0
        applied = Apply(OPERATORS[symbol], arguments)
        if all(isinstance(argument, Constant) for argument in arguments):
            return Constant(applied.evaluate({}))
        return applied

    def single(self) -> Expression:
        if self.take("("):
            value = self.varied()
            end = self.stop
            self.expect(")")
            is_size = self.kind == "dice" and self.start == end and not self.token[0].isdigit()
            return self.pool_of(value) if is_size else value
        if self.take("{"):
            return self.group()
        if self.kind == "name":
            return self.named()
        if self.kind == "dice":
            pool, multiplier = parse_pool(self.token)
            value = self.operate("*", Constant(pool), Constant(multiplier))
        elif self.kind == "number":
            value = Constant(_number(self.token))
        elif self.kind == "text":
            value = Constant(self.text[self.start + 1 : self.stop - 1])
        else:
            found = "nothing more" if self.kind == "end" else f"'{self.token}'"
            raise Fault(f"expected a number, dice or a name here, but found {found}; write one like 2d6+1")
        self.advance()
        return value

    def pool_of(self, size: Expression) -> Expression:
        """The number of dice is worked out, as in `(skill + 2)d6`."""
        try:
            most, multiplier = parse_pool(self.token, limits.DICE)
        except Fault:
            parse_pool(self.token, 9)  # the same fault, with an example of a likely size
            raise
        drops = most.keep == most.count or bool(_DROPS.search(self.token, 1))
        self.advance()
        pool = Apply(sized, (Constant(most), size, Constant(drops)))
        return pool if multiplier == 1 else self.operate("*", pool, Constant(multiplier))

    def group(self) -> Expression:
        """`{1d6, 1d8}kh1` is the greatest of its rolls, and with no keep it is their sum."""
        rolls = [self.choice()]
        while self.take(","):
            rolls.append(self.deeper_then(self.choice))
        end = self.stop
        self.expect("}")
        if self.start > end or not (self.kind == "name" or self.token in ("<", "<=", ">", ">=", "is")):
            return reduce(lambda left, right: self.operate("+", left, right), rolls)
        rule = _GROUP_KEEP.fullmatch(self.token.lower())
        number = int(rule[3] or 1) if rule else 0
        if not rule or len(rolls) < 2 or (number if rule[1] == "k" else len(rolls) - number) != 1:
            raise Fault(
                "a group in braces can only keep one of several rolls, as in {1d6,1d8}kh1; "
                "to keep or count like dice, write 4d6kh3 or 5d10>=7"
            )
        self.advance()
        return Apply(FUNCTIONS["min" if rule[1] + rule[2] in ("kl", "dh") else "max"][0], tuple(rolls))

    def faces(self) -> list[Expression]:
        """The ends of a range are written as in a table, or with names: `target or more`, `2 to most`."""
        lowest, highest = Constant(-limits.NUMBER), Constant(limits.NUMBER)
        written = self.plain[self.start :].partition(")")[0]
        with suppress(Fault):
            band = parse_band(written)
            self.stop = self.start + len(written)
            self.advance()
            return [
                lowest if band.lo is None else Constant(band.lo),
                highest if band.hi is None else Constant(band.hi),
            ]
        first = self.sum()
        if self.take("to"):
            return [first, self.sum()]
        if not self.take("or"):
            return [first, first]
        if not (side := self.take("more", "less")):
            raise Fault("the faces must be one range, such as 6, 2 to 5 or 8 or more; add two counts for two")
        return [first, highest] if side == "more" else [lowest, first]

    def named(self) -> Expression:
        name, start = self.token, self.start
        self.advance()
        if self.token == "(":
            return self.call(name, start)
        if name in self.scope.names:
            return Name(name)
        if name.lower() in ("yes", "no", "true", "false"):
            return YES if name.lower() in ("yes", "true") else NO
        self.start = start
        if self.scope is _ONLY_DICE or re.match(r"(?i)d([\d%]|$)", name):
            raise Fault(f"cannot read '{self.text.strip()}' as dice; write them like d20, 2d6+1 or 4d6kh3")
        raise Fault(unknown("name", name, self.scope.names))

    def call(self, name: str, start: int) -> Expression:
        if build := self.scope.word_functions.get(name):
            self.advance()
            built = build(self.word())
            self.advance()
            self.expect(")")
            return built
        functions = {**FUNCTIONS, **self.scope.functions}
        if name not in functions:
            self.start = start
            raise Fault(unknown("function", name, [*functions, *self.scope.word_functions]))
        self.advance()
        function, count = functions[name]
        earlier, arguments = len(self.divisions), [self.argument(function, 0)]
        is_built_in = name not in self.scope.functions
        if is_built_in and name in ("count", "reroll"):
            if not self.take(","):
                raise Fault(f"{name}(…) takes a roll and then faces, as in {name}(pool, 2 to 5); add them")
            arguments += self.faces()
            self.expect(")")
            return Apply(function, tuple(arguments))
        while self.take(","):
            arguments.append(self.argument(function, len(arguments)))
        self.expect(")")
        if len(arguments) != (count or max(2, len(arguments))):
            self.start = start
            raise Fault(f"{name}(…) takes {count or 'two or more'} in its brackets, not {len(arguments)}")
        if is_built_in and name in ("floor", "ceil") and (inside := self.divisions[earlier:]):
            del self.divisions[earlier:]
            if len(inside) > 1 or inside[0][0] is not arguments[0]:
                self.start = start
                raise Fault(f"{name}(…) rounds one division, done last; write it like {name}((1d6 + 1) / 2)")
            return Apply(function, inside[0][1:])
        return Apply(function, tuple(arguments))

    def word(self) -> str:
        """A word is a tag, option or row id. Unlike a name, it may hold hyphens or start with a digit."""
        match = _WORD.match(self.text, self.start)
        if not match:
            raise Fault("a word is missing here; add it")
        self.stop = match.end()
        return match[match.lastindex or 0]

    def declared_word(self, kind: str, declared: Collection[str]) -> Expression:
        word = self.word()
        if word not in declared:
            raise Fault(unknown(kind, word, declared))
        self.advance()
        return Constant(str(word))


def _number(token: str) -> int | Fraction | Chance:
    number = Fraction(token.rstrip("%"))
    if number > limits.NUMBER:
        raise Fault(f"this number is past the limit of {limits.NUMBER:,}; use a smaller one")
    if token.endswith("%"):
        return Chance(number / 100)
    return number if "." in token else int(number)
