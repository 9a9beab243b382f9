import ast
from collections import Counter
from graphlib import TopologicalSorter

import pytest

from id3core.learn.split import KINDS
from id3core.paths import SITE

LAYERS = ["data", "learn", "explain", "render", "teach"]
GROUND = {"arithmetic", "errors", "formula", "paths", "progress", "words"}  # for any layer
MODULES = {
    ".".join(file.relative_to(SITE).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        file.read_text(encoding="utf-8")
    )
    for folder in ("id3core", "pages")
    for file in (SITE / folder).rglob("*.py")
}


def imports(module):
    """Everything that it imports, even inside a function or for types alone."""
    for node in ast.walk(MODULES[module]):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in MODULES else node.module for name in names)


def within(prefix):
    return [module for module in MODULES if f"{module}.".startswith(f"{prefix}.")]


@pytest.mark.parametrize("layer", [*sorted(GROUND), *LAYERS])
def test_imports_run_one_way(layer):
    allowed = GROUND | set(LAYERS[: LAYERS.index(layer) + 1] if layer in LAYERS else [])
    for module in within(f"id3core.{layer}"):
        used = {name.split(".")[1] for name in imports(module) if name.startswith("id3core.")}
        assert used <= allowed, module


def test_no_import_goes_round_in_a_circle():
    graph = {module: set(imports(module)) & MODULES.keys() for module in MODULES}
    assert len(list(TopologicalSorter(graph).static_order())) == len(MODULES)


def test_only_the_launcher_imports_streamlit_or_the_pages():
    outside = ("streamlit", "pages")
    importers = [
        m for m in within("id3core") if any(n.split(".")[0] in outside for n in imports(m))
    ]
    assert importers == ["id3core.cli.serve"]


def test_no_page_imports_the_command_line():
    assert not [m for m in within("pages") if any(n.startswith("id3core.cli") for n in imports(m))]


def test_nothing_asks_which_kind_a_split_is():
    kinds = {kind.__name__ for kind in KINDS}
    for module, tree in MODULES.items():
        for node in ast.walk(tree):
            match node:
                case (
                    ast.Call(ast.Name("isinstance" | "issubclass"), [_, asked])
                    | ast.Compare(comparators=[asked])
                    | ast.MatchClass(asked)
                ):
                    assert kinds.isdisjoint(ast.unparse(asked).split(" | ")), module


def test_no_two_public_classes_share_a_name():
    names = Counter(
        node.name
        for tree in MODULES.values()
        for node in tree.body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    assert not [name for name, count in names.items() if count > 1]


def test_no_text_or_list_is_multiplied_by_a_condition():
    for module, tree in MODULES.items():
        for node in ast.walk(tree):
            match node:
                case ast.BinOp(ast.List() | ast.JoinedStr() | ast.Constant(str()), ast.Mult(), by):
                    assert not isinstance(by, ast.Compare | ast.BoolOp | ast.UnaryOp), module
                    assert not ast.unparse(by).startswith(("bool(", "any(", "all(")), module
