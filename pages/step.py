"""Step through ID3, node by node."""

from pages.shared import frame, reader_notes, toolbar
from pages.step_parts import challenge, stage


def main() -> None:
    with toolbar.toolbar(stepping=True):
        toolbar.predict_switch()
        challenge.own_splits()
    reader_notes.guesses()
    stage.stage()


frame.page(main)
