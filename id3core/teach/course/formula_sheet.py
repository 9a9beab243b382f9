"""Every formula on one page, each with the PlayTennis numbers put in."""

from functools import cache
from math import log2

from id3core.explain import working
from id3core.explain.narration import class_counts
from id3core.formula import LOG2, Formula, Fraction, Term, rounded
from id3core.learn.measures import CRITERIA
from id3core.render.documents.blocks import Document, Passage, Section
from id3core.teach.course import exhibits


@cache
def formula_sheet() -> Document:
    split = exhibits.candidate(exhibits.node("play_tennis"), "Outlook")
    counts, table = split.expansion.counts, split.table
    entropy, gini, error = (CRITERIA[name] for name in ("gain", "gini_index", "error"))
    information, ratio = working.ratio_formulas(split.sizes, split.gain, split.name)
    share = counts.max() / counts.sum()
    p: Term = (*LOG2, " ", working.share(counts.max(), counts.sum()))
    quotient = Fraction(f"ln {share:.4f}", "ln 2")

    def entry(name: str, rule: str, *worked: Formula) -> Passage:
        return Passage(rule, f"{name}.", formulas=worked)

    mixing = [
        entry(
            "Entropy",
            "H(S) = − Σ p log₂ p, in bits. It is 0 for pure rows, and 1 for two equal classes.",
            working.impurity_formula(counts, entropy),
        ),
        entry(
            "On a calculator",
            "log₂ p = ln p ÷ ln 2. A class with no rows adds 0.",
            Formula(p, (((quotient,),),), rounded(log2(share))),
        ),
        entry("Gini impurity", "Gini(S) = 1 − Σ p².", working.impurity_formula(counts, gini)),
        entry(
            "Error rate", "Error(S) = 1 − the largest p.", working.impurity_formula(counts, error)
        ),
    ]
    scoring = [
        entry(
            "Remainder",
            "Σ w × H(branch). Also called the weighted or conditional entropy.",
            working.remainder_formula(table, entropy, split.name),
        ),
        entry("Gain (ID3)", "H(S) − remainder. The highest is best.", working.gain_formula(split)),
        entry("Split information", "− Σ w log₂ w.", information),
        entry("Gain ratio (C4.5)", "Gain ÷ split information. The highest is best.", ratio),
        entry(
            "Gini index (CART)",
            "Σ w × Gini(branch). The lowest is best. CART itself makes only two branches.",
            working.remainder_formula(table, gini, split.name),
        ),
    ]
    recipe = [
        entry("Leaf", "If the rows are pure, give their class. If no attribute is left, give the "
              "majority. If there are no rows, give the parent's majority."),
        entry("Split", "Otherwise split on the highest gain, and do the same in each branch, with "
              "only its rows and without that attribute."),
        entry("Numbers", "Sort the values. Try the midpoint (a + b) ÷ 2 of neighbours where the "
              "class changes. The attribute may be used again."),
        entry("Missing values (C4.5)", "Find the gain on the known rows, and multiply it by their "
              "proportion. A row with no value is divided: each branch gets the fraction w of it."),
    ]  # fmt: skip
    branches = exhibits.branch_counts(split)
    return Document(
        "Decision tree formulas",
        "S is the rows at a node, p is a class's share of them, and w is a branch's weight. "
        "Σ means the sum over the classes or the branches. The examples use PlayTennis "
        f"({class_counts(split.expansion.tree, counts)}), split on {split.name} ({branches}).",
        [
            Section("How mixed is a node?", mixing),
            Section("How good is a split?", scoring),
            Section("Growing the tree", recipe),
        ],
    )
