"""What happened at each step and why, in plain words."""

from id3core.explain import decision_words
from id3core.explain.books import printed_gain
from id3core.explain.class_words import class_counts as class_counts
from id3core.explain.expansion import Candidate, Expansion
from id3core.explain.steps import Beat, Step
from id3core.explain.targets import words_for
from id3core.explain.tree_notes import tree_summary
from id3core.formula import PLACES, apart, places_apart, rounded
from id3core.learn.fit import named_validation
from id3core.learn.prune import Judged
from id3core.learn.selection import Obstacle
from id3core.learn.tree import Tree, Verdict
from id3core.words import amount, counted, listed


def where(tree: Tree, node: int, most: int = 4) -> str:
    """The conditions that lead to a node, or "the root"."""
    below = tree.lineage(node)[1:]
    conditions = [tree.condition(each) for each in below[-most:]]
    return ", ".join(["…", *conditions] if len(below) > most else conditions) or "the root"


def sentence(step: Step, places: int = PLACES) -> str:
    expansion, tree, words = step.expansion, step.tree, words_for(step.tree.dataset)
    if step.beat is Beat.ROWS:
        rows = counted(expansion.size, "row")
        start = f"The branch {tree.condition(step.node)} has" if step.node else "We start with"
        return f"{start} {rows}{words.rows_words(expansion, places)}."
    if step.beat is Beat.ENTROPY:
        return words.impurity_sentence(expansion, places)
    if step.beat is Beat.CANDIDATE and step.candidate:
        return _candidate(step.candidate, expansion.places(places))
    if step.beat is Beat.DECISION:
        judged = step.judged(places)
        return _early(expansion, judged, places) if judged else decision(expansion, places)
    judged = step.judged(places)
    return verdict(judged) if judged else _finished(step.steps.final)


def question(step: Step) -> str:
    """What to ask in place of the sentence while the result is hidden."""
    criterion, words = step.expansion.criterion, words_for(step.tree.dataset)
    if step.beat is Beat.ROWS:
        return words.ROWS_QUESTION
    if step.beat is Beat.ENTROPY:
        return f"What is the {criterion.impurity_name} of these rows?"
    if step.beat is Beat.CANDIDATE and step.candidate:
        return f"What is the {criterion.score_name} of {step.candidate.name}?"
    if step.beat is Beat.PRUNE and (judged := step.judged()):
        return f"Is the split on {judged.tree.split(judged.node).name} kept or cut?"
    return words.DECISION_QUESTION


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
            sizes = [size for size in candidate.branch_sizes.tolist() if size]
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
    if not expansion.tree.is_leaf(expansion.node):
        return decision_words.split_sentence(expansion.decision, places)
    leaf = words_for(expansion.tree.dataset).leaf_words(expansion, places)
    return decision_words.leaf_sentence(expansion.decision, leaf, places)


def verdict(judged: Judged) -> str:
    """A pruning decision."""
    tree, node = judged.tree, judged.node
    split = f"the split on {tree.split(node).name}"
    outcome = {
        Verdict.KEEP: f"keep {split}",
        Verdict.CUT: f"cut {split} to a leaf: {words_for(tree.dataset).leaf_name(tree, node)}",
        Verdict.RAISE: f"replace {split} with that branch",
    }
    return f"{judged.judgement.because}, so we {outcome[judged.verdict]}."


def _early(expansion: Expansion, judged: Judged, places: int) -> str:
    because, record = judged.judgement.because, expansion.decision
    if not expansion.tree.is_leaf(expansion.node):
        return f"{decision(expansion, places)} {because}, so we keep the split."
    title = judged.tree.split(judged.node).title
    start = f"You chose {title}" if record.picked else f"{record.algorithm} chooses {title}"
    leaf = words_for(expansion.tree.dataset).leaf_words(expansion, places)
    return f"{start}. {because}, so we stop, at a leaf with {leaf.prediction}."


def _finished(tree: Tree) -> str:
    before = f", pruned from {len(tree.grown):,} nodes" if len(tree.grown) > len(tree) else ""
    validation = tree.pruning and tree.pruning.validation
    validation = validation or named_validation(tree.dataset, tree.settings)
    fit = words_for(tree.dataset).how_well_it_fits(tree, validation)
    return f"The tree is finished: {tree_summary(tree)}{before}. {fit}."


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
            for index, size in enumerate(candidate.branch_sizes.tolist())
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
