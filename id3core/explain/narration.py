"""What happened at each step and why, in plain words."""

import numpy as np

from id3core.data.dataset import Array, weighed
from id3core.explain import decision_words
from id3core.explain.books import printed_gain
from id3core.explain.expansion import Candidate, Expansion
from id3core.explain.steps import Beat, Step
from id3core.explain.tree_notes import rows_right, tree_summary
from id3core.formula import PLACES, apart, places_apart, rounded
from id3core.learn.fit import named_validation
from id3core.learn.prune import Judged
from id3core.learn.prune.pruner import label_of
from id3core.learn.selection import Obstacle
from id3core.learn.tree import Tree, Verdict
from id3core.words import amount, counted, listed


def class_counts(tree: Tree, counts: Array, most: int = 4) -> str:
    """Such as "5 No and 9 Yes". Classes that are numbers get a × to set them apart."""
    present = np.flatnonzero(counts).tolist()
    if len(present) > most:
        return f"{len(present):,} classes"
    places = places_apart(sorted(counts.tolist())[-2:], 2)  # a majority never looks like a tie
    return listed([count_of(counts[at], tree.dataset.classes[at], places) for at in present])


def count_of(count: float, name: str, places: int = 2) -> str:
    number = amount(count, places)
    return f"{number} {name}" if name[:1].isalpha() else f"{number}×“{name}”"


def where(tree: Tree, node: int, most: int = 4) -> str:
    """The conditions that lead to a node, or "the root"."""
    below = tree.lineage(node)[1:]
    conditions = [tree.condition(each) for each in below[-most:]]
    return ", ".join(["…", *conditions] if len(below) > most else conditions) or "the root"


def sentence(step: Step, places: int = PLACES) -> str:
    expansion, tree = step.expansion, step.tree
    if step.beat is Beat.ROWS:
        rows = counted(expansion.size, "row")
        start = f"The branch {tree.condition(step.node)} has" if step.node else "We start with"
        return f"{start} {rows}: {class_counts(tree, expansion.counts)}."
    if step.beat is Beat.ENTROPY:
        criterion = expansion.criterion
        unit = " bits" if criterion.symbol == "H" else ""
        if np.count_nonzero(expansion.counts) < 2:  # only a given tree splits such a node
            return f"The rows have one class, so their {criterion.impurity_name} is 0."
        return (
            f"The classes are mixed: their {criterion.impurity_name} is "
            f"{apart(expansion.impurity, 0, places)[0]}{unit}, where 0 would mean one class only."
        )
    if step.beat is Beat.CANDIDATE and step.candidate:
        return _candidate(step.candidate, places)
    if step.beat is Beat.DECISION:
        judged = step.judged(places)
        return _early(expansion, judged, places) if judged else decision(expansion, places)
    judged = step.judged(places)
    return verdict(judged) if judged else _finished(step.steps.final)


def question(step: Step) -> str:
    """What to ask in place of the sentence while the result is hidden."""
    criterion = step.expansion.criterion
    if step.beat is Beat.ROWS:
        return "How many rows of each class are at this node?"
    if step.beat is Beat.ENTROPY:
        return f"What is the {criterion.impurity_name} of these rows?"
    if step.beat is Beat.CANDIDATE and step.candidate:
        return f"What is the {criterion.score_name} of {step.candidate.name}?"
    if step.beat is Beat.PRUNE and (judged := step.judged()):
        return f"Is the split on {judged.tree.split(judged.node).name} kept or cut?"
    return "What happens here: a leaf or a split? With which class, or on which attribute?"


def why_no_candidate(candidate: Candidate, places: int = PLACES) -> str:
    name, refusal = candidate.name, candidate.entry.refusal
    assert refusal is not None
    match refusal.obstacles:
        case (Obstacle.NO_VALUES,):
            cause = f"Every row here has a missing value of {name}"
        case (Obstacle.ONE_VALUE,):
            cause = f"The rows here have only one value of {name}"
        case (Obstacle.COST,):
            gain, cost = apart(candidate.gain + candidate.correction, candidate.correction, places)
            cause = (
                f"The best threshold, {candidate.title}, has a gain of {gain}, but trying "
                f"{candidate.tried:,} thresholds costs {cost}"
            )
        case (Obstacle.NO_GAIN,):
            cause = f"No allowed threshold on {name} has any gain"
        case (Obstacle.SMALL_BRANCHES,) if candidate.split and not candidate.split.reusable:
            sizes = [size for size in candidate.table.sum(1).tolist() if size]
            shown = places_apart([*sizes, refusal.least_rows], 2)
            rows = listed([amount(size, shown) for size in sorted(sizes, reverse=True)], 5)
            cause = (
                f"The branches of {name} have these numbers of rows: {rows}. A split needs "
                f"{decision_words.two_branches(refusal)}"
            )
        case (Obstacle.SMALL_BRANCHES,):
            cause = f"No split on {name} gives {decision_words.two_branches(refusal)}"
        case (Obstacle.SAME_CLASS,):
            cause = f"The rows that have a value of {name} are all of one class"
        case _:
            cause = f"At each threshold on {name}, {decision_words.obstacle_words(refusal)}"
    return f"{cause}, so {name} is not a candidate here."


