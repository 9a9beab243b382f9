"""Check printed text as a student with a calculator would. It shares no code with the product."""

import math
import re
from decimal import ROUND_HALF_UP, Decimal
from html import unescape

NUMBER = r"−?\d+(?:,\d{3})*(?:\.\d+)?"
_FUNCTIONS = {"log2": "L", "log₂": "L", "log₁₀": "D", "ln": "N"}
_PYTHON = {"−": "-", "×": "*", "÷": "/", "²": "**2", "^": "**", "[": "(", "]": ")", "%": "/100"}
_NAMES = {"L": math.log2, "D": math.log10, "N": math.log, "R": lambda x: math.sqrt(max(x, 0))}
_RUN = re.compile(r"(?:\d+(?:\.\d+)?|[LDN +−×÷/()\[\]²^√%=…])+(?:⟦([^⟧]*)⟧)?")
_UGLY = re.compile(
    r"(?<![\w.])[-−]0(?:\.0+)?(?![\d./])"  # zero with a sign
    r"|\de[-+]\d|\.\d{11}|\b(?:nan|NaN|inf|None)\b|np\.float"
    r"|(?<![\d.,/] |[≤>=] )(?<![\w.,/])1 (?:more |other |training |validation |test )?"
    r"(?:rows|mistakes|leaves|nodes|values|thresholds|splits|classes|steps)\b"
)


def number(text):
    return float(text.replace(",", "").replace("−", "-").replace("∞", "inf"))


def text_of(html):
    """What a browser shows, with a line for each block or cell, and fractions on one line."""

    def fraction(found):
        return "/".join(f"({part})" if " " in part else part for part in found.groups())

    html = re.sub(r"(?s)<(style|script)\b.*?</\1>", "", str(html))
    html = re.sub(r"<mfrac><mn>(.*?)</mn><mn>(.*?)</mn></mfrac>", fraction, html)
    html = re.sub(r"<sup>(.*?)</sup>", r"^(\1)", html).replace("<sub>2</sub>", "2")
    html = re.sub(r"<sub>(.*?)</sub>", r"[\1]", html)
    html = re.sub(r"(</\w+>)(?=<(?:span|small|i|b)\b)", r"\1\n", html)
    html = re.sub(r"</?(?:span|b|i|em|strong|math|dfn|small|a)\b[^>]*>", "", html)
    return unescape(re.sub(r"<[^>]*>", "\n", html))


def _python(arithmetic):
    code = arithmetic.strip().translate(str.maketrans(_PYTHON)).replace("√", "R")
    code = re.sub(r"([LDN]) ([\d.]+(?:/[\d.]+)?)", r"\1(\2)", code)
    return re.sub(r"(?<=[\d)]) (?=[LDN])", "*", code)


def _value(code):
    try:
        return eval(code, {"__builtins__": {}, **_NAMES})
    except (ZeroDivisionError, ValueError, OverflowError):
        return math.nan


def _is_sum(code):
    """Whether it is all numbers and signs, with at least one operation."""
    if not re.search(r"[\d)] ?[-+*/]|[LDNR]\(", code) or re.search(r"…|[\d)] ?\(|\(\)", code):
        return False
    try:
        compile(code, "sum", "eval")
    except SyntaxError:
        return False
    return True


def _doubt(code, value):
    """How far the value can move if each decimal number is out by half of its last place."""
    doubt = 0
    for found in re.finditer(r"\d+\.(\d+)", code):
        half, before, after = 0.5 / 10 ** len(found[1]), code[: found.start()], code[found.end() :]
        nudged = (f"{before}{max(float(found[0]) + way * half, 0)!r}{after}" for way in (-1, 1))
        doubt += max(abs(_value(each) - value) for each in nudged)
    return doubt


def _as_printed(value, like):
    places = len(like.partition(".")[2])
    shown = min(13, 14 - Decimal(value).adjusted())  # a calculator has 15 digits
    return Decimal(f"{value:.{max(shown, places + 5)}f}").quantize(
        Decimal(10) ** -places, ROUND_HALF_UP
    )


def sums_in(text):
    """Each chain of sums that ends in a number: (sums as Python, result, remark or None)."""
    text = re.sub(rf" \(({NUMBER})%? if you use the rounded numbers\)", r"⟦\1⟧", text)
    text = re.sub(rf" \(the first sum gives ({NUMBER})%?, because .*? rounded\)", r"⟦^\1⟧", text)
    text = text.replace(" (calculated before rounding)", "⟦⟧")
    text = re.sub(r"(?<=\d),(?=\d{3})", "", text)
    text = re.sub(r"[^\W\d²][^\W²]*", lambda word: _FUNCTIONS.get(word[0], "§"), text)
    for run in _RUN.finditer(re.sub("  +", "|", text)):  # two spaces come between cells
        *sides, last = run[0].partition("⟦")[0].split(" = ")
        result = re.match(rf"({NUMBER})(%?)(?![\d./²^]| [-+−×÷/LDN])", last)
        if not (sides and result):
            continue
        if sides[0].count("(") > sides[0].count(")"):  # the whole chain is in brackets
            sides[0] = sides[0].partition("(")[2]
        codes = [f"({code}) * 100" if result[2] else code for code in map(_python, sides)]
        codes = [code for code, side in zip(codes, sides, strict=True) if _is_sum(_python(side))]
        if codes:
            yield codes, result[1].replace("−", "-"), run[1]


def faults_in(text):
    """Each line whose sums are wrong, or whose numbers or grammar are not plain."""
    for line in dict.fromkeys(text.splitlines()):
        if ugly := _UGLY.search(line):
            yield f"“{ugly[0]}” is not plain: {line}"
        for codes, result, remark in sums_in(line) if " = " in line else ():
            if fault := _fault(codes, result, remark):
                yield f"{fault}: {line}"


def _fault(codes, result, remark):
    others = {}  # the sums that give another result, by position
    for at, code in enumerate(codes):
        if math.isnan(value := _value(code)):
            others[at] = None
        elif (own := _as_printed(value, result)) != Decimal(result):
            half = 0.5 / 10 ** len(result.partition(".")[2])
            noise = max(1e-9, abs(value) * 1e-14)  # a float has about 15 digits
            if abs(value - float(result)) > 2 * _doubt(code, value) + half + noise:
                return f"Rounding cannot turn {value} into {result}"
            others[at] = own
    if remark is None:
        return f"It gives {[*others.values()]}, with no word of rounding" if others else None
    meant = others.get(0 if remark.startswith("^") else len(codes) - 1)
    if not others or (remark and Decimal(remark.lstrip("^").replace("−", "-")) != meant):
        return "The remark on rounding is not true"
    return None
