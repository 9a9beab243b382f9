"""A side path: `textbook.id3`, played one line at a time."""

from markupsafe import Markup

from id3core.teach.course import exhibits, tracing
from id3core.teach.course.questions import choice_question
from id3core.teach.course.screens import ScreenDraft, changing, screen, steps


def screens() -> list[ScreenDraft]:
    moments = tracing.trace(exhibits.table("play_tennis"))
    return [
        screen(
            "run",
            f"ID3 is {len(tracing.LINES)} lines of Python",
            changing(lambda at: code_panel(moments[at]), steps("Step", len(moments))),
            "The function makes one node, and calls itself for each branch. That is "
            "**recursion**. Run it on the tennis table one line at a time, and watch the "
            "variables. You do not need this part for the rest of the course.",
            choice_question(
                "source tie",
                "Which line chooses the leftmost attribute when gains are equal?",
                ["majority =", "gain =", "best =", "others ="],
                ["best ="],
                "Look for the line that chooses the attribute.",
                "Python's max returns the first of several equal items.",
            ),
        )
    ]


def code_panel(moment: tracing.Moment) -> Markup:
    """The code with the line that has just run lit, what that line did, and the variables."""
    line = Markup('<li aria-current="{}">{}</li>')
    code = (
        line.format(str(number == moment.line).lower(), text)
        for number, text in enumerate(tracing.LINES, 1)
    )
    variable = Markup("<div><dt>{}</dt><dd>{}</dd></div>")
    # The newest value comes first, since on a phone the others are below the code.
    shown = moment.shown()
    newest = [name for name in moment.changed if name in shown][-1:]
    return Markup(
        '<div class="running"><p><b>{}, line {}.</b> {}</p><dl class="changed">{}</dl>'
        '<div class="listing"><ol>{}</ol></div><dl>{}</dl></div>'
    ).format(
        moment.where,
        moment.line,
        moment.sentence,
        Markup().join(variable.format(name, shown[name]) for name in newest),
        Markup().join(code),
        Markup().join(variable.format(*each) for each in shown.items() if each[0] not in newest),
    )
