"""Joins scripts, and style sheets, so that a page needs no build and a file makes no request.

A module (.mjs) imports what it takes and exports what it gives. The plain scripts (.js) share one
scope, in which they also see the modules' exports.
"""

import re
from collections.abc import Iterable
from graphlib import TopologicalSorter
from pathlib import Path

_IMPORT = re.compile(r'^import \{[\w\s,]*\} from "(\.[^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)


def scripts_in(*folders: Path) -> list[Path]:
    files = [file for folder in folders for file in folder.rglob("*js")]
    return sorted(files, key=lambda file: file.name)


def styles_in(*folders: Path) -> str:
    files = [file for folder in folders for file in folder.rglob("*.css")]
    return "\n".join(map(_text, sorted(files, key=lambda file: file.name)))


def joined(files: Iterable[Path]) -> str:
    """The modules, each after all that it imports, then the plain scripts in the order given."""
    files = [file.resolve() for file in files]
    modules = _in_import_order([file for file in files if file.suffix == ".mjs"])
    plain = [file for file in files if file.suffix == ".js"]
    return "\n".join([*map(_in_own_scope, modules), *map(_text, plain)])


def _text(file: Path) -> str:
    return file.read_text(encoding="utf-8")


def _in_import_order(modules: list[Path]) -> list[Path]:
    imports: dict[Path, list[Path]] = {}
    waiting = list(modules)
    while waiting:
        module = waiting.pop(0)
        if module not in imports:
            paths = _IMPORT.findall(_text(module))
            imports[module] = [(module.parent / path).resolve() for path in paths]
            waiting += imports[module]
    return list(TopologicalSorter(imports).static_order())


def _in_own_scope(module: Path) -> str:
    """Its exports become constants of the outer scope, which is where its importers find them."""
    body = _IMPORT.sub("", _text(module))
    names = ", ".join(name for _, name in _EXPORT.findall(body))
    body = _EXPORT.sub(r"\1", body)
    return f'const {{ {names} }} = (() => {{\n"use strict";\n{body}\nreturn {{ {names} }};\n}})();'
