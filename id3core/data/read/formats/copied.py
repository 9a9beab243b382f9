"""Tables copied from code, LaTeX, a terminal or a document, put back as plain lines of cells."""

import re
from collections import Counter

from id3core.data.notes import Account, Kind
from id3core.data.read.spelling import pattern_of

# For each kind of copy, the pattern that most of its lines match, and the rewrites that undo it.
_MARKUP = {
    "is written as lists": (
        r"(\w+ ?= ?)?([\[(]++[^\[\](),]*+,[^\[\]()]*+[\])]++[,;]? *)+",
        {
            r"[\])], *[\[(]": "\n",
            r"^(\w+ ?= ?)?[\[(]+|(?<![\])])[\])]++[,;]?$": "",
            r"(^|,) *'([^'\"\n]*)' *(?=,|$)": r'\1"\2"',
        },
    ),
    "is written in LaTeX": (
        r"[^&]*&.*\\\\.*",
        {
            r"^[^&\n]*$|\\\\.*|\\hline|(?<!\\)\$": "",
            r"\\(?:text\w*|math\w+|emph)\{([^{}]*)\}": r"\1",
            r"(?<!\\)&": "\t",
            r"\\([&%$#_])": r"\1",
        },
    ),
    "is drawn with lines": (r"[│┃║].*", {r"^[\u2500-\u257f ]+$": "", "[│┃║]": "|"}),
    "has each row in one pair of quotes": (r'"[^",;]*([,;][^",;]*){2,}"', {'^"|"$': ""}),
    "has a semicolon after each row": (r"[^; ,]+[ ,][^;]+;", {";$": ""}),
    "has an arrow before the class": (r"([^,]*,)++[^,]*(->|=>|→).*", {"->|=>|→": ","}),
    "has full-width separators": (r"(?=.*[，\u3000])[^,;\t| ]+", {"[，\u3000]": "\t"}),
}


def plain_table(text: str, account: Account) -> str:
    """The text itself, unless it is one of these kinds of copy."""
    lines = [line for line in map(str.strip, text.lstrip("\ufeff").splitlines()) if line]
    if lines[:2] == ["[", "["]:  # indented JSON, with a line for each cell
        lines = ["".join(lines)]
    for kind, (row, rewrites) in _MARKUP.items():
        if sum(bool(re.fullmatch(row, line)) for line in lines) > len(lines) / 2:
            seen = f"The table {kind}"
            if account.guess("markdown", Kind.COLUMNS, seen, "only its cells are read"):
                text = "\n".join(lines)
                for pattern, replacement in rewrites.items():
                    text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
            return text
    if _has_colon_before_class(lines):
        seen = "Every row has a colon before its last value"
        if account.guess("markdown", Kind.COLUMNS, seen, "that value is a column of its own"):
            return "\n".join(lines).replace(":", ",")
    cells = lines[0].split() if len(lines) == 1 else lines
    if width := _width_of(cells):
        seen = f"The cells come as one long list, which seems to start with {width} names"
        as_typed = {"Read it as typed": account.options.also(no_guess=["joins"])}
        if account.guess("joins", Kind.COLUMNS, seen, f"every {width} cells make a row", as_typed):
            rows_of_cells = (cells[start : start + width] for start in range(0, len(cells), width))
            return "\n".join(map("\t".join, rows_of_cells))
    return text


def _has_colon_before_class(lines: list[str]) -> bool:
    """Rows such as "a,b:yes". A time is one value, and so is whatever has one name above it."""
    rows = [line for line in lines[1:] if re.fullmatch(r'([^,:"]*,)++[^,:"]+:[^,:"/]+', line)]
    times = all(re.search(r", *\d\d?:[0-5]\d( ?[ap]m)?$", row, re.IGNORECASE) for row in rows)
    widths = {line.count(",") + line.count(":") for line in lines}
    return len(rows) == len(lines) - 1 and not times and len(widths) == 1


def _width_of(cells: list[str]) -> int | None:
    """The columns of a table that lost its rows. Names do not recur, so they end where cells do.

    >>> _width_of("Day Wind Play D1 Weak No D2 Weak Yes D3 Strong No".split())
    3
    """
    whole_rows = sum(len(cell.split()) > 1 for cell in cells[1:]) > len(cells) / 2
    if whole_rows or any(re.search(r'[,;\t|"]', cell) for cell in cells):
        return None
    patterns = [pattern_of(cell) for cell in cells]
    counts = Counter(patterns)
    first = next((at for at, pattern in enumerate(patterns) if counts[pattern] > 1), 0)
    # The first row may open with a name of its own, such as Sarah.
    for width in range(first, max(first - 2, 1), -1):
        rows, left_over = divmod(len(cells), width)
        if rows > 3 and not left_over and len(set(patterns[width - 1 :: width])) <= rows / 2 + 1:
            return width
    return None
