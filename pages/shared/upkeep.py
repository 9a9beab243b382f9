"""Process-wide care of a server that many students share."""

import gc
import sys
import threading
import time
from functools import cache

from streamlit import net_util

COLLECT_EVERY = 20  # seconds


@cache
def start() -> None:
    # Streamlit asks an outside host for this address when a foreign page tries to connect.
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
    # A step needs the interpreter for moments; do not make it wait 5 ms for each of them.
    sys.setswitchinterval(0.001)
    threading.Thread(target=_collect, daemon=True).start()


def _collect() -> None:
    while True:
        time.sleep(COLLECT_EVERY)
        gc.collect()
