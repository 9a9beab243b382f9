"""Step through ID3, node by node."""

from pages.shared import challenge, frame, stage, toolbar


def main() -> None:
    with toolbar.toolbar(stepping=True):
        challenge.own_splits()
        toolbar.predict_switch()
    stage.stage()


frame.page(main)
