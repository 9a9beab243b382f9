"""The signs and numbers that a condition is written in, whether it is typed or printed."""

import operator
import re

# Each sign by its plain spelling.
HOLDS = {"<=": operator.le, "<": operator.lt, ">": operator.gt, ">=": operator.ge}
HOLDS |= {"=": operator.eq, "!=": operator.ne}
OPPOSITE = {"=": "!=", "!=": "=", "<=": ">", ">": "<=", "<": ">=", ">=": "<"}
CUTS = ("<=", "<", ">", ">=")  # those that compare with a threshold

SIGNS = {sign: sign for sign in HOLDS}  # the plain spelling of each way to write one
SIGNS |= {"≤": "<=", "≥": ">=", "≠": "!=", "∉": "!=", "∈": "=", "in": "=", "is": "="}
NUMBER = r"(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"  # without its + or -


def spelled(*signs: str) -> str:
    """A pattern for every way to write these signs.

    >>> re.findall(spelled("<=", "<", "="), "a ≤ 1, b <= 2, index in c")
    ['≤', '<=', 'in']
    """
    ways = sorted((way for way in SIGNS if SIGNS[way] in signs), key=len, reverse=True)
    return "(?:" + "|".join(rf"(?<=\s){way}\b" if way.isalpha() else way for way in ways) + ")"


COMPARISON = re.compile(f"=|{spelled(*CUTS)}")  # unlike "is" and "in", seldom part of a name
