"""Step through ID3, node by node."""

from pages.shared import frame, stage, toolbar


def main() -> None:
    with toolbar.toolbar(stepping=True):
        toolbar.predict_switch()
    stage.stage()


frame.page(main)
