"""One sitting at the Practice page: what each of the student's actions does, and what is shown.

A tree is first grown a node at a time, and then, if the settings prune, judged a split at a time.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from markupsafe import Markup

from id3core.errors import UserError
from id3core.explain import narration
from id3core.learn.picks import Pick
from id3core.learn.prune import pruners
from id3core.learn.settings import Settings
from id3core.learn.tree import Path, Pruning, Tree
from id3core.teach.marking.marker import Grade, Mark
from id3core.teach.practice import building, views
from id3core.teach.practice.answers import DECISION, Attempt, Box, NodeAnswers
from id3core.teach.practice.building import TreeSoFar
from id3core.teach.practice.pruning import PruningSheet, place_of
from id3core.teach.practice.sheet import Sheet
from id3core.teach.practice.summary import summary

COLLAPSES = (
    "That is the best attribute. But one of its branches gets no rows, so under these rules "
    "the whole node becomes a leaf. Choose its class."
)


@dataclass
class OnShow:
    """What is on show at a node. Unlike the answers, it need not outlive the session."""

    focus: Box | None = None  # the box being asked
    marked: Box | None = None  # the box whose feedback is shown
    opened: str | None = None  # the attribute whose working is open
    decided: Markup | None = None  # feedback on the decision that led here
    hinted_last: bool = False  # whether the hints are newer than the feedback
    trouble: str = ""  # why the last action could not be taken


@dataclass
class Sitting:
    attempt: Attempt
    view: OnShow
    places: int

    @property
    def sheet(self) -> Sheet | PruningSheet:
        raise NotImplementedError

    @property
    def finished(self) -> bool:
        raise NotImplementedError

    def go(self, path: Path) -> None:
        raise NotImplementedError

    def _decide(self, typed: str, mark: Mark) -> None:
        """Act on a decision that is right."""
        raise NotImplementedError

    def _summary(self) -> Markup:
        raise NotImplementedError

    @property
    def node(self) -> NodeAnswers:
        return self.attempt.node(self.attempt.at)

    @property
    def asked(self) -> Box:
        sheet, focus = self.sheet, self.view.focus
        return focus if focus and sheet.has(focus) else sheet.first_box

    @property
    def summing_up(self) -> bool:
        """Whether to show the summary: the tree is finished, and no number is being looked at."""
        return self.finished and bool(self.view.decided or not self.view.marked)

    def focus(self, box: Box) -> None:
        self.view.focus = box

    def review(self, box: Box) -> None:
        """Go to a box to see its feedback again. In a finished tree, that puts the summary away."""
        self.focus(box)
        if box != DECISION and (self.node.get(box).typed or self.finished):
            self._show_feedback(box)

    def _show_feedback(self, box: Box) -> None:
        self.view.marked, self.view.decided, self.view.hinted_last = box, None, False

    def hint(self) -> None:
        building.take_hint(self.sheet, self.node, self.asked)
        self.view.hinted_last = True

    def toggle_working(self, attribute: str) -> None:
        self.view.opened = None if self.view.opened == attribute else attribute

    def answer(self, box: Box, typed: str) -> None:
        if not (sheet := self.sheet).has(box):
            return  # it was on the sheet under a threshold that has since been changed
        mark = building.answer(sheet, self.node, box, typed)
        self._show_feedback(box)
        if box.kind in ("score", "choice") and mark.verdict is Grade.WRONG and not mark.mistakes:
            self.view.opened = box.attribute  # nothing explains it, so ask for the steps between
        if box == DECISION and mark.verdict is Grade.RIGHT:
            self._decide(typed, mark)

    def answer_at(self, path: Path, box: Box, typed: str) -> None:
        """An answer may arrive late, after the student has gone on to another node."""
        at, view = self.attempt.at, self.view
        if path == at:
            self.answer(box, typed)
            return
        self.go(path)
        self.answer(box, typed)
        self.attempt.at, self.view = at, view

    def coach(self, marks: dict[Box, Mark]) -> Markup:
        """The summary, then the feedback and the hints. The newer is first, where it is in view."""
        panels = [self._feedback(marks), self._hints()]
        if self.view.hinted_last:
            panels.reverse()
        if self.view.trouble:
            panels.insert(0, views.trouble_panel(self.view.trouble))
        if self.summing_up:
            panels.insert(0, self._summary())
        return Markup("").join(panels)

    def _feedback(self, marks: dict[Box, Mark]) -> Markup:
        box = self.view.marked
        if self.view.decided or box is None or box not in marks:
            return self.view.decided or Markup()
        typed = self.node.get(box).typed
        return views.feedback_panel(self.sheet, box, typed, marks[box], self.places)

    def _hints(self) -> Markup:
        taken = self.node.get(self.asked).hints
        if not taken or self.summing_up:
            return Markup()
        return views.hints_panel(self.sheet, self.asked, taken, self.places)


@dataclass
class Growing(Sitting):
    settings: Settings
    # Both are given, so that the page can remember their results.
    sheet_at: Callable[[Path, Pick | None], Sheet]
    progress_of: Callable[[tuple[building.DecidedNode, ...]], TreeSoFar]

    @property
    def sheet(self) -> Sheet:
        # Only where a split can collapse does the choice among tied attributes change the node.
        collapsing, split = self.settings.rule_set.empty_branch == "collapse", self.node.split
        pick = Pick(split) if collapsing and split else None
        return self.sheet_at(self.attempt.at, pick).given(self.node)

    @property
    def progress(self) -> TreeSoFar:
        return self.progress_of(building.decisions(self.attempt))

    @property
    def finished(self) -> bool:
        return self.progress.finished

    def go(self, path: Path) -> None:
        self.sheet_at(path, None)  # if there is no such node, this fails and nothing has changed
        self.attempt.at, self.view = path, OnShow()

    def _decide(self, typed: str, mark: Mark) -> None:
        path, node, sheet = self.attempt.at, self.node, self.sheet
        expansion, (kind, space, name) = sheet.expansion, typed.partition(" ")
        node.leaf = kind == "leaf"
        if node.leaf:
            node.label = name if space else None
            usual = node.label == expansion.tree.class_name(expansion.node)
        else:
            best, chosen = expansion.candidate(name), sheet.candidates[name]
            # The name alone means its best split, and a tied one is written out.
            node.split = name if chosen is best else building.written_out(chosen)
            usual = len(expansion.tied) == 1 and chosen is best
        words = f"{mark.words} The tree follows your choice."
        if usual:
            words = f"Right. {narration.decision(expansion, self.places)}"
        after = self.sheet.expansion
        if not node.leaf and after.tree.is_leaf(after.node):
            words = COLLAPSES
        # Someone who jumped to a node outside their tree came for that node, so they stay.
        elif (progress := self.progress).tree.find(path) is not None and not progress.finished:
            self.go(progress.next_open(path) or ())
        mark = replace(mark, words=words)
        self.view.decided = views.feedback_panel(sheet, DECISION, typed, mark, self.places)

    def _summary(self) -> Markup:
        to_prune = bool(pruners(self.settings))
        return views.finished_panel(self.progress.tree, summary(self.attempt), to_prune)


@dataclass
class Judging(Sitting):
    pruned: Tree
    sheet_at: Callable[[int], PruningSheet]

    @property
    def pruning(self) -> Pruning:
        assert self.pruned.pruning is not None
        return self.pruned.pruning

    @property
    def sheet(self) -> PruningSheet:
        return self.sheet_at(self._number(self.attempt.at))

    def _number(self, place: Path) -> int:
        number = place[0][1] if place else "0"
        if not number.isdecimal() or int(number) >= len(self.pruning.tested):
            raise UserError("There is no such pruning decision.")
        return int(number)

    @property
    def _open(self) -> list[int]:
        done = {node.path for node in self.attempt.nodes if node.leaf}
        return [at for at in range(len(self.pruning.tested)) if place_of(at) not in done]

    @property
    def finished(self) -> bool:
        return not self._open

    def go(self, path: Path) -> None:
        self.attempt.at, self.view = place_of(self._number(path)), OnShow()

    def _decide(self, typed: str, mark: Mark) -> None:
        sheet, self.node.leaf = self.sheet, True
        if waiting := self._open:
            self.go(place_of(next((at for at in waiting if at > sheet.at), waiting[0])))
        self.view.decided = views.feedback_panel(sheet, DECISION, typed, mark, self.places)

    def _summary(self) -> Markup:
        return views.finished_panel(self.pruned, summary(self.attempt), to_prune=False)
