"""All that the Step page shows at one step, ready for its script to put in place."""

from functools import cached_property
from itertools import islice
from typing import Any

from markupsafe import Markup

from id3core.explain import narration, tree_notes
from id3core.explain.expansion import SCORED, Candidate, Expansion
from id3core.explain.glossary import own_words
from id3core.explain.node_state import State, on_show, states_at
from id3core.explain.steps import Beat, Step, Steps
from id3core.explain.working import has_working
from id3core.formula import PLACES, rounded
from id3core.learn.tree import Reason
from id3core.render import html, regions, working_panels
from id3core.render.split_picture import line_up, node_picture, split_picture
from id3core.render.tables import TextTable, class_table
from id3core.render.text import rule_lines
from id3core.words import amount, counted

MOST_RULES = 30
MOST_GUESSES = 24  # with more candidates than this, nobody is asked to guess the best
MOST_LINED_UP = 8
GUESS = "Before any arithmetic: which attribute do you think parts the classes best? Pick one."

Scene = dict[str, Any]


class Scenes:
    """The scenes of one tree's steps. A step has one for each question, and then its answer."""

    def __init__(self, steps: Steps, places: int = PLACES) -> None:
        self.steps, self.places = steps, places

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
        candidates = {
            candidate_step(step, index): each
            for index, each in enumerate(step.expansion.candidates)
            if each.possible
        }
        scene = self._scene(step, GUESS, revealed=False, grouping=None)
        scene["panels"] |= {
            "picture": line_up(candidates, self.places, scored=False),
            "working": working_panels.entropy_panel(step.expansion, self.places),
        }
        return scene | {"button": "Next"}

    def question(self, step: Step) -> Scene:
        """Nothing in it depends on the step's result."""
        candidate = step.candidate if step.beat is Beat.CANDIDATE else None
        countable = candidate if candidate and candidate.title == candidate.name else None
        scene = self._scene(step, narration.question(step), revealed=False, grouping=countable)
        if candidate and candidate.possible:
            scene["panels"]["picture"] = split_picture(candidate, self.places, scored=False)
        return scene | {"button": "Reveal"}

    def answer(self, step: Step) -> Scene:
        candidate, places = step.candidate, self.places
        sentence = narration.sentence(step, places)
        if step.beat is Beat.DONE:
            sentence = f"{sentence} {tree_notes.overruled(self.steps.final)}".strip()
        scene = self._scene(step, sentence, True, candidate)
        if step.beat is Beat.DONE:
            scene["panels"] |= {"working": self._rules(), "rows": "", "gains": "", "code": ""}
            return scene | {"where": "The finished tree", "path": [], "rowsTitle": ""}
        if candidate:
            scene["panels"]["working"] = working_panels.candidate_panel(candidate, places)
        if candidate and has_working(candidate):
            scene["panels"]["picture"] = split_picture(candidate, places)
            scene["panels"]["plots"] += working_panels.alternatives_panel(candidate, places)
        if step.beat is Beat.DECISION and step.scored:
            scene |= self._decision(step)
            weighed = working_panels.weighing_panel(step, places)
            scene["panels"]["working"] = weighed + scene["panels"]["working"]
            if len(ranked := _ranked(step)) > 1:
                best = dict(islice(ranked.items(), MOST_LINED_UP))
                scene["panels"]["picture"] = line_up(best, places, scored=True)
            elif step.tree.is_leaf(step.node):
                scene["panels"]["picture"] = self._node_picture(step, revealed=True)
        return scene

    def _scene(
        self, step: Step, sentence: str, revealed: bool, grouping: Candidate | None
    ) -> Scene:
        """What every scene has: the node, before any candidate is drawn."""
        expansion, places, names = on_show(step), self.places, self._names
        tree, node = expansion.tree, expansion.node
        if step.beat in (Beat.ENTROPY, Beat.CANDIDATE) or (
            step.scored and expansion.reason in SCORED
        ):
            first = candidate_step(step, 0)
            gains = html.gain_panel(step, first, places, grouping, revealed)
        elif expansion.size and (revealed or step.beat is not Beat.ROWS):
            gains = html.table_panel(class_table(expansion))
        else:
            gains = Markup()
        rows = html.rows_panel(expansion, grouping) if expansion.size else Markup()
        working = working_panels.node_panel(step, places, revealed)
        if step.beat is not Beat.CANDIDATE and step.number > 1:
            working += html.definitions_panel(sentence, names)
        return {
            "beat": step.beat.value,
            "path": [f"n{above}" for above in tree.lineage(node)[-50:]],
            "where": f"Where {narration.where(tree, node, 2)}" if node else "At the root",
            "rowsTitle": _rows_title(expansion, grouping),
            "panels": {
                "sentence": html.with_definitions(sentence, names),
                "picture": self._node_picture(step, revealed),
                "working": working,
                "gains": gains,
                "plots": self._regions(step, revealed),
                "rows": html.notes_panel([] if node else tree_notes.rows_not_used(self.steps.final))
                + rows,
                "code": html.pseudocode_panel(step, revealed),
            },
        }

    @cached_property
    def _names(self) -> set[str]:
        return own_words(self.steps.tree.dataset)

    def _node_picture(self, step: Step, revealed: bool) -> Markup:
        if step.beat in (Beat.PRUNE, Beat.DONE):
            return Markup()
        if step.beat is Beat.ROWS:
            shows = "counts" if revealed else "rows"
            if revealed and not step.node:
                shows = "example"
        elif step.beat is Beat.DECISION and revealed and step.tree.is_leaf(step.node):
            shows = "leaf"
        else:
            shows = "impurity" if revealed else "counts"
        return node_picture(step.expansion, self.places, shows)

    @cached_property
    def _plane(self) -> regions.Plane | None:
        return regions.plane_of(self.steps.tree)

    def _regions(self, step: Step, revealed: bool) -> Markup:
        steps, plane = self.steps, self._plane
        if plane is None:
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
        return regions.regions_panel(top, plane, state, current, trying, height=250)

    def _decision(self, step: Step) -> Scene:
        """What the student may overrule here, and what to say of each guess."""
        expansion, ranked = step.expansion, _ranked(step)
        chosen = expansion.chosen.name if expansion.chosen else None
        listed = dict(islice(ranked.items(), html.MOST_CANDIDATES))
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
        # Books break ties as they please, so the other side of one is in view without a click.
        tied = [number for number in offers if listed[number] in expansion.tied]
        if len(tied) == 1 and expansion.best.merit and not expansion.pick:
            picks.insert(0, offers.pop(tied[0]))
        verdicts = {
            number: f"Your guess, {each.name}, "
            + ("was right." if each in expansion.tied else f"scored {self._score(each)}.")
            for number, each in listed.items()
        }
        return {"picks": picks, "offers": offers, "verdicts": verdicts}

    def _score(self, candidate: Candidate) -> str:
        return rounded(candidate.score, self.places)

    def _rules(self) -> Markup:
        tree = self.steps.final
        rules = [[rule] for rule in islice(rule_lines(tree), MOST_RULES)]
        notes = [f"Each rule is one leaf. {tree_notes.brackets(tree)}"]
        if tree.leaves > MOST_RULES:
            notes.append(f"These are the first {MOST_RULES} of {tree.leaves:,} rules.")
        table = html.table_panel(TextTable(["The tree as rules"], rules))
        return Markup('<div class="wrapping">{}</div>').format(table) + html.notes_panel(notes)


def candidate_step(step: Step, index: int) -> int:
    """The step that scores a candidate of this step's node: it follows the rows and entropy."""
    return int(step.steps.first[step.node]) + 2 + index


def _guessed_at(step: Step) -> bool:
    if not step.scored or len(step.expansion.candidates) > MOST_GUESSES:
        return False
    return sum(each.possible for each in step.expansion.candidates) > 1


def _ranked(step: Step) -> dict[int, Candidate]:
    """The possible splits, best first, by the step that scores each."""
    candidates = step.expansion.candidates
    numbers = {each: candidate_step(step, index) for index, each in enumerate(candidates)}
    return {numbers[each]: each for each in step.expansion.ranked(candidates) if each.possible}


def _rows_title(expansion: Expansion, by: Candidate | None) -> str:
    rows = counted(len(expansion.rows), "row")
    if amount(expansion.size) != amount(len(expansion.rows)):
        rows += f" that count for {amount(expansion.size)}"
    return f"{rows}, grouped by {by.title}" if by and by.possible else rows
