"""Where progress in the lessons of earlier releases belongs in the course.

Their questions are all still asked, under the same ids and with the same choices.
"""

from collections.abc import Mapping

from id3core.teach.marking.typed import read_number

_SCREENS = {
    "trees": "trees/ask",
    "splits": "splits/guess",
    "entropy": "entropy/halving",
    "gain": "gain/branch",
    "tennis": "building/root",
    "source": "code/run",
    "xor": "limits/xor",
    "id": "limits/day",
    "greedy": "limits/greedy",
    "thresholds": "thresholds/cut",
    "gini": "successors/gini",
    "missing": "successors/missing",
    "noise": "overfitting/depth",
    "successors": "successors/c45",
    "formulas": "formulas/sheet",
    "glossary": "glossary/terms",
}


def screen_of(lesson: str) -> str:
    """The screen at which a lesson's subject begins, or the first screen for any other name."""
    return _SCREENS.get(lesson, _SCREENS["trees"])


def answers_of(stored: Mapping[str, str]) -> dict[str, str]:
    """The answers, with typed arithmetic replaced by its result, since the script does none."""
    return {question: _as_result(text) for question, text in stored.items()}


def _as_result(text: str) -> str:
    number = read_number(text)
    if number is None or not set(text.lstrip("-−")) & set("+-−*×x÷^²(lL½¼¾⅓⅔"):
        return text
    return f"{number.value:.{number.places}f}"
