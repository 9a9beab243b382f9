"""Ticks that are made in the table while the editor is closed."""

from pages.data_parts import grid, special_rows


def receive(action: grid.Action) -> None:
    special_rows.tick({action["row"]: action["on"]})
