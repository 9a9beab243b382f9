import runpy
import sys
from xml.etree import ElementTree

from id3core.render import run_graphviz


def test_graphviz_gets_one_font_on_macos_and_the_viewer_still_gets_a_choice(monkeypatch):
    with monkeypatch.context() as macos:
        macos.setattr(sys, "platform", "darwin")
        font = runpy.run_path(run_graphviz.__file__)["FONT"]
    assert font == "Arial"
    svg = run_graphviz.draw(f'digraph {{ a [fontname={font} label=<font-family="Arial">] }}')
    text = ElementTree.fromstring(svg).find(".//{*}text")
    assert text.get("font-family").split(",")[::3] == ["Arial", "sans-serif"]
    assert text.text == 'font-family="Arial"'
