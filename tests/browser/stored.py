"""Wait until the browser has stored some work, as it has long before a person could refresh."""

from playwright.sync_api import expect

# Playwright cannot wait on IndexedDB, so this watches it and marks the page.
_WATCH = """async (words) => {
  delete document.body.dataset.stored;
  // Opening it before the app has would make an empty one.
  while (!(await indexedDB.databases()).length) await new Promise(requestAnimationFrame);
  const opening = indexedDB.open("id3lab");
  const look = () => {
    const asked = opening.result.transaction("work").objectStore("work").getAll();
    asked.onsuccess = () => {
      const found = asked.result.some(({ key, value }) => `${key[1]}:${value}`.includes(words));
      if (found) document.body.dataset.stored = "yes";
      else setTimeout(look, 50);
    };
  };
  opening.onsuccess = look;
}"""


def wait_until_stored(page, words):
    page.evaluate(_WATCH, words)
    expect(page.locator("body"), f"{words} was never stored").to_have_attribute(
        "data-stored", "yes"
    )


def refresh_once_stored(page, words):
    wait_until_stored(page, words)
    page.reload()
