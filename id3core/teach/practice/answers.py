"""A student's practice answers, each stored as a fact of its own."""

from dataclasses import dataclass, field
from hashlib import sha256
from typing import Annotated, NamedTuple

from pydantic import Field

from id3core.learn.tree import Path, Tree
from id3core.teach.work.facts import FactKind
from id3core.teach.work.model import Work, changed_fields

LAST_HINT = 4


class Box(NamedTuple):
    """One place for an answer. It goes by names, which outlast any change in numbering."""

    kind: str  # such as "count", "impurity", "gain", "split", "score" or "decision"
    attribute: str | None = None
    branch: str | None = None
    label: str | None = None


DECISION = Box("decision")


@dataclass
class Answer:
    box: Box
    typed: str = ""  # for the decision, "split NAME", "leaf CLASS" or "leaf"
    hints: Annotated[int, Field(ge=0, le=LAST_HINT)] = 0
    slipped: bool = False  # whether it has ever been marked wrong
    mistakes: list[str] = field(default_factory=list)  # every one that was named for it
    first: str = ""  # the verdict on the first try, where that is known
    late_hints: int = 0  # how many of the hints were read after it had been answered rightly


@dataclass
class NodeAnswers:
    path: Path
    answers: list[Answer] = field(default_factory=list)
    # The last decision that was marked right.
    split: str | None = None
    leaf: bool = False
    label: str | None = None

    def get(self, box: Box) -> Answer:
        return next((each for each in self.answers if each.box == box), Answer(box))

    def edit(self, box: Box) -> Answer:
        if (answer := self.get(box)) not in self.answers:
            self.answers.append(answer)
        return answer


@dataclass
class Attempt:
    """The work on one table under one choice of settings."""

    at: Path = ()
    nodes: list[NodeAnswers] = field(default_factory=list)

    def node(self, path: Path) -> NodeAnswers:
        node = next((each for each in self.nodes if each.path == path), None)
        if node is None:
            self.nodes.append(node := NodeAnswers(path))
        return node


# Each is filed by the settings, and the last two then by node, and an answer by its box.
NODE = FactKind[Path]("practice node", Path, "reading")  # the one on show
DECIDED = FactKind("practice decision", tuple[str | None, bool, str | None], "reading")
PRUNING = FactKind("practice pruning", bool, "reading")  # whether that is the stage on show
ANSWER = FactKind("practice answer", Answer, "reading")
STORY = FactKind("practice story", str, "table")  # of a generated problem


def _settings_key(work: Work, stage: str) -> str:
    """Only the settings that differ from the default count, so a new setting keeps old keys."""
    changed = sorted(changed_fields(work.settings.unpruned).items())
    return sha256(repr(changed).encode()).hexdigest()[:8] + stage


def pruning_stage(grown: Tree) -> str:
    """Answers about pruning belong to one grown tree, and one way of pruning it."""
    settings = sorted(grown.settings.changed.items())
    shape = grown.attribute.tolist(), grown.counts.round(6).tolist()
    return f" pruning {sha256(repr((settings, shape)).encode()).hexdigest()[:8]}"


def attempt_key(work: Work, stage: str = "") -> str:
    return f"{work.data_key} {_settings_key(work, stage)}"


def load(work: Work, stage: str = "") -> Attempt:
    settings = _settings_key(work, stage)
    attempt = Attempt(work.get(NODE, settings) or ())
    for (path, _), answer in work.all(ANSWER, settings).items():
        attempt.node(path).answers.append(answer)
    for (path,), decided in work.all(DECIDED, settings).items():
        node = attempt.node(path)
        node.split, node.leaf, node.label = decided
    attempt.nodes.sort(key=lambda node: len(node.path))
    return attempt


def store(work: Work, attempt: Attempt, stage: str = "") -> None:
    """Only what has changed is written, so another tab's answers stay."""
    settings, before = _settings_key(work, stage), load(work, stage)
    attempt.nodes = [node for node in attempt.nodes if node.answers]
    if attempt.at != before.at:
        work.put(NODE, attempt.at, settings)
    for node in attempt.nodes:
        was = before.node(node.path)
        for answer in node.answers:
            if answer != was.get(answer.box):
                work.put(ANSWER, answer, settings, node.path, tuple(answer.box))
        if (decided := (node.split, node.leaf, node.label)) != (was.split, was.leaf, was.label):
            work.put(DECIDED, decided, settings, node.path)


def clear(work: Work, stage: str = "") -> None:
    for kind in (NODE, DECIDED, ANSWER):
        work.drop(kind, _settings_key(work, stage))
