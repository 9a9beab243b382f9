"""Better measurements than one accuracy: cross-validation, then precision and recall."""

import numpy as np
from markupsafe import Markup

from id3core.formula import equation, rounded
from id3core.learn.evaluation.evaluate import Evaluation, Plan, evaluate
from id3core.learn.evaluation.metrics import Confusion
from id3core.learn.settings import Settings
from id3core.teach.course import pictures, students
from id3core.teach.course.prose import folded
from id3core.teach.course.questions import (
    QuestionDraft,
    number_question,
    rows_question,
    share_question,
)
from id3core.teach.course.screens import ScreenDraft, buttons, changing, problem, screen

_FOLDS = 5
_NO, _YES = 0, 1


def screens() -> list[ScreenDraft]:
    depths = range(1, students.tree().height + 1)
    by_depth = {
        depth: evaluate(students.training(), Settings(max_depth=depth), Plan(folds=_FOLDS))
        for depth in depths
    }
    scores = students.confusion(students.tree(2), students.unseen())
    return [
        _folds(by_depth[2]),
        _choose(by_depth),
        _matrix(scores),
        _precision(scores),
        _recall(scores),
        _illness(),
    ]


def _folds(result: Evaluation) -> ScreenDraft:
    rows, right = int(result.tested), [int(trial.test_right) for trial in result.trials]
    size = rows // _FOLDS

    def round_(fold: int) -> Markup:
        box = Markup('<span class="{0}">{0}</span>')
        boxes = (box.format("test" if each == fold else "train") for each in range(_FOLDS))
        said = f"Round {fold + 1}: the tree is right for {right[fold]} of the {size} test rows."
        strip = Markup('<div class="folds">{}</div>').format(Markup().join(boxes))
        return strip + pictures.caption(said)

    return screen(
        "folds",
        "With few rows, let each row be a test row once",
        changing(round_, buttons("Round", {fold: str(fold + 1) for fold in range(_FOLDS)})),
        f"Divide the {rows} students into {_FOLDS} equal groups, called **folds**. In each round, "
        f"grow a new tree from {_FOLDS - 1} folds, and test it on the other one. This is "
        "**cross-validation**.",
        rows_question(
            "folds right",
            f"Look at all {_FOLDS} rounds. For how many of the {rows} rows was the tree right?",
            sum(right),
            rows,
            "Choose each round in turn, and add the numbers of right rows.",
            f"{equation(' + '.join(map(str, right)), str(sum(right)))}. So the accuracy is "
            f"{equation(f'{sum(right)} ÷ {rows}', f'{result.accuracy:.0%}')}. This depends less on "
            "luck than one round does.",
        ),
    )


def _choose(by_depth: dict[int, Evaluation]) -> ScreenDraft:
    lines = [
        [depth, f"{each.training_accuracy:.0%}", f"{each.accuracy:.0%}"]
        for depth, each in by_depth.items()
    ]
    best = max(by_depth, key=lambda depth: by_depth[depth].accuracy)
    return screen(
        "choose",
        "Cross-validation can choose the depth",
        pictures.table(["Maximum depth", "Training", "Cross-validation"], lines),
        "Run it once for each depth, and take the best. If two depths are equally good, take the "
        "smaller one. Then grow one tree of that depth from all the training rows.",
        number_question(
            "folds depth",
            "Which depth do you choose?",
            best,
            "Find the highest number under Cross-validation. In a tie, take the smaller depth.",
            "We found a good depth without looking at the test rows, "
            "so they are still a fair test.",
            {max(by_depth): "That is best on the training rows. Use the last column."},
        ),
    )


def _matrix_table(scores: Confusion, lit: str = "") -> Markup:
    """`lit` is "column" or "row", for those of Yes."""
    lines = [[f"Really {scores.classes[real]}", *scores.matrix[real, ::-1]] for real in (_YES, _NO)]
    table = pictures.table(["", "Tree says Yes", "Tree says No"], lines)
    return Markup('<div class="matrix lit-{}">{}</div>').format(lit, table)


def _matrix(scores: Confusion) -> ScreenDraft:
    false_yes, false_no = scores.matrix[_NO, _YES], scores.matrix[_YES, _NO]
    return screen(
        "matrix",
        "There are two kinds of mistake",
        _matrix_table(scores),
        f"This table counts the {scores.actual.sum()} test students for the tree of depth 2. It is "
        "called a **confusion matrix**. Yes means that the student passes.",
        number_question(
            "matrix false",
            "For how many students does the tree say Yes, when the real class is No?",
            false_yes,
            "Find the row Really No, and the column Tree says Yes.",
            f"These are **false positives**. The {false_no} mistakes of the other kind are **false "
            "negatives**. One kind often matters more than the other.",
            {false_no: "Those are the opposite mistakes: the tree says No, but they pass."},
        ),
    )


