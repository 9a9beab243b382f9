"""What one line says, in any layout: its tests, then an attribute or a class.

The table's names are looked for first, so a name may hold any punctuation. A word that the table
lacks is taken for a name only where a name must stand.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from id3core.data.dataset import MISSING_TEXT
from id3core.data.names import folded
from id3core.learn.signs import OPPOSITE, SIGNS
from id3core.teach.compare.read.words import ATOM, TRUTH, Lexicon, Test, Words, is_measure

LONGEST_STRANGE, LONGEST_ASIDE = 12, 100  # atoms

# Programs have some spellings that nobody types.
_SIGNS = SIGNS | {"==": "=", "equals": "=", "eq": "=", "<>": "!=", "threshold": "<="}
_SIDES = TRUTH | {"left": True, "right": False}
_FILLER = re.compile(
    "(if|elif|else|when|then|and|or|is|in|on|by|the|of|to|for|case|always|otherwise|return|root"
    "|attr|attribute|feature|column|split|splitting|test|node|value|branch|branche|child|children"
    "|class|label|leaf|predict|prediction|predicted|result|answer|decision|output|outcome|rule"
    "|print|subtree|tree|name|weight|row|np|str_|array)s?"
)
_STATISTIC = re.compile(
    r"(?i)(?<![\w.])(?:(gain|ig|entropy|gini|impurity|samples|n|count|size|rows|err|depth|level"
    r"|node|rule|id|support|confidence)['\"]? ?[:=#]? ?-?\d[\d.]*(?:e-\d+)?"
    r"|\d[\d.]* ?(%|(?:rows?|samples?|examples?|instances?|cases?)\b))|^\d+([.)])(?=\s+\S)"
)
_ONE_WORD = re.compile(r"(?P<word>.+)")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_QUOTES = set("'\"‘’“”`")


@dataclass
class Said:
    tests: list[Test] = field(default_factory=list)
    attribute: str | None = None  # named last, with its values still to come
    label: str | None = None
    strange: str | None = None  # the first word after the tests that is none of the table's
    explicit: bool = False  # whether the first test names its attribute


def _atoms(text: str, words: Words) -> list[re.Match[str]]:
    """A line's atoms, with the table's names found before anything else is made of them.

    An attribute or a class is one atom, whatever it holds. "size = 3" and "50%" are statistics,
    and are left out, only if that word or sign is no part of a name. So are "(n = 14)" and
    "gain = 0.2" beside an attribute of that name, if the number is no value.
    """
    atoms: list[re.Match[str]] = []
    pieces, named, at = list(ATOM.finditer(text)), set[int](), 0
    while at < len(pieces):
        name, end = words.every.starting(pieces, at) or (None, at + 1)
        span = pieces[at].start(), pieces[end - 1].end()
        is_whole = (
            end > at + 1 and name in words.whole and folded(text[slice(*span)]) == folded(name)
        )
        atoms += filter(None, [_ONE_WORD.match(text, *span)] if is_whole else pieces[at:end])
        named.update(range(*span) if name else ())
        at = end
    hidden = set[int]()
    for found in _STATISTIC.finditer(text):
        is_aside = text[: found.start()].endswith(("(", "[")) or "." in found[0]
        if found.start(found.lastindex or 0) not in named or (
            is_aside and found.end() - 1 not in named
        ):
            hidden.update(range(*found.span()))
    return [atom for atom in atoms if atom.start() not in hidden]


class Scanner:
    """A line as atoms: words, numbers, signs, arrows and marks. Positions count atoms."""

    def __init__(self, text: str, words: Words, opens: bool) -> None:
        """`opens` says that other lines are nested in this one."""
        # In "age=>40", the > may start a value.
        text = re.sub(
            r"(?<=\S)=(?=(>\S.{0,80}))", lambda m: "= "[: 1 + (words.name_length(m[1]) > 1)], text
        )
        self.text, self.words, self.opens = text, words, opens
        self.atoms = _atoms(text, words)
        self.end = len(self.atoms)
        self._names: dict[tuple[Lexicon, int], tuple[str, int] | None] = {}
        # Padded, so that looking a little past the end needs no check.
        self.word = [atom[0].lower() for atom in self.atoms] + [""] * 4
        self.kind = [atom.lastgroup for atom in self.atoms] + [""] * 4

    def starts_with(self, *words: str) -> bool:
        first = next((i for i in range(self.end) if self.kind[i] != "mark"), self.end)
        return self.word[first] in words and not self.words.has(self.word[first])

    def side(self) -> tuple[bool, int] | None:
        """For a line such as "True:" or "no -> Wind": which answer it is, and where that ends."""
        for at in range(self.end):
            if self.word[at] in _SIDES and not self._test(at):
                rest = self.phrases(None, at + 1, guessing=False)
                leads_on = self.opens or bool(rest.tests or rest.attribute or rest.label)
                leads_on = leads_on or (self.word[at + 1] == ":" and self.end > at + 2)
                return (_SIDES[self.word[at]], at + 1) if leads_on else None
            if self.kind[at] in ("word", "number") and not self._filler(at):
                break
        return None

    def phrases(self, attribute: str | None, at: int = 0, guessing: bool = True) -> Said:
        """`attribute` is the one whose values are expected, if any."""
        said = Said()
        if attribute is not None and (found := self._branch(attribute, at)):
            said.tests, at = [found[0]], found[1]
        while found := self._next_test(at):
            said.explicit |= not said.tests
            test, at = found
            last = said.tests[-1] if said.tests else None
            if last and last[:2] == test[:2] == (test[0], "=") and "or" in self.word[:at]:
                test = test._replace(values=said.tests.pop().values + test.values)
            said.tests.append(test)
        plain = self._outside_asides(at)
        attributes = self._all(self.words.attributes, plain)
        classes = self._all(self.words.classes, plain)
        is_filler = attributes and _FILLER.fullmatch(attributes[0].lower())
        if is_filler and not self.opens and self.word[plain[-1]] != attributes[0].lower():
            attributes, plain = attributes[1:], plain[1:]  # "Class: 0", beside an attribute Class
        if attributes and (self.opens or not classes):
            is_score = any(is_measure(self.word[each]) for each in plain)
            is_header = len(attributes) > 2  # of a table that was printed too
            said.attribute = attributes[-1] if self.opens or not (is_score or is_header) else None
        elif classes:
            said.label = self._likeliest_class(plain)
        elif said.tests and not self.opens and (first := self._class_before_if()):
            said.label = first
        elif guessing:
            self._guess(said, at, plain)
        return said

    def _guess(self, said: Said, at: int, plain: list[int]) -> None:
        """For a line that ends in no attribute or class of the table's."""
        said.strange = next((found[0] for found in map(self._strange, plain) if found), None)
        if self.opens and not said.tests and self.words.target.look_up(self.text):
            said.strange = self.text  # a program that splits on the class itself
        if not self.opens and (label := self._bracketed_class(at, bool(said.strange))):
            said.label, said.strange = label, None
        elif not said.strange:
            apart = [each for each in plain if self.word[each] != "?" or not self._touches(each)]
            said.label = next(iter(self._all(self.words.no_class, apart)), None)

    def _likeliest_class(self, positions: list[int]) -> str:
        """In "0 Yes 3 No -> No", the class is the one after the arrow, and not one with a count."""
        arrow = max((at for at in positions if self.kind[at] == "arrow"), default=-1)
        pointed_at = [at for at in positions if at > arrow]
        uncounted = [at for at in pointed_at if self.kind[at - 1] != "number"]
        found = (self._all(self.words.classes, each) for each in (uncounted, pointed_at, positions))
        return next(filter(None, found))[0]

    def _class_before_if(self) -> str | None:
        found = self._name(self.words.classes, 0)
        return found[0] if found and self.word[found[1]] in ("if", "when") else None

    def _bracketed_class(self, start: int, after_a_word: bool) -> str | None:
        """As in [0], Leaf(1) or Predict {'Yes': 4}. In "Y (1)", the brackets hold a count."""
        for at in range(start, self.end):
            if (end := self._past_aside(at)) > at:
                inside = self._all(self.words.classes, range(at + 1, end))
                is_count = after_a_word and not self._touches(at)
                is_alone = len(set(inside)) == 1 and "," not in self.word[at:end]
                return inside[0] if is_alone and not is_count else None
        return None

    def passed_over(self, said: Said, start: int) -> list[str]:
        """The values and classes that the line names, but that have no place in what it says."""
        used = [said.label, said.attribute, said.strange]
        used += [word for test in said.tests for word in (test.attribute, *test.values)]
        spellings = {word.lower() for word in used if word}  # the attribute A is not the value a
        spellings |= {"if", "else"}
        plain = self._outside_asides(start)
        found = list(self._found(self.words.values_and_classes, plain))
        if said.label and not said.tests:  # an attribute here is a branch that was not read
            found += self._found(self.words.attributes, [e for e in plain if not self._filler(e)])
        # A number or a mark may be a count or part of the drawing.
        named = [name for name, _ in found if any(map(str.isalpha, name))]
        return [name for name in named if name.lower() not in spellings]

    def wordless(self) -> bool:
        """Whether the line has no word but fillers, a class and the name of the class column."""
        return not any(
            self._strange(at) and not self._name(self.words.classes, at)
            for at in self._outside_asides(0)
        )

    # Names

    def _span(self, start: int, end: int) -> str:
        return self.text[self.atoms[start].start() : self.atoms[end - 1].end()]

    def _name(self, names: Lexicon, at: int) -> tuple[str, int] | None:
        """The longest of the names that starts here, and where it ends."""
        if (names, at) not in self._names:
            self._names[names, at] = names.starting(self.atoms, at)
        return self._names[names, at]

    def _found(self, names: Lexicon, positions: Sequence[int]) -> Iterator[tuple[str, int]]:
        """The names that start at these positions and do not overlap, each with its end."""
        end = 0
        for at in positions:
            if at >= end and (found := self._name(names, at)):
                yield found
                end = found[1]

    def _all(self, names: Lexicon, positions: Sequence[int]) -> list[str]:
        """The same, but for the subject of a test, as in "a = yes"."""
        found = self._found(names, positions)
        return [name for name, end in found if self.word[end] != "=" or end + 1 >= self.end]

    def _filler(self, at: int) -> bool:
        return bool(_FILLER.fullmatch(self.word[at]))

    def _touches(self, at: int) -> bool:
        return 0 < at < self.end and self.atoms[at - 1].end() == self.atoms[at].start()

    def _strange(self, at: int) -> tuple[str, int] | None:
        """A run of words that may be a name, and where it ends."""
        is_filler = self._filler(at) and not self._joins(at + 1)
        if is_filler or self.kind[at] not in ("word", "number"):
            return None
        end = at + 1
        while end < at + LONGEST_STRANGE and (
            self._joins(end) or (self.kind[end] == "word" and not self._filler(end))
        ):
            end += 1 + self._joins(end)
        return self._span(at, end), end

    def _joins(self, at: int) -> bool:
        """Whether this is a mark inside a name, as in Fri.Sat or 0-10."""
        inside = self.word[at] in ("-", ".", "/", "+", "&") and self._touches(at)
        return inside and self._touches(at + 1) and self.kind[at + 1] in ("word", "number")

    def _past_aside(self, at: int) -> int:
        """Past brackets that hold counts or scores, such as (6.0/2.0) or [9 Yes, 5 No]."""
        if closer := _CLOSERS.get(self.word[at]):
            last = min(self.end, at + LONGEST_ASIDE)
            end = self.word.index(closer, at, last) if closer in self.word[at:last] else last
            if "number" in self.kind[at:end]:
                return min(end + 1, self.end)
        return at

    def _outside_asides(self, at: int) -> list[int]:
        """The positions from here on, less the asides and the name of the class column."""
        positions = []
        while at < self.end:
            label = self._name(self.words.classes, at)
            target = self._name(self.words.target, at)
            if target and (not label or label[1] < target[1] or self.word[target[1]] == "="):
                at = target[1]
            elif not label and self._past_aside(at) > at:
                at = self._past_aside(at)
            else:
                positions.append(at)
                at += 1
        return positions

    # Tests

    def _branch(self, attribute: str, start: int) -> tuple[Test, int] | None:
        """A test that leaves out its attribute, as in "Sunny", "Value: Sunny" or "<= 2.5"."""
        values, guess, at = self.words.values(attribute), None, start
        while at < self.end and not (guess and self.kind[at] == "arrow"):
            value, explicit = self._name(values, at), self._test(at)
            if value and self._span(at, value[1]) == value[0] and self.word[value[1]] == ":":
                explicit = None  # "a: None" is a value and a class, even beside an attribute A
            if explicit and self.is_known(explicit[0]) and (not value or value[1] < explicit[1]):
                return guess if guess and ":" in self.word[guess[1] : at] else None
            named = self._name(self.words.attributes, at)
            is_caption = self._filler(at) and self.word[at + 1] == ":"  # as in "Value: Sunny"
            if named and not (value or is_caption):  # as in "Wind?" or "Best split: Wind"
                return guess if named[0] != attribute else None
            if self._past_aside(at) > at and not value and not self._holds_branch(attribute, at):
                at = self._past_aside(at)
                continue
            if found := self._condition(attribute, at, bare=True):
                # In "0: No", the value is 0 even where the attribute has a value No.
                is_class = self._name(self.words.classes, at) and not self.opens
                if guess and is_class and not self.phrases(None, found[1]).label:
                    return guess
                if not guess or self.is_known(found[0]):
                    is_missing = self._name(self.words.missing, at)
                    if self.is_known(found[0]) or found[0].sign != "=" or is_missing:
                        return found
                    guess = found
            at += 1
        return guess

    def _holds_branch(self, attribute: str, at: int) -> bool:
        """Whether the brackets that open here hold just a branch, as in (0-10) or [<= 2.5]."""
        found = self._condition(attribute, self._past_quote(at + 1), bare=True)
        if not found or not self.is_known(found[0]):
            return False
        return self.word[self._past_quote(found[1])] == _CLOSERS[self.word[at]]

    def is_known(self, test: Test) -> bool:
        if test.sign not in ("=", "!="):
            return True
        values = self.words.values(test.attribute), self.words.missing
        return any(each.look_up(test.values[0]) for each in values)

    def _next_test(self, start: int) -> tuple[Test, int] | None:
        """The next test that names its attribute."""
        past_target = start  # "A xor B = 1" gives the class, and is no test of B
        for at in range(start, self.end):
            target = self._name(self.words.target, at)
            if target and target[1] > at + 1 and self.word[target[1]] == "=":
                past_target = target[1]
            if at >= past_target and (found := self._test(at) or self._strange_test(at)):
                test, end = found
                if "not" in self.word[start:at]:
                    test = test._replace(sign=OPPOSITE[test.sign])
                return test, end
        return None

    def _test(self, at: int) -> tuple[Test, int] | None:
        """An attribute of the table's, or a dummy column such as Wind_Weak, and its condition."""
        dummy = self._name(self.words.dummies, at)
        name = self._name(self.words.attributes, at)
        if dummy and "_" in self._span(at, dummy[1]) and not (name and name[1] >= dummy[1]):
            name = dummy
        if not name or self._joins(name[1]) or (at and self._joins(at - 1)):
            return None
        return self._condition(*name, bare=False)

    def _strange_test(self, at: int) -> tuple[Test, int] | None:
        """The same for a name that the table lacks, which only a sign can reveal."""
        found = self._strange(at)
        if not found or self.word[at] == "not" or (at and self._joins(at - 1)):
            return None
        end = found[1]
        if self.kind[end] == "sign" and any(self._test(inner) for inner in range(at + 1, end)):
            return None  # the first words only lead up to an attribute
        end = self._past_unit(end)
        name = self._span(at, end)
        while self.word[end] in _QUOTES or self.word[end] == "]":
            end += 1
        is_class = self.words.target.look_up(name) or self.words.classes.look_up(name)
        if is_class or self.word[end] not in _SIGNS:
            return None
        if self.word[end] in ("=", "is") and not self.opens and end + 2 >= self.end and at:
            return None  # the last words, as in "then play = yes", give the class
        return self._condition(name, end, bare=False)

    def _condition(self, attribute: str, at: int, bare: bool) -> tuple[Test, int] | None:
        """What follows an attribute: a value, a list of values, or a sign and a number.

        `bare` says that the attribute is not on this line, so that the condition must start here.
        """
        sign, values = "", self.words.values(attribute)
        while at < self.end + bool(sign):
            word, kind, value = self.word[at], self.kind[at], self._name(values, at)
            takes_value = sign in ("", "=", "!=")
            if takes_value and value and (sign or bare or word != "="):
                return self._listed(Test(attribute, sign or "=", value[:1]), value[1])
            if attribute in self.words.with_blanks and self._is_blank(at, sign):
                return Test(attribute, "=", (MISSING_TEXT,)), at + (word == MISSING_TEXT)
            if not takes_value and kind == "number":
                return Test(attribute, sign, (word.replace("−", "-"),)), at + 1
            if word == "not" or word in _SIGNS:
                new = "!=" if word == "not" else _SIGNS[word]
                sign = sign if sign and new == "=" else new
            elif (sign or bare) and (
                value := self._name(self.words.missing, at) or self._strange(at)
            ):
                is_score = is_measure(value[0]) and value[1] == self.end and not self.opens
                if is_score or not takes_value:
                    return None
                return self._listed(Test(attribute, sign or "=", value[:1]), value[1])
            elif self._ends_condition(at, sign, bare):
                return None
            elif not sign:
                at = max(at, self._past_unit(at) - 1, self._past_aside(at) - 1)
            at += 1
        return None

    def _is_blank(self, at: int, sign: str) -> bool:
        """Whether this is an empty cell, as in "Wind = : Yes", "Wind == ''" or "Wind: ?"."""
        if sign != "=":
            return not sign and self.word[at - 1 : at + 1] == [":", MISSING_TEXT]
        is_empty_string = self.word[at] in _QUOTES and self.word[at + 1] in _QUOTES
        return is_empty_string or self.word[at] in (":", "") or self.kind[at] == "arrow"

    def _ends_condition(self, at: int, sign: str, bare: bool) -> bool:
        word, kind = self.word[at], self.kind[at]
        if kind in ("word", "number"):
            return word not in ("value", "of") or (bare and not sign)
        return (kind == "arrow" or word + sign == ":=") if sign else (bare or word == ",")

    def _past_quote(self, at: int) -> int:
        return at + 1 if self.word[at] in _QUOTES else at

    def _past_unit(self, at: int) -> int:
        """Past the unit in "width (cm) <= 2"."""
        is_unit = self.word[at] + self.word[at + 2] == "()" and self.kind[at + 3] == "sign"
        return at + 3 if is_unit else at

    def _listed(self, test: Test, at: int) -> tuple[Test, int]:
        """With any further values, as in {Rain, Sunny}, Rain,Sunny or (Rain)|(Sunny)."""
        values = self.words.values(test.attribute)
        while True:
            comma = self._past_quote(at)
            start = self._past_quote(comma + 1)
            if self.word[at : at + 3] == [")", "|", "("]:
                start = at + 3
            elif self.word[comma] not in (",", "or") or self._test(start):
                return test, at
            value = self._name(values, start) or self._name(self.words.missing, start)
            value = value or (self._strange(start) if self._touches(start) else None)
            if not value:
                return test, at
            test, at = test._replace(values=(*test.values, value[0])), value[1]
