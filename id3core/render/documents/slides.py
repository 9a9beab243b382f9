"""One figure a step, for slides. All share one 16:9 canvas, so nothing moves between them."""

import re
import textwrap
from collections.abc import Sequence
from functools import partial

from id3core.render import tables
from id3core.render.colours import INK
from id3core.render.diagram import draw, label_text
from id3core.render.documents.solution import growing
from id3core.render.formulas import formula_text
from id3core.teach import narration
from id3core.teach.batches import Runner, in_turn
from id3core.teach.part import Part
from id3core.teach.steps import Step

WIDTH, HEIGHT = 960, 540  # points; a PNG has twice as many pixels
MARGIN, CAPTION_HEIGHT = 20, 130
FONT_SIZE, LINE_LENGTH, MOST_LINES = 20, 80, 5  # a label's lines are cut at 80 characters


def slides(part: Part, run: Runner = in_turn) -> dict[str, bytes]:
    """The files, by name."""
    return dict(run(partial(_slides, part), part.numbers))


def _slides(part: Part, numbers: Sequence[int]) -> list[tuple[str, bytes]]:
    svg = draw(growing(part, part.steps.at(part.numbers[0])).dot).decode()
    width, height = map(float, re.findall(r'viewBox="\S+ \S+ (\S+) (\S+)"', svg)[0])
    room = WIDTH - 2 * MARGIN, HEIGHT - 2 * MARGIN - CAPTION_HEIGHT
    zoom = min(room[0] / width, room[1] / height, 2)
    digits, files = len(str(len(part.steps))), []
    for step in map(part.steps.at, numbers):
        dot = growing(part, step).dot.rstrip().removesuffix("}")
        dot += f'viewport="{WIDTH},{HEIGHT},{zoom}" fontname=Helvetica fontcolor="{INK}"\n'
        dot += f"label={_caption(step, part.places, zoom)}}}"
        for form in ("svg", "png"):
            files.append((f"{form}/step-{step.number:0{digits}}.{form}", draw(dot, form)))
    return files


def _caption(step: Step, places: int, zoom: float) -> str:
    """The step's sentence and its result, in a box whose size is the same at every step."""
    texts = [f"Step {step.number}. {narration.sentence(step, places)}"]
    texts += map(formula_text, tables.step_formulas(step, places)[-1:])
    lines = [line for text in texts for line in textwrap.wrap(text, LINE_LENGTH)]
    if len(lines) > MOST_LINES:  # half a formula would be no use
        lines = textwrap.wrap(texts[0], LINE_LENGTH, max_lines=MOST_LINES, placeholder="…")
    font = f'<font point-size="{FONT_SIZE / zoom:.0f}">'
    size = f'width="{(WIDTH - 2 * MARGIN) / zoom:.0f}" height="{CAPTION_HEIGHT / zoom:.0f}"'
    cell = f'<td fixedsize="true" {size}>{font}{"<br/>".join(map(label_text, lines))}</font></td>'
    return f'<<table border="0" cellspacing="0"><tr>{cell}</tr></table>>'
