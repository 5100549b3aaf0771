"""Evaluating a parsed expression is pure: dice come out unrolled."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from critpress.problems import Fault
from critpress.rules.language.functions import Function, truth
from critpress.rules.language.values import Value, Variables


@dataclass(frozen=True, slots=True)
class Constant:
    value: Value

    def evaluate(self, variables: Variables) -> Value:
        return self.value


@dataclass(frozen=True, slots=True)
class Name:
    name: str

    def evaluate(self, variables: Variables) -> Value:
        try:
            return variables[self.name]
        except KeyError:
            raise Fault(
                f"'{self.name}' has no value yet at this point; set it in an earlier step, "
                "or give it a starting value under 'values'"
            ) from None


@dataclass(frozen=True, slots=True)
class Apply:
    function: Function
    arguments: tuple[Expression, ...]

    def evaluate(self, variables: Variables) -> Value:
        arguments = self.arguments
        if len(arguments) == 2:  # by far the most common, and the solver's hottest path
            return self.function(arguments[0].evaluate(variables), arguments[1].evaluate(variables))
        return self.function(*[argument.evaluate(variables) for argument in arguments])


@dataclass(frozen=True, slots=True)
class Either:
    """Only the side that the test picks is evaluated. `and` and `or` are written with this too."""

    test: Expression
    then: Expression
    otherwise: Expression

    def evaluate(self, variables: Variables) -> Value:
        return (self.then if truth(self.test.evaluate(variables)) else self.otherwise).evaluate(variables)


Expression = Constant | Name | Apply | Either
YES, NO = Constant(True), Constant(False)


def parts(expression: Expression) -> Iterator[Expression]:
    """The parts are the expression itself and everything inside it."""
    yield expression
    if isinstance(expression, Apply):
        for argument in expression.arguments:
            yield from parts(argument)
    elif isinstance(expression, Either):
        for side in (expression.test, expression.then, expression.otherwise):
            yield from parts(side)


def levels(expression: Expression) -> int:
    if isinstance(expression, Apply):
        return 1 + max(map(levels, expression.arguments), default=0)
    if isinstance(expression, Either):
        return 1 + max(map(levels, (expression.test, expression.then, expression.otherwise)))
    return 1


def names_in(*expressions: Expression | None) -> frozenset[str]:
    found = (part for expression in expressions if expression for part in parts(expression))
    return frozenset(part.name for part in found if isinstance(part, Name))
