"""Every form that a worked solution can be saved in, for the page and the command line alike."""

from id3core.data.write import zipped
from id3core.progress import Progress, quiet
from id3core.render.documents.html_file import to_html
from id3core.render.documents.latex import to_latex
from id3core.teach.solution.document import solution
from id3core.teach.solution.extent import Extent
from id3core.teach.solution.slides import deck, slide_pictures, slides_page

SUFFIXES = {"html": "html", "latex": "tex", "print": "html", "deck": "pdf", "slides": "zip"}


def solution_file(extent: Extent, form: str, progress: Progress = quiet) -> bytes:
    if form == "slides":
        return zipped(slide_pictures(extent, progress))
    if form == "print":
        return slides_page(extent, progress)
    if form == "deck":
        return deck(extent, progress)
    document = solution(extent)
    return to_html([document]) if form == "html" else to_latex(document)
