"""What browser_store.mjs does for a session, in plain dictionaries."""

from pages.shared.outbox import CARRIER, STORE
from tests.pages.app import opened
from tests.pages.messages import message, post


class Browser:
    def __init__(self, entries=()):
        """`entries` are those of an IndexedDB store."""
        self.facts, self.contents, self.last = {}, {}, None
        for entry in entries:
            kind, key = entry["key"]
            if kind == "fact":
                self.facts[key] = entry["time"], entry["value"]
            elif kind == "contents":
                self.contents[key] = entry["value"]
            else:
                self.last = entry["value"]

    def visit(self, page, early=(), link=None, **query):
        tab = opened(page, **query)
        hello = {"last": self.last, "old": [], "stepped": False, "early": early, "link": link}
        return self.tell(tab, hello=hello)

    def tell(self, tab, **more):
        """Give a tab all that is stored, and store all that it then has."""
        rows = [[key, *fact] for key, fact in self.facts.items()]
        body = {"facts": rows, "contents": self.contents, "held": list(self.contents)}
        body |= {"failing": False, "late": False, "resend": True, **more}
        return self.keep(post(tab, message(tab, STORE, body, lasting=False)))

    def keep(self, tab):
        """Store what the tab's last run sent."""
        data = tab.data(CARRIER)
        marker = '["format",""]', data["now"], str(data["format"])
        for key, time, value in [*data["facts"], marker]:
            stored_time, stored = self.facts.get(key, (0, None))
            if (time, value or "") > (stored_time, stored or ""):
                self.facts[key] = time, value
        self.contents |= data["contents"]
        self.last = data["view"]
        return tab
