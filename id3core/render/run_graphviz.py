"""Running Graphviz, so that a picture is right whatever fonts the server and the viewer have."""

import ctypes
import os
import re
import sys
import threading
from collections import defaultdict
from contextlib import suppress
from functools import cache
from pathlib import Path

from id3core.errors import UserError

_ALIKE = "Arial,Liberation Sans,Helvetica,sans-serif"  # in width
FONT = "Arial" if sys.platform == "darwin" else _ALIKE  # Graphviz takes no list on macOS
_FONTS = Path(__file__).parent / "fonts"
_LARGEST = {"svg": "", "pdf": "190,190", "png": "70,35"}  # inches; a larger picture is scaled down
_GRAPHVIZ = threading.Lock()  # the C library keeps global state


def draw(dot: str, form: str = "svg") -> bytes:
    """Lay out and draw with the Graphviz that pygraphviz bundles."""
    import pygraphviz  # text output should not wait for this import
    from pygraphviz import graphviz as library

    with _GRAPHVIZ:
        _load_fonts()
        graph = pygraphviz.AGraph(string=dot)
        graph.graph_attr["size"] = _LARGEST[form]
        if form == "png":
            graph.graph_attr["dpi"] = "144"
        if form != "svg":
            return graph.draw(format=form, prog="dot")
        # `AGraph.draw` would lay the graph out afresh for each of the two forms.
        context = library.gvContextWithBuiltins()
        library.gvLayout(context, graph.handle, b"dot")
        svg, layout = (library.gvRenderData(context, graph.handle, f)[1] for f in (b"svg", b"xdot"))
        library.gvFreeLayout(context, graph.handle)
        library.gvFreeContext(context)
    return _with_widths(_for_any_viewer(svg.decode()), layout.decode()).encode()


def _for_any_viewer(svg: str) -> str:
    """The viewer may lack the one font that Graphviz was given."""
    return re.sub(r'(<text [^>]*font-family=)"Arial"', rf'\1"{_ALIKE}"', svg)


def _with_widths(svg: str, layout: str) -> str:
    """An SVG is set in the viewer's fonts, so hold each text to the width that it was given."""
    at_x = defaultdict(list)
    # In xdot, a text is "T x y alignment width". SVG counts y downwards, and shifts it a little.
    for x, y, width in re.findall(r" T (\S+) (\S+) \S+ (\S+) ", layout.replace("\\\n", "")):
        with suppress(ValueError):  # a label may happen to look like that
            at_x[float(x)].append((-float(y), float(width)))

    def held(text: re.Match[str]) -> str:
        x, y = float(text[1]), float(text[2])
        _, width = min(at_x[x], key=lambda each: abs(each[0] - y), default=(y, 0))
        fit = f' textLength="{width}" lengthAdjust="spacingAndGlyphs"' if width else ""
        return text[0] + fit

    return re.sub(r'<text [^>]*? x="([^"]+)" y="([^"]+)"', held, svg)


@cache
def _load_fonts() -> None:
    """Windows and macOS have Arial. A Linux server may have no font at all, so it gets ours."""
    from pygraphviz import _graphviz

    if sys.platform != "linux":
        return
    add = ctypes.CDLL(_graphviz.__file__).FcConfigAppFontAddFile
    # The bundled fontconfig is older than most systems' settings, and warns of what it skips.
    with open(os.devnull, "wb") as nowhere, open(os.dup(2), "wb") as kept:
        os.dup2(nowhere.fileno(), 2)
        try:
            for file in _FONTS.glob("*.ttf"):
                add(None, os.fsencode(file))
        finally:
            os.dup2(kept.fileno(), 2)


def inline_svg(dot: str) -> str:
    """SVG to put inside a page: no prolog, and no tooltips that give the generated ids."""
    svg = draw(dot).decode()
    return re.sub(r"<!--.*?-->|<title>.*?</title>", "", svg[svg.index("<svg") :], flags=re.DOTALL)


def parsed(dot: str) -> tuple[dict[str, str], list[tuple[str, str, str]]]:
    """Each node's label by its name, and the edges as (tail, head, label)."""
    import pygraphviz

    with _GRAPHVIZ:
        try:
            graph = pygraphviz.AGraph(string=dot)
        except pygraphviz.DotError:
            raise UserError("This starts like DOT, but Graphviz cannot read it.") from None
        labels = {str(node): node.attr.get("label") or "" for node in graph.nodes()}
        # Once anything has been drawn, Graphviz's default label is \N, meaning the node's name.
        labels = {name: "" if label == r"\N" else label for name, label in labels.items()}
        return labels, [(str(e[0]), str(e[1]), e.attr.get("label") or "") for e in graph.edges()]
