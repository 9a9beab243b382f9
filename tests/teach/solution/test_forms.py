from id3core.data.read.reader import read
from id3core.data.source import Source
from id3core.learn.fit import fit
from id3core.learn.settings import Settings
from id3core.teach.solution.document import solution
from id3core.teach.solution.extent import Extent
from id3core.teach.solution.forms import solution_file


def whole(source):
    return Extent(fit(read(source).dataset, Settings()))


def test_long_names_leave_no_attribute_out_of_the_handout():
    names = [
        f"What did you answer to question number {letter} of the survey?" for letter in "abcdefgh"
    ]
    names[0] = "<b>one_very_long_name_with_no_space_in_it"
    rows = [
        ",".join(["xy"[row >> (c % 3) & 1] for c in range(8)] + ["NY"[row % 2]]) for row in range(8)
    ]
    extent = whole(Source("survey.csv", "\n".join([",".join([*names, "Class"]), *rows]).encode()))
    shown = [each.rows for each in solution(extent).sections[1].passages if each.rows]
    assert [name for table in shown for name in table.header[1:-1]] == names
    assert len(shown) == 2 and {table.header[-1] for table in shown} == {"Class"}
    assert b"&lt;b&gt;one_very_<wbr>long_name_with_<wbr>" in solution_file(extent, "html")
