"""What happened at each step and why, in plain words."""

import numpy as np

from id3core.data.dataset import Array, weighed
from id3core.explain.books import printed_gain
from id3core.explain.expansion import Candidate, Expansion
from id3core.explain.steps import Beat, Step
from id3core.explain.tree_notes import rows_right, tree_summary
from id3core.formula import PLACES, apart, rounded
from id3core.learn.fit import named_validation
from id3core.learn.grow import least_rows
from id3core.learn.measures import TIE, majority
from id3core.learn.prune import Judged
from id3core.learn.rules import TIE_RULES
from id3core.learn.tree import Reason, Tree, Verdict
from id3core.words import amount, counted, listed


def class_counts(tree: Tree, counts: Array, most: int = 4) -> str:
    """Such as "5 No and 9 Yes". Classes that are numbers get a × to set them apart."""
    present = np.flatnonzero(counts).tolist()
    if len(present) > most:
        return f"{len(present):,} classes"
    return listed([count_of(counts[index], tree.dataset.classes[index]) for index in present])


def count_of(count: float, name: str) -> str:
    return f"{amount(count)} {name}" if name[:1].isalpha() else f"{amount(count)}×“{name}”"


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
        return (
            f"The classes are mixed: their {criterion.impurity_name} is "
            f"{rounded(expansion.impurity, places)}{unit}, where 0 would mean one class only."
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
    name, selection = candidate.name, candidate.expansion.selection
    end = "so it is no candidate here."
    if candidate.correction:
        gain, cost = apart(candidate.gain + candidate.correction, candidate.correction, places)
        return (
            f"The best threshold, {candidate.title}, gains {gain}, but trying {candidate.tried:,} "
            f"thresholds costs log₂ {candidate.tried} / {amount(candidate.expansion.size)} "
            f"= {cost}, {end}"
        )
    if candidate.split and candidate.column.numeric:
        return f"No threshold on {name} gains anything, {end}"
    if selection.min_branch:
        least = float(
            selection.least_rows(candidate.expansion.counts[None], candidate.column.numeric)
        )
        rows = "enough rows" if candidate.column.has_missing else f"{amount(least)} rows or more"
        return f"No split on {name} gives two branches {rows}, {end}"
    if candidate.column.numeric:
        return f"No threshold on {name} can part these rows, {end}"
    return f"{name} has {'no' if candidate.split else 'only one'} value in these rows, {end}"


def _candidate(candidate: Candidate, places: int) -> str:
    criterion = candidate.expansion.criterion
    if not candidate.possible or not candidate.split:
        return why_no_candidate(candidate, places)
    start = candidate.split.introduction
    article = "an" if criterion.score_name.startswith("e") else "a"
    result = f"{article} {criterion.score_name} of {rounded(candidate.score, places)}"
    gain = rounded(candidate.gain, places)
    if criterion.ratio and candidate.gain:
        split = rounded(candidate.split_information, places)
        if candidate.correction:
            gain += f" after a cost of {rounded(candidate.correction, places)} for trying many"
        return f"{start} gains {gain}; divided by its split information, {split}, that is {result}."
    if not candidate.gain:
        return f"{start} leaves the {criterion.impurity_name} as it was: {result}."
    before, after = (rounded(x, places) for x in (candidate.impurity, candidate.remainder))
    change = f"{start} lowers the {criterion.impurity_name} from {before} to {after}"
    if candidate.left_out:
        rows = f"{amount(candidate.size)} of {amount(candidate.expansion.size)} rows"
        return f"{change} in the {rows} that have a value: {result}."
    if candidate.correction:
        return f"{change}; less {rounded(candidate.correction, places)} for trying many, {result}."
    return f"{change}: {result}."


def decision(expansion: Expansion, places: int = PLACES) -> str:
    """Why a node is the split or the leaf that it is."""
    tree, reason, settings = expansion.tree, expansion.reason, expansion.tree.settings
    label, score = tree.class_name(expansion.node), expansion.criterion.gain_name
    if reason in (Reason.SPLIT, Reason.PICKED_SPLIT):
        return _split(expansion, places)
    if reason is Reason.PURE:
        few: dict[float, str] = {1: "The one row is", 2: "Both rows are"}
        rows = few.get(expansion.size, f"All {amount(expansion.size)} rows are")
        return f"{rows} {label}, so this is a leaf: {label}."
    if reason is Reason.EMPTY:
        start = f"No row here has {tree.condition(expansion.node)}, so the leaf"
        if label is None:
            return f"{start} gets no class; the textbook would give it its parent's majority."
        tied = _majority_tie(tree, tree.counts[tree.parent[expansion.node]])
        return f"{start} takes its parent's majority: {label}{tied}."

    if reason is Reason.NO_ATTRIBUTES:
        cause = "The classes are mixed, but no attribute is left to part them"
    elif reason is Reason.MAX_DEPTH:
        cause = f"This node is at the maximum depth, {settings.max_depth}"
    elif reason is Reason.FEW_ROWS:
        rows = amount(expansion.size)
        cause = f"A split needs {least_rows(settings):,} rows and this node has {rows}"
    elif reason is Reason.NONE_ALLOWED:
        cause = "No attribute has a split that these rules allow"
    elif reason is Reason.STOPPED_EARLY:
        cause = "The best split does no better on the validation rows"
    elif reason is Reason.ZERO_GAIN:
        cause = f"No attribute has any {score}, and these rules stop where the textbook goes on"
    elif reason is Reason.LOW_GAIN:
        best = apart(expansion.best.merit, settings.min_gain, places)[0]
        cause = f"The best {score}, {best}, is under the minimum of {settings.min_gain:g}"
    elif reason is Reason.COLLAPSED:
        whose = f"Your split on {expansion.pick.attribute}" if expansion.pick else "The split"
        cause = f"{whose} would have an empty branch; the textbook keeps it, these rules drop it"
    elif reason is Reason.PRUNED:
        cause = "The split here was pruned"
    else:
        best = rounded(expansion.best.merit, places) if expansion.tied else "0"
        cause = f"You chose to stop here, with {best} in {score} on offer"
    return f"{cause}, so this is a leaf with {_mixed_label(expansion)}."


def _mixed_label(expansion: Expansion) -> str:
    tree, counts = expansion.tree, expansion.counts
    label = tree.class_name(expansion.node)
    voted = tree.dataset.classes[int(majority(counts, tree.class_preference))]
    cut = expansion.reason in (Reason.PRUNED, Reason.STOPPED_EARLY)
    if tree.settings.rule_set.mixed_leaf == "majority" or cut:
        return f"the majority class: {label}{_majority_tie(tree, counts)}"
    against = f" (the textbook would take the majority, {voted})" if label != voted else ""
    return f"its first row's class: {label}{against}"


def _majority_tie(tree: Tree, counts: Array) -> str:
    if np.isclose(counts, counts.max(), 1e-9, 0).sum() == 1:
        return ""
    winner = TIE_RULES[tree.settings.label_tie].label
    if tree.settings.rule_set.binary_only and "label_tie" not in tree.settings.changed:
        winner = "the class coded 0"
    return f" (a tie, which goes to {winner})"


def _split(expansion: Expansion, places: int) -> str:
    chosen, criterion = expansion.chosen, expansion.criterion
    assert chosen is not None
    if not expansion.tied:
        return f"You chose {chosen.title}, where these rules would make a leaf."
    best, score, rules = expansion.best, criterion.score_name, expansion.tree.settings.rule_set
    top = rounded(best.score, places)
    if expansion.reason is Reason.PICKED_SPLIT:
        if best.merit - chosen.merit <= TIE:
            return f"You chose {chosen.title}; no attribute beats its {score} of {top}."
        top, own = apart(best.score, chosen.score, places)
        lost = apart(abs(best.score - chosen.score), 0, places)[0]
        adds_up = abs(abs(float(top) - float(own)) - float(lost)) < TIE
        return (
            f"You chose {chosen.title} ({own}) over {rules.algorithm}'s {best.title} ({top}), "
            f"giving up {lost} in {score}{'' if adds_up else ', worked before rounding'}."
        )
    contenders = [each for each in expansion.ranked(expansion.candidates) if each.contends]
    alone = sum(each.possible for each in expansion.candidates) == 1
    tie_rule = TIE_RULES[expansion.tree.settings.attribute_tie].attribute
    if not best.merit:
        return (
            f"No attribute has any {criterion.gain_name}, but these rules split anyway, on "
            f"{'the only one left' if alone else tie_rule}: {best.title}."
        )
    if alone:
        return f"{best.title} is the only candidate left ({score} {top}), so we split on it."
    among = ""
    if expansion.average_gain is not None:
        average = f"at least the average gain, {rounded(expansion.average_gain, places)}"
        if len(contenders) == 1:
            return f"Only {best.title} has {average}, so we split on it ({score} {top})."
        among = f"Of those with {average}, "
    if len(expansion.tied) > 1:
        tied = sorted(expansion.tied, key=lambda each: each.attribute)
        names = listed([each.name for each in tied], 5)
        return (
            f"{among}{names} tie at {top}; a tie goes to {tie_rule}, so we split on {best.title}."
        )
    top, next_best = apart(best.score, contenders[1].score, places)
    return (
        f"{among}{best.title} has the {criterion.best} {score} ({top}, against {next_best} for "
        f"{contenders[1].name}), so we split on it."
    )


def verdict(judged: Judged) -> str:
    """A pruning decision."""
    tree, node = judged.tree, judged.node
    split = f"the split on {tree.split(node).name}"
    outcome = {
        Verdict.KEEP: f"keep {split}",
        Verdict.CUT: f"cut {split} to a leaf: {tree.class_name(node)}",
        Verdict.RAISE: f"raise that branch into the place of {split}",
    }
    return f"{judged.judgement.because}, so we {outcome[judged.verdict]}."


def _early(expansion: Expansion, judged: Judged, places: int) -> str:
    because = judged.judgement.because
    if judged.verdict is Verdict.KEEP:
        return f"{decision(expansion, places)} {because}, so it stands."
    start = f"The best split is on {judged.tree.split(judged.node).title}. {because}"
    return f"{start}, so we stop, at a leaf with {_mixed_label(expansion)}."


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
    """Whatever might make a careful student think that the numbers do not add up."""
    notes = [missing_note(candidate)] if candidate.missing else []
    if candidate.left_out:
        parts = [
            f"{amount(size)}/{amount(candidate.size)} down {candidate.branch_label(index)}"
            for index, size in enumerate(candidate.table.sum(1)[:6])
            if size
        ]
        notes.append(f"If we split here, each such row goes {listed(parts, 5)}.")
    if candidate.split and (method := candidate.split.method):
        notes.append(method)
    printed = printed_gain(candidate)
    if printed and rounded(printed[1]) != rounded(candidate.gain):
        notes.append(f"{printed[0]}'s book prints {rounded(printed[1])}.")
    return notes


def rounding_notes(candidate: Candidate) -> list[str]:
    return []
