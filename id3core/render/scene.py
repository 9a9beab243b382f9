"""All that the Step page shows at one step, ready for its script to put in place.

A scene has one idea, in its `sentence`, `picture` and `working`. The `gains` or the `scatter` go
under the tree. The `terms`, `rows` and `code` are shown only to a student who asks for them.
"""

from functools import cached_property
from itertools import islice
from typing import Any

from markupsafe import Markup

from id3core.explain import narration, tree_notes
from id3core.explain.expansion import Candidate, Expansion
from id3core.explain.glossary import own_words
from id3core.explain.goal import goal
from id3core.explain.node_state import State, on_show, states_at
from id3core.explain.steps import Beat, Step, Steps
from id3core.explain.targets import words_for
from id3core.explain.working import has_working
from id3core.formula import PLACES, rounded
from id3core.learn.tree import Reason
from id3core.render import comparison, html, regions, working_panels
from id3core.render.tables import TextTable
from id3core.render.targets import looks_for
from id3core.render.text import rule_lines
from id3core.words import amount, counted

MOST_RULES = 30
MOST_GUESSES = 24  # with more candidates than this, nobody is asked to guess the best
PANELS = ("sentence", "picture", "working", "gains", "scatter", "terms", "rows", "code")

Scene = dict[str, Any]
Panels = dict[str, Markup]


