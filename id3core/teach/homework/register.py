"""The students of a set, by anything that the class list knows them by."""

import re
from collections import defaultdict

from id3core.data.names import folded
from id3core.teach.homework.assignment import Assignment, Homework
from id3core.teach.homework.class_list import id_key, is_canvas

# What Moodle removes from a name to make a file name, and the other ways to type an apostrophe.
_REMOVED = re.compile(r"""[&<>"`|':\\/’‘ʼ´]""")


class Register:
    def __init__(self, homework: Homework) -> None:
        self.homework = homework
        self.by_id: dict[str, Assignment] = {}
        self._by_name: dict[frozenset[str], list[Assignment]] = defaultdict(list)
        self._by_column: dict[str, dict[str, Assignment]] = defaultdict(dict)
        for each in homework.assignments:
            name = name_words(each.student.name)
            self.by_id[id_key(each.student.id)] = each
            if name:
                self._by_name[name].append(each)
            for title, cell in each.identity.items():
                if not name_words(cell) <= name:  # a name is no id
                    self._by_column[title][id_key(cell)] = each

    def with_id(self, text: str) -> Assignment | None:
        return self.by_id.get(id_key(text))

    def with_name(self, text: str) -> list[Assignment]:
        return self._by_name.get(name_words(text), [])

    def with_canvas_number(self, number: str) -> Assignment | None:
        from_canvas = is_canvas(list(self.homework.assignments[0].identity))
        return self._by_column["ID"].get(id_key(number)) if from_canvas else None

    def indexes(self) -> list[dict[str, Assignment]]:
        """The id, then each other column that tells all the students apart."""
        others = [each for each in self._by_column.values() if len(each) == len(self.by_id)]
        return [self.by_id, *others]


def name_words(name: str) -> frozenset[str]:
    """The same in a class list and in Moodle's file names, in any order.

    >>> name_words("O’Brien, Siobhán") == name_words("Siobhán OBrien")
    True
    """
    return frozenset(re.findall(r"[^\W_]+", folded(_REMOVED.sub("", name))))