def _precision_question(id: str, prompt: str, scores: Confusion, remark: str) -> QuestionDraft:
    right, said = scores.right[_YES], scores.predicted[_YES]
    return share_question(
        id,
        prompt,
        scores.precision[_YES],
        "Use the column Tree says Yes. Divide its right answers by its total.",
        (equation(f"{right} ÷ ({right} + {said - right})", f"{right / said:.1%}"), remark),
        {
            scores.recall[_YES]: "That is the recall, which uses the row. Use the column.",
            scores.accuracy: "That is the accuracy. Use only the column Tree says Yes.",
        },
    )


def _recall_question(id: str, prompt: str, scores: Confusion, remark: str) -> QuestionDraft:
    right, real = scores.right[_YES], scores.actual[_YES]
    return share_question(
        id,
        prompt,
        scores.recall[_YES],
        "Use the row Really Yes. Divide its right answers by its total.",
        (equation(f"{right} ÷ ({right} + {real - right})", f"{right / real:.1%}"), remark),
        {
            scores.precision[_YES]: "That is the precision, which uses the column. Use the row.",
            scores.accuracy: "That is the accuracy. Use only the row Really Yes.",
        },
    )


def _precision(scores: Confusion) -> ScreenDraft:
    return screen(
        "precision",
        "Precision: can you trust a Yes?",
        _matrix_table(scores, "column"),
        "Look only at the students for whom the tree says Yes. The **precision** is the share of "
        "them who really are Yes.",
        _precision_question(
            "matrix precision",
            "What is the precision?",
            scores,
            "Precision matters when a false Yes does harm, as when a good email is marked as spam.",
        ),
    )


def _recall(scores: Confusion) -> ScreenDraft:
    return screen(
        "recall",
        "Recall: does the tree find every Yes?",
        _matrix_table(scores, "row"),
        "Now look only at the students who really are Yes. The **recall** is the share of them "
        "that the tree finds.",
        _recall_question(
            "matrix recall",
            "What is the recall?",
            scores,
            "Recall matters when a missed Yes does harm, as when an illness is not found.",
        ),
    )


def _illness() -> ScreenDraft:
    scores = Confusion(("No", "Yes"), np.array([[178, 2], [12, 8]]), np.zeros(2, np.intp))
    rows, healthy = scores.actual.sum(), scores.actual[_NO]
    precision, recall, f1 = (each[_YES] for each in (scores.precision, scores.recall, scores.f1))
    return problem(
        "illness",
        "A rare illness",
        _matrix_table(scores),
        (
            f"A tree is tested on {rows} patients. Yes means that the patient is ill.",
            folded(
                "Formulas",
                [
                    "Precision: right Yes predictions ÷ all the Yes predictions.",
                    "Recall: right Yes predictions ÷ all the rows that really are Yes.",
                ],
            ),
        ),
        share_question(
            "illness accuracy",
            "What is the accuracy?",
            scores.accuracy,
            "Add the two numbers where the tree is right, and divide by all the patients.",
            (
                equation(
                    f"({scores.right[_YES]} + {scores.right[_NO]}) ÷ {rows}",
                    f"{scores.accuracy:.0%}",
                ),
                "That seems good. But a tree that always says No already "
                f"gets {healthy / rows:.0%}.",
            ),
            {1 - scores.accuracy: "That is the share that is wrong."},
        ),
        _precision_question("illness precision", "What is the precision?", scores, ""),
        _recall_question(
            "illness recall",
            "What is the recall?",
            scores,
            "The tree misses most of the ill patients. The accuracy did not show that.",
        ),
        number_question(
            "illness f1",
            (
                "F1 joins the precision P and the recall R in one number:",
                "F1 = 2 × P × R ÷ (P + R)",
                f"Here P is {precision:g}, and R is {recall:g}. What is F1?",
            ),
            f1,
            "Multiply 2, P and R. Then divide by the sum of P and R.",
            (
                equation(
                    f"2 × {precision:g} × {recall:g} ÷ ({precision:g} + {recall:g})", rounded(f1)
                ),
                "F1 is high only if both are high.",
            ),
            {
                (precision + recall) / 2: "That is the plain average. Use the formula.",
                f1 / 2: "Multiply by 2 as well.",
            },
        ),
    )
