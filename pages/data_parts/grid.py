"""The table on the Data page, to read or to edit. grid.js draws it, and sends what is done."""

from collections.abc import Collection, Sequence
from typing import Any

from id3core.data.read.reader import Reading
from pages.shared import browser_store, components, outbox, state

Action = outbox.Body


def show(
    names: Sequence[str],
    rows: Sequence[Sequence[str]],
    reading: Reading | None,
    ticked: Collection[int] | None,
    **more: Any,
) -> None:
    """`ticked` is None for no tick boxes. What is done goes to editor.py or grid_ticks.py."""
    about = {}
    if reading:
        about = {c.name: {"numeric": c.numeric, "role": reading.role(c)} for c in reading.columns}
    data = {
        "table": state.work().table,
        "into": state.work().table,
        "version": state.work().source.key,
        "restored": browser_store.restored(),
        "visit": browser_store.visit_id(),
        **outbox.stamp(),
        "columns": [{"name": name, **about.get(name, {})} for name in names],
        "rows": rows,
        "ticked": None if ticked is None else sorted(ticked),
        "editing": False,
        "message": "",
    }
    components.mount("grid", key="grid", data=data | more)