class Scenes:
    """The scenes of one tree's steps. A step has one for each question, and then its answer."""

    def __init__(self, steps: Steps, places: int = PLACES) -> None:
        self.steps, self.places = steps, places
        self._words, self._looks = words_for(steps.tree.dataset), looks_for(steps.tree.dataset)

    def of(self, step: Step) -> list[Scene]:
        if step.beat is Beat.DONE:
            return [self.answer(step)]
        if step.beat is Beat.DECISION and _guessed_at(step):
            # By now every score is on show, so the question was asked before the first.
            is_plain = step.expansion.reason is Reason.SPLIT and not step.judged()
            return [self.answer(step)] if is_plain else [self.question(step), self.answer(step)]
        first_candidate = step.beat is Beat.CANDIDATE and step.scored == 1
        guess = [self.guess(step)] if first_candidate and _guessed_at(step) else []
        return [*guess, self.question(step), self.answer(step)]

    def guess(self, step: Step) -> Scene:
        """Every candidate's split, with no score."""
        panels = {
            "picture": comparison.guess_panel(step),
            "scatter": self._scatter(step, revealed=False),
            "rows": _rows(step.expansion),
        }
        return self._scene(step, self._words.GUESS, panels, revealed=False) | {"button": "Next"}

    def question(self, step: Step) -> Scene:
        """Nothing in it depends on the step's result."""
        panels = self._panels(step, revealed=False)
        scene = self._scene(step, narration.question(step), panels, revealed=False)
        return scene | {"button": "Reveal"}

    def answer(self, step: Step) -> Scene:
        sentence = narration.sentence(step, self.places)
        if step.beat is Beat.DONE:
            sentence = f"{sentence} {tree_notes.overruled(self.steps.final)}".strip()
        scene = self._scene(step, sentence, self._panels(step, revealed=True), revealed=True)
        if step.beat is Beat.DONE:
            return scene | {"where": "The finished tree", "path": []}
        if step.beat is Beat.DECISION and step.scored:
            return scene | self._choices(step)
        return scene

    def _scene(self, step: Step, sentence: str, panels: Panels, revealed: bool) -> Scene:
        shown = on_show(step)
        tree, node = shown.tree, shown.node
        if step.number == 1:
            sentence = f"{goal(tree.dataset)} {sentence}"
        panels["sentence"] = html.with_definitions(sentence, self._names, self._words.GLOSSARY)
        if step.beat is not Beat.DONE:
            panels["code"] = html.pseudocode_panel(step, revealed)
        return {
            "beat": step.beat.value,
            "path": [f"n{above}" for above in tree.lineage(node)[-50:]],
            "where": f"Where {narration.where(tree, node, 2)}" if node else "At the root",
            "wide": step.number == 1 and html.width_in_letters(tree.dataset) > html.WIDE,
            "panels": dict.fromkeys(PANELS, Markup()) | panels,
        }

    def _panels(self, step: Step, revealed: bool) -> Panels:
        panels_of = {
            Beat.ROWS: self._rows_panels,
            Beat.ENTROPY: self._entropy_panels,
            Beat.CANDIDATE: self._candidate_panels,
            Beat.DECISION: self._decision_panels,
            Beat.PRUNE: self._pruning_panels,
            Beat.DONE: self._finished_panels,
        }
        panels = panels_of[step.beat](step, revealed)
        if "gains" not in panels:
            panels["scatter"] = self._scatter(step, revealed)
        return panels

    def _rows_panels(self, step: Step, revealed: bool) -> Panels:
        expansion = step.expansion
        formulas = self._words.rows_formulas(expansion, self.places) if revealed else []
        worked = html.formulas_panel(formulas)
        if not step.node:
            notes = html.notes_panel(tree_notes.rows_not_used(self.steps.final))
            return {"working": notes + html.rows_panel(expansion, with_roles=True) + worked}
        algorithm = step.tree.settings.rule_set.algorithm
        recursion = f"{algorithm} now repeats the same steps, with the rows that reach this node."
        panels = {
            "picture": self._looks.node_picture(
                expansion, self.places, "counts" if revealed else "rows"
            ),
            "working": Markup("<p>{}</p>").format(recursion) + worked,
        }
        too_wide = html.width_in_letters(step.tree.dataset) > html.NARROW
        too_long = len(expansion.rows) > html.ROWS_UNDER_PICTURE
        if too_wide or too_long:
            panels["rows"] = _rows(expansion)
        else:
            panels["working"] += html.rows_panel(expansion)
        return panels

    def _entropy_panels(self, step: Step, revealed: bool) -> Panels:
        expansion, places = step.expansion, self.places
        panels = {
            "picture": self._looks.node_picture(
                expansion, places, "impurity" if revealed else "counts"
            ),
            "gains": comparison.gain_panel(step, places, current=None, known=0),
            "rows": _rows(expansion),
        }
        if revealed:
            panels["working"] = working_panels.entropy_panel(expansion, places)
            panels["terms"] = working_panels.entropy_terms_panel(expansion, places)
        return panels

    def _candidate_panels(self, step: Step, revealed: bool) -> Panels:
        candidate, expansion, places = step.candidate, step.expansion, self.places
        assert candidate is not None
        known = step.scored if revealed else step.scored - 1
        # Rows that are grouped by a threshold or a subset would give it away.
        grouping = candidate if revealed or candidate.title == candidate.name else None
        panels = {
            "gains": comparison.gain_panel(step, places, candidate, known),
            "rows": _rows(expansion, grouping),
        }
        if revealed and has_working(candidate):
            alternatives = working_panels.alternatives_panel(candidate, places)
            terms = working_panels.branch_terms_panel(candidate, places)
            scatter = self._scatter(step, revealed) if candidate.column.numeric else Markup()
            panels["picture"] = self._looks.split_picture(candidate, places)
            panels["working"] = working_panels.score_panel(candidate, places)
            panels["terms"] = terms + alternatives + scatter
        elif candidate.possible:
            panels["picture"] = self._looks.split_picture(candidate, places, scored=False)
        else:
            panels["picture"] = self._looks.node_picture(expansion, places, "counts")
        return panels

    def _decision_panels(self, step: Step, revealed: bool) -> Panels:
        expansion, places = step.expansion, self.places
        panels = {"rows": _rows(expansion)}
        if not revealed:
            panels["picture"] = self._looks.node_picture(expansion, places, "counts")
            if step.scored:
                panels["gains"] = comparison.gain_panel(step, places, None, known=step.scored)
            return panels
        panels["working"] = working_panels.weighing_panel(step, places)
        panels["terms"] = working_panels.weighing_terms_panel(step, places)
        if step.scored:
            panels["picture"] = comparison.decision_panel(step, places)
        else:
            shows = "leaf" if step.tree.is_leaf(step.node) else "counts"
            panels["picture"] = self._looks.node_picture(expansion, places, shows)
        if not expansion.size:
            panels["working"] += working_panels.parent_panel(step)
        # A student's own threshold or subset was calculated at no earlier step.
        if expansion.picked and expansion.picked not in expansion.candidates:
            panels["terms"] += working_panels.candidate_panel(expansion.picked, places)
        return panels

    def _pruning_panels(self, step: Step, revealed: bool) -> Panels:
        """The numbers are the question. Only the verdict is the answer."""
        return {
            "working": working_panels.weighing_panel(step, self.places),
            "terms": working_panels.weighing_terms_panel(step, self.places),
            "rows": _rows(on_show(step), noun="training row"),
        }

    def _finished_panels(self, step: Step, revealed: bool) -> Panels:
        tree = self.steps.final
        notes = [f"Each rule is one leaf. {self._words.brackets(tree)}"]
        if tree.leaves > MOST_RULES:
            notes.append(f"These are the first {MOST_RULES} of {tree.leaves:,} rules.")
        lines = [[rule] for rule in islice(rule_lines(tree), MOST_RULES)]
        table = html.table_panel(TextTable(["The tree as rules"], lines))
        rules = Markup('<div class="wrapping">{}</div>').format(table)
        return {"working": rules + html.notes_panel(notes)}

    @cached_property
    def _names(self) -> set[str]:
        return own_words(self.steps.tree.dataset)

    @cached_property
    def _plane(self) -> regions.Plane | None:
        return regions.plane_of(self.steps.tree)

    def _scatter(self, step: Step, revealed: bool) -> Markup:
        steps, plane = self.steps, self._plane
        if plane is None or step.number == 1:
            return Markup()
        shown = on_show(step)
        tree, node = shown.tree, regions.top_above(shown.tree, plane, shown.node)
        top = steps.expansion(node) if tree is steps.tree else Expansion(tree, node)
        if not top.size:
            return Markup()

        def state(node: int) -> State:
            return states_at(step, [node], taken=revealed)[node]

        current = None if step.beat is Beat.DONE else shown.node
        trying = step.candidate if revealed and step.beat is Beat.CANDIDATE else None
        plot = regions.regions_panel(top, plane, state, current, trying, height=200)
        return Markup('<div class="scatter">{}</div>').format(plot)

    def _choices(self, step: Step) -> Scene:
        """What the student may change at a decision, and what to say of each guess."""
        expansion, numbers = step.expansion, comparison.candidate_steps(step)
        chosen = expansion.chosen.name if expansion.chosen else None
        ranked = expansion.ranked(expansion.candidates)[: comparison.MOST_CANDIDATES]
        listed = {numbers[each]: each for each in ranked if each.possible}
        picks = []
        if expansion.pick:
            picks.append(
                {"pick": "undo", "label": f"Let {step.tree.settings.rule_set.algorithm} choose"}
            )
        elif chosen:
            picks.append({"pick": "leaf", "label": "Make it a leaf"})
        offers = {
            number: {"pick": "split", "name": each.name, "label": f"Split on {each.name} instead"}
            for number, each in listed.items()
            if each.name not in (chosen, expansion.pick and expansion.pick.attribute)
        }
        # Books break ties in different ways, so the other side of one is in view without a click.
        tied = [number for number in offers if listed[number] in expansion.tied]
        if len(tied) == 1 and expansion.best.merit and not expansion.pick:
            picks.insert(0, offers[tied[0]])
        verdicts = {
            number: f"Your guess, {each.name}, "
            + ("was right." if each in expansion.tied else f"scored {self._score(each)}.")
            for number, each in listed.items()
        }
        return {"compares": True, "picks": picks, "offers": offers, "verdicts": verdicts}

    def _score(self, candidate: Candidate) -> str:
        return rounded(candidate.score, candidate.expansion.places(self.places))


def _guessed_at(step: Step) -> bool:
    if not step.scored or len(step.expansion.candidates) > MOST_GUESSES:
        return False
    return sum(each.possible for each in step.expansion.candidates) > 1


def _rows(expansion: Expansion, by: Candidate | None = None, noun: str = "row") -> Markup:
    """The node's rows under a title, if it has any."""
    if not expansion.size:
        return Markup()
    title = counted(len(expansion.rows), noun)
    if amount(expansion.size) != amount(len(expansion.rows)):
        title += f" with a total weight of {amount(expansion.size)}"
    if by and by.possible:
        title += f", grouped by {by.title}"
    return html.titled(title, html.rows_panel(expansion, by))