def _candidate(candidate: Candidate, places: int) -> str:
    """The result alone. The formulas beside it show how it was reached."""
    criterion = candidate.expansion.criterion
    if not candidate.possible or not candidate.split:
        return why_no_candidate(candidate, places)
    start, name = candidate.split.introduction, criterion.score_name
    score = f"{'an' if name.startswith('e') else 'a'} {name} of {rounded(candidate.score, places)}"
    if not candidate.gain:
        return f"{start} does not lower the {criterion.impurity_name}: it has {score}."
    gain = rounded(candidate.gain, places)
    if candidate.correction:
        cost = f"{rounded(candidate.correction, places)} for trying {candidate.tried:,} thresholds"
        end = f" It has {score}." if criterion.ratio or criterion.lowest_wins else ""
        return f"{start} gains {gain} after a cost of {cost}.{end}"
    if criterion.ratio:
        return f"{start} has a gain of {gain} and {score}."
    if criterion.lowest_wins:
        return f"{start} has {score}. Lower is better."
    if candidate.left_out:
        return f"{start} has {score}, after scaling for the rows with a missing value."
    return f"{start} lowers the {criterion.impurity_name} by {gain}. This is its {name}."


def decision(expansion: Expansion, places: int = PLACES) -> str:
    """Why a node is the split or the leaf that it is."""
    return decision_words.sentence(expansion.decision, places)


def verdict(judged: Judged) -> str:
    """A pruning decision."""
    tree, node = judged.tree, judged.node
    split = f"the split on {tree.split(node).name}"
    outcome = {
        Verdict.KEEP: f"keep {split}",
        Verdict.CUT: f"cut {split} to a leaf: {label_of(tree, node)}",
        Verdict.RAISE: f"replace {split} with that branch",
    }
    return f"{judged.judgement.because}, so we {outcome[judged.verdict]}."


def _early(expansion: Expansion, judged: Judged, places: int) -> str:
    because, record = judged.judgement.because, expansion.decision
    if record.label is None:
        return f"{decision(expansion, places)} {because}, so we keep the split."
    title = judged.tree.split(judged.node).title
    start = f"You chose {title}" if record.picked else f"{record.algorithm} chooses {title}"
    label = decision_words.label_words(record.label)
    return f"{start}. {because}, so we stop, at a leaf with {label}."


def _finished(tree: Tree) -> str:
    before = f", pruned from {len(tree.grown):,} nodes" if len(tree.grown) > len(tree) else ""
    summary = (
        f"The tree is finished: {tree_summary(tree)}{before}. It gets {amount(rows_right(tree))} "
        f"of its {counted(tree.counts[0].sum(), 'training row')} right"
    )
    validation = tree.pruning and tree.pruning.validation
    if validation := validation or named_validation(tree.dataset, tree.settings):
        right = tree.predict(validation.attributes) == validation.target.cells
        rows = counted(validation.class_counts.sum(), "validation row")
        summary += f", and {amount(weighed(right, validation.weights))} of the {rows}"
    return f"{summary}."


def missing_note(candidate: Candidate) -> str:
    main = candidate.branch_label(int(candidate.missing_shares.argmax()))
    fate = candidate.expansion.tree.settings.policy.note(main)
    return f"{candidate.name} is missing in {counted(candidate.missing, 'row')}, {fate}"


def candidate_notes(candidate: Candidate, places: int = PLACES) -> list[str]:
    """What a careful student needs besides the formulas, to get the same numbers."""
    notes = [missing_note(candidate)] if candidate.missing else []
    if candidate.left_out:
        parts = [
            f"{amount(size)}/{amount(candidate.size)} down {candidate.branch_label(index)}"
            for index, size in enumerate(candidate.table.sum(1).tolist())
            if size
        ]
        if candidate.expansion.criterion.ratio:
            notes[0] += " In the split information, the rows left out are one more branch."
        notes.append(f"If we split here, each such row goes {listed(parts, 5)}.")
    if candidate.split and (method := candidate.split.method):
        notes.append(method)
    printed = printed_gain(candidate)
    if printed and rounded(printed[1]) != rounded(candidate.gain):
        notes.append(f"{printed[0]}'s book prints {rounded(printed[1])}.")
    return notes
