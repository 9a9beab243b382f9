"""Read a nested dictionary as Python prints it. Nothing in the text is ever run.

`ast.literal_eval` alone would refuse np.str_('Yes'), and any tree over 100 levels deep.
"""

import ast
import re
from dataclasses import dataclass, field

from id3core.errors import UserError
from id3core.words import quoted


@dataclass(eq=False, repr=False)
class Group:
    """A dictionary, whose items are key, value, key, value…, or a list or tuple."""

    bracket: str
    items: list["str | Group"] = field(default_factory=list)
    calls: int = 0  # such as np.str_(, that are open inside it


_TOKEN = re.compile(
    r"""(?P<skip> \s+ | \#.* | <class\ '[\w.]+'>, | dtype=[\w'<]+ )
      | [ub]?(?P<string> '(?:[^'\\\n]|\\.)*' | "(?:[^"\\\n]|\\.)*" )
      | [‘“](?P<curly> [^’”\n]{0,500} )[’”]
      | (?P<wrapper> [\w.]{1,40}\( )  # as in np.int64(1) and defaultdict({…})
      | (?P<mark> [{}\[\](),:] )
      | (?P<word> [^{}\[\](),:'"\n]+ )
      | (?P<stray> . )""",
    re.VERBOSE,
)
_OPENING = re.compile(r"""\{|[(\[](?=['"][^\n{}]{1,200}['"],\s*\{)""")
_CLOSES = {"}": "{", "]": "[", ")": "("}


def longest_dictionary(text: str) -> Group:
    """Of those in the text, with every key and plain value as a string."""
    lengths, end = {}, 0
    while opening := _OPENING.search(text, end):
        group, end = _dictionary_at(text, opening.start())
        if re.compile(r"\s*,\s*['\"‘“]").match(text, end):
            raise UserError("The dictionary ends too early: it has one } too many.")
        lengths[group] = end - opening.start()
    return max(lengths, key=lengths.__getitem__)


def _dictionary_at(text: str, start: int) -> tuple[Group, int]:
    stack: list[Group] = []
    joins = parted = False  # whether a string, or a comma or colon, came just before
    for token in _TOKEN.finditer(text, start):
        kind, found = token.lastgroup, token[token.lastgroup or 0]
        if kind == "skip":
            continue
        if kind == "stray":
            raise _fault(token, "a quotation mark is never closed")
        top = stack[-1] if stack else Group("[")
        if kind == "wrapper" or (found == ")" and kind == "mark" and top.calls):
            top.calls += 1 if kind == "wrapper" else -1
            continue
        after_key = top.bracket == "{" and len(top.items) % 2 == 1
        if kind == "mark" and found in ",:}])":
            if (found == ":") != after_key or (found == ":" and parted):
                raise _fault(token, "each key needs one colon and then a value")
            if found in _CLOSES:
                if stack.pop().bracket != _CLOSES[found]:
                    raise _fault(token, f"the bracket {found} does not match")
                if not stack:
                    return top, token.end()
            joins, parted = False, found in ",:"
        elif kind == "string" and joins:  # pprint breaks a long string over lines
            top.items[-1] = f"{top.items[-1]}{_string(token)}"
        elif top.items and not parted:
            raise _fault(token, f"a {'colon' if after_key else 'comma'} is missing")
        else:
            item = Group(found) if kind == "mark" else _plain(token)
            top.items.append(item)
            stack += [item] if isinstance(item, Group) else []
            joins, parted = kind == "string", False
    raise UserError(
        f"The dictionary is incomplete: it needs {len(stack):,} more closing bracket(s)."
    )


def _plain(token: re.Match[str]) -> str:
    if token.lastgroup == "string":
        return _string(token)
    return token["curly"] or re.sub(r"^np\.(True|False|nan)_?$", r"\1", token[0].strip())


def _string(token: re.Match[str]) -> str:
    # Only escapes that Python knows reach it, since it warns of any other.
    known = re.sub(
        r"\\(.)", lambda m: m[0] if m[1] in "\\'\"nrtxuU" else f"\\{m[0]}", token["string"]
    )
    try:
        return ast.literal_eval(known).encode(errors="replace").decode()
    except (SyntaxError, ValueError):
        raise _fault(token, "a string has a broken escape") from None


def _fault(token: re.Match[str], what: str) -> UserError:
    line = token.string.count("\n", 0, token.start()) + 1
    near = token.string[max(0, token.start() - 25) : token.end() + 10]
    return UserError(f"Line {line:,}, near {quoted(' '.join(near.split()))}: {what}.")
