"""What holds for every file that a student may download and open."""

import pytest

from id3core.cli import main

# Says, at the first use of storage, whether a frame had begun.
WATCH = """{
  let framed = false;
  requestAnimationFrame(() => (framed = true));
  for (const name of ["localStorage", "sessionStorage"]) {
    const { get } = Object.getOwnPropertyDescriptor(window, name);
    Object.defineProperty(window, name, {
      get() {
        window.firstUse ??= framed ? "after the first frame" : "too early";
        return get.call(window);
      },
    });
  }
}"""


@pytest.mark.parametrize(
    "command, out",
    [
        ("homework --count 1", "set"),
        ("walkthrough play_tennis", "steps.html"),
        ("course", "course.html"),
    ],
)
def test_storage_is_not_used_while_chromium_may_still_throw_it_away(
    browser, tmp_path, command, out
):
    assert main([*command.split(), "--out", str(tmp_path / out)]) == 0
    [file] = [*tmp_path.glob("*.html"), *tmp_path.glob("set/post/*.html")]
    with browser.new_context() as context:
        context.add_init_script(WATCH)
        page = context.new_page()
        page.goto(file.as_uri())
        first_use = page.wait_for_function("window.firstUse").json_value()
    assert first_use == "after the first frame"
