"""Whole displays that carry their own styles, as a notebook's cell needs."""

from markupsafe import Markup

from id3core.errors import UserError
from id3core.explain import narration, tree_notes
from id3core.explain.node_state import on_show, states_at
from id3core.explain.steps import Beat, Step, Steps
from id3core.learn.evaluation.evaluate import Evaluation
from id3core.learn.tree import Tree
from id3core.render import html, scores
from id3core.render.diagram import to_dot
from id3core.render.run_graphviz import inline_svg
from id3core.render.scene import Scenes
from id3core.render.tables import TextTable
from id3core.render.visible_nodes import top_view, view_around
from id3core.render.walkthrough import walkthrough

MOST_NODES = 120  # a bigger tree is folded
_CSS = """
.id3 { --paper: var(--jp-layout-color0, var(--vscode-editor-background, #fff)); }
.id3.cell { display: flex; flex-wrap: wrap; gap: 0.5em 2em; align-items: start; }
.id3.cell > div { max-width: 100%; overflow-x: auto; }
.id3.cell .strip { display: none; }
.id3.cell > div:first-of-type { flex-basis: 100%; }
"""


def cell(heading: Markup, *panels: str) -> str:
    """A heading across the top, and the panels side by side as far as they fit."""
    blocks = "".join(f"<div>{panel}</div>" for panel in (heading, *panels) if panel)
    return f'<style>{html.PANEL_CSS}{_CSS}</style><div class="id3 cell">{blocks}</div>'


def tree_html(tree: Tree) -> str:
    picture = inline_svg(to_dot(tree, top_view(tree, size=MOST_NODES)))
    notes = " ".join([f"{tree_notes.tree_summary(tree)}.", *tree_notes.rows_not_used(tree)])
    return cell(html.notes_panel([notes]), picture)


def step_html(step: Step) -> str:
    scene = Scenes(step.steps).answer(step)
    panels = scene["panels"]
    heading = Markup("<p><b>Step {} of {}. {}.</b> {}</p>").format(
        step.number, len(step.steps), scene["where"], narration.sentence(step)
    )
    # A cell has no buttons, so it shows what the page would keep until it is asked.
    scores = panels["picture"] if scene.get("compares") else panels["gains"]
    numbers = panels["terms"] + panels["working"]
    return cell(heading, _tree_so_far(step), scores, numbers, panels["scatter"], panels["rows"])


def steps_html(steps: Steps) -> str:
    """The walkthrough, in a frame that keeps its keys and styles apart from the notebook's."""
    try:
        page = walkthrough(steps)
    except UserError as error:
        return cell(html.notes_panel([f"{error} Any one step can be shown with step(number)."]))
    style = "width:100%;height:640px;border:0"
    frame = Markup(
        '<iframe title="ID3 step by step" style="{}" allowfullscreen srcdoc="{}"></iframe>'
    )
    return str(frame.format(style, page))


def _tree_so_far(step: Step) -> str:
    shown = on_show(step)
    view = view_around(shown.tree, shown.node, MOST_NODES)
    lit = [] if step.beat is Beat.DONE else shown.tree.lineage(shown.node)
    return inline_svg(to_dot(shown.tree, view, states_at(step, view.nodes).__getitem__, lit))


def evaluation_html(evaluation: Evaluation) -> str:
    card = scores.scorecard(evaluation)
    tables = [TextTable(["Measure", "Value", "From"], scores.headline(evaluation)), *card.tables()]
    worked = (html.titled(title, html.formulas_panel(f)) for title, f in card.formulas().items())
    notes = html.notes_panel(scores.method(evaluation) + card.notes())
    return cell(notes, *map(html.table_panel, tables), *worked)
