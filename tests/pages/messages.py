"""Speak for a page's scripts, as outbox.mjs would."""

from itertools import count

from pages.shared.outbox import CARRIER

_numbers = count(1)


def message(tab, to, body, lasting=True):
    """Written now, under the view that the tab shows. It can be posted later, to any tab."""
    view = tab.data(CARRIER)["view"]
    stream, serial = f"test {to}", next(_numbers)
    return {
        "to": to,
        "stream": stream,
        "serial": serial,
        "body": body,
        "view": view,
        "lasting": lasting,
    }


def post(tab, *messages):
    batch = {"visit": tab.data(CARRIER)["visit"], "number": next(_numbers), "messages": messages}
    return tab.send(CARRIER, batch=batch)


def send(tab, to, *bodies):
    """Delivers them in one batch, and runs the page."""
    return post(tab, *(message(tab, to, body) for body in bodies))
