"""Read printed arithmetic and calculate it, as a student with a calculator would.

A number with a decimal point may have been rounded, so every value carries the range in which
its exact value must lie. A whole number is exact.
"""

from __future__ import annotations

import math
import operator
import re
from collections.abc import Callable
from typing import NamedTuple

_TOKEN = re.compile(r"log2|log₂|log₁₀|ln|\d+(?:,\d{3})*(?:\.\d+)?| / |\S")
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "log2": math.log2,
    "log₂": math.log2,
    "log₁₀": math.log10,
    "ln": math.log,
    "√": lambda number: math.sqrt(max(number, 0)),
}
_BRACKETS = {"(": ")", "[": "]"}


class Unreadable(ValueError):
    """The text is not all numbers and signs: it has a letter, or it is cut short with “…”."""


class Value(NamedTuple):
    shown: float  # from the numbers as they are printed
    low: float
    high: float

    @classmethod
    def printed(cls, text: str) -> Value:
        number, decimals = float(text.replace(",", "")), text.partition(".")[2]
        doubt = 0.5 * 10.0 ** -len(decimals) if decimals else 0.0
        return cls(number, number - doubt, number + doubt)

    def joined(self, operation: Callable[[float, float], float], other: Value) -> Value:
        ends = [operation(a, b) for a in (self.low, self.high) for b in (other.low, other.high)]
        return Value(operation(self.shown, other.shown), min(ends), max(ends))

    def overlaps(self, other: Value) -> bool:
        noise = max(1e-9, abs(self.shown) * 1e-12)
        return self.low <= other.high + noise and other.low <= self.high + noise


_ZERO, _HUNDRED = Value(0, 0, 0), Value(100, 100, 100)


def calculate(text: str) -> Value:
    """The value of some arithmetic. Raises ArithmeticError if it divides by a printed 0.

    >>> round(calculate("−9/14 log₂ 9/14 − 5/14 log₂ 5/14").shown, 3)
    0.94
    >>> [round(each, 3) for each in calculate("0.940 − 0.694")]
    [0.246, 0.245, 0.247]
    """
    reader = _Reader(text)
    value = reader.sum()
    if reader.next:
        raise Unreadable(text)
    return value


class _Reader:
    """One method for each level of precedence, from the lowest."""

    def __init__(self, text: str) -> None:
        self.tokens = ["", *reversed(_TOKEN.findall(text))]
        self.next = self.tokens.pop()

    def take(self) -> str:
        if not self.tokens:
            raise Unreadable("It ends too soon.")
        taken, self.next = self.next, self.tokens.pop()
        return taken

    def sum(self) -> Value:
        value = _ZERO if self.next in ("+", "−") else self.product()
        while self.next in ("+", "−"):
            sign = operator.add if self.take() == "+" else operator.sub
            value = value.joined(sign, self.product())
        return value

    def product(self) -> Value:
        value = self.function()
        while True:
            if self.next in ("÷", " / "):
                self.take()
                value = value.joined(operator.truediv, self.function())
            elif self.next == "×":
                self.take()
                value = value.joined(operator.mul, self.function())
            elif self.next in _FUNCTIONS:  # p log₂ p has no sign between its factors
                value = value.joined(operator.mul, self.function())
            else:
                return value

    def function(self) -> Value:
        if self.next == "−":
            self.take()
            return _ZERO.joined(operator.sub, self.function())
        if self.next not in _FUNCTIONS:
            return self.fraction()
        function, argument = _FUNCTIONS[self.take()], self.fraction()
        try:
            return Value(*map(function, argument))  # each function rises with its argument
        except ValueError:
            raise ArithmeticError("There is no logarithm of 0.") from None

    def fraction(self) -> Value:
        """With no spaces around the bar, as in 9/14, it is one number."""
        value = self.power()
        while self.next == "/":
            self.take()
            value = value.joined(operator.truediv, self.power())
        return value

    def power(self) -> Value:
        value = self.number()
        if self.next == "²":
            self.take()
            return value.joined(operator.mul, value)
        if self.next == "^":
            self.take()
            base = value._replace(low=max(value.low, 0))  # a printed 0.00 may reach below zero
            return base.joined(operator.pow, self.number())
        if self.next == "%":
            self.take()
            return value.joined(operator.truediv, _HUNDRED)
        return value

    def number(self) -> Value:
        token = self.take()
        if token in _BRACKETS:
            value = self.sum()
            if self.take() == _BRACKETS[token]:
                return value
        elif token == "−":
            return _ZERO.joined(operator.sub, self.number())
        elif token[0].isdecimal():
            return Value.printed(token)
        raise Unreadable(token)
