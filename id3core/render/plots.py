"""Small SVG plots. They cost a fraction of a millisecond, follow the theme and print well."""

import math
from collections.abc import Iterable, Sequence
from html import escape
from textwrap import wrap

import numpy as np
from numpy.typing import ArrayLike

from id3core.data.dataset import Array
from id3core.render.text import one_line

_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 14, 10, 36
_LABEL_HEIGHT = 15
_DIGIT_WIDTH = 6.2
# Where to try a label that does not fit its rectangle: in rings around it, the nearest first.
_STEPS_AWAY = [
    distance * np.array([math.cos(angle), math.sin(angle)])
    for distance in range(28, 200, 14)
    for angle in np.radians(range(30, 390, 30))
]
_FILE_CSS = (
    "text{font:12px sans-serif;text-anchor:middle}.y{text-anchor:end}.key{text-anchor:start}"
    ".grid{stroke:#e4e4e4}.axis{fill:none;stroke:#888}"
)
_SHAPES = (  # marks differ in shape as well as in colour
    "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
    "m-3-3h6v6h-6z",
    "m0-4.5l4.2 7.5h-8.4z",
    "m0-4.5l4.5 4.5l-4.5 4.5l-4.5-4.5z",
    "m0 4.5l4.2-7.5h-8.4z",
)


def ticks(low: float, high: float, about: int = 5) -> list[float]:
    """Round numbers between two limits.

    >>> ticks(0, 1)
    [0.0, 0.2, 0.4, 0.6, 0.8, 1.0]
    """
    rough = (high - low) / about
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * size for size in (1, 2, 5, 10) if power * size >= rough * 0.8)
    multiples = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return [float(f"{multiple * step:.12g}") for multiple in multiples]


def span(values: ArrayLike, margin: float = 0.05) -> tuple[float, float]:
    """Limits that hold the values with a little room, even if they are all the same."""
    known = np.asarray(values, float)
    known = known[np.isfinite(known)]
    low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 1.0)
    room = max((high - low) * margin, abs(high) * 1e-9) if high > low else max(abs(high) / 10, 0.5)
    return low - room, high + room


def _tick_text(number: float) -> str:
    """Very large and very small numbers have an exponent, unless it would hide their digits."""
    return (
        f"{number:,.12g}"
        if abs(number) < 1e10 or float(f"{number:.3g}") != number
        else f"{number:.3g}"
    )


def _circle(radius: int) -> str:
    arc = f"a{radius} {radius} 0 1 0"
    return f"m-{radius} 0{arc} {2 * radius} 0{arc} -{2 * radius} 0"


class Plot:
    """Axes to draw on. Later marks cover earlier ones. `html()` gives the figure and its key."""

    def __init__(
        self,
        x_title: str,
        x_limits: tuple[float, float],
        y_title: str,
        y_limits: tuple[float, float],
        width: int = 420,
        height: int = 200,
    ) -> None:
        self.x_title, self.y_title = one_line(x_title), one_line(y_title)
        self.x_limits, self.y_limits = x_limits, y_limits
        self.width, self.height = width, height
        self.x_labels: dict[float, str] = {}  # by position, in place of round numbers
        self.y_labels = {y: _tick_text(y) for y in ticks(*y_limits, about=max(2, height // 50))}
        longest = max(map(len, self.y_labels.values()), default=0)
        self.left = max(_LEFT, round(22 + _DIGIT_WIDTH * longest))
        self.marks: list[str] = []
        self.key: list[tuple[str, str]] = []  # a sample of each kind of mark, and its name
        self.labelled: list[tuple[Array, Array]] = []  # each label's top left corner, and its size

    def _x(self, x: ArrayLike) -> Array:
        return np.interp(np.asarray(x, float), self.x_limits, (self.left, self.width - _RIGHT))

    def _y(self, y: ArrayLike) -> Array:
        return np.interp(np.asarray(y, float), self.y_limits, (self.height - _BOTTOM, _TOP))

    def _points(self, x: ArrayLike, y: ArrayLike) -> Iterable[str]:
        return map("{:.1f} {:.1f}".format, self._x(x).tolist(), self._y(y).tolist())

    def _add(self, paint: str, path: str, name: str, sample: str) -> None:
        self.marks.append(f'<path {paint} d="{path}"/>')
        if name:
            self.key.append((f'<path {paint} d="{sample}"/>', escape(one_line(name))))

    def line(
        self,
        x: ArrayLike,
        y: ArrayLike,
        colour: str,
        name: str = "",
        dashed: bool = False,
        width: float = 2,
    ) -> None:
        dashes = ' stroke-dasharray="5 4"' if dashed else ""
        paint = f'fill="none" stroke="{colour}" stroke-width="{width}"{dashes}'
        self._add(paint, "M" + "L".join(self._points(x, y)), name, "M-11 0H11")

    def dots(
        self,
        x: ArrayLike,
        y: ArrayLike,
        colour: str,
        name: str = "",
        shape: int = 0,
        edge: str = "",
    ) -> None:
        outline = _SHAPES[shape % len(_SHAPES)]
        path = "".join(f"M{point}{outline}" for point in self._points(x, y))
        ring = f' stroke="{edge}" stroke-width="0.4"' if edge else ""
        self._add(f'fill="{colour}"{ring}', path, name, f"M0 0{outline}")

    def ring(self, x: float, y: float, colour: str, name: str, radius: int) -> None:
        """Draws attention to one point."""
        [point] = self._points([x], [y])
        paint = f'fill="none" stroke="{colour}" stroke-width="2"'
        self._add(paint, f"M{point}{_circle(radius)}", name, f"M0 0{_circle(5)}")

    def box(
        self,
        x: Sequence[float],
        y: Sequence[float],
        fill: str,
        stroke: str = "none",
        node: int | None = None,
    ) -> None:
        """A rectangle, which may stand for a node of a tree."""
        corners = self._points([x[0], x[1], x[1], x[0]], [y[0], y[0], y[1], y[1]])
        paint = f'fill="{fill}" stroke="{stroke}" stroke-width="2"'
        if node is not None:
            paint += f' data-node="n{node}"'
        self._add(paint, f"M{'L'.join(corners)}z", "", "")

    def label(self, x: Sequence[float], y: Sequence[float], text: str) -> None:
        """Names a rectangle in its top left corner or, if it is too small, nearby with a line."""
        (left, right), (bottom, top) = self._x(x), self._y(y)
        size = np.array([7 * len(text) + 4, _LABEL_HEIGHT])
        corner = np.array([left, top])
        if right - left <= size[0] or bottom - top <= size[1] or not self._is_free(corner, size):
            middle = np.array([left + right, top + bottom]) / 2
            corners = (middle + step - size / 2 for step in _STEPS_AWAY)
            corner = next((each for each in corners if self._is_free(each, size)), corner)
            ends = np.array([middle, middle.clip(corner, corner + size)]).round(1).ravel()
            line = "M{0} {1}m-1.5 0h3M{0} {1}L{2} {3}".format(*ends)
            self.marks.append(f'<path stroke="currentColor" pointer-events="none" d="{line}"/>')
        self.labelled.append((corner, size))
        place = f'x="{corner[0] + 3:.1f}" y="{corner[1] + 13:.1f}"'
        looks = 'style="text-anchor:start;font-weight:700;pointer-events:none"'
        self.marks.append(f"<text {place} {looks}>{escape(one_line(text))}</text>")

    def _is_free(self, corner: Array, size: Array) -> bool:
        """Whether a label here is inside the axes, and clear of the others."""
        lowest, highest = (self.left, _TOP), (self.width - _RIGHT, self.height - _BOTTOM)
        if (corner < lowest).any() or (corner + size > highest).any():
            return False
        return not any(
            (corner < other + its_size).all() and (other < corner + size).all()
            for other, its_size in self.labelled
        )

    def html(self, description: str) -> str:
        """`description` is what a screen reader says in place of the picture."""
        key = "".join(
            f'<span><svg viewBox="-11 -6 22 12" aria-hidden="true">{sample}</svg>{name}</span>'
            for sample, name in self.key
        )
        return (
            f'<figure class="plot"><svg viewBox="0 0 {self.width} {self.height}" role="img" '
            f'aria-label="{escape(description)}">{self._drawn()}</svg>'
            f"<figcaption>{key}</figcaption></figure>"
        )

    def svg_file(self, description: str, notes: Iterable[str] = ()) -> str:
        """The plot as a file of its own, with the key and the notes below it."""
        texts = (line for note in notes for line in wrap(one_line(note), int(self.width / 7.5)))
        lines = [*self.key, *(("", escape(line)) for line in texts)]
        key = "".join(
            f'<g transform="translate({_LEFT} {self.height + 12 + 16 * index})">{sample}'
            f'<text class="key" x="{14 if sample else -_LEFT + 8}" y="4">{name}</text></g>'
            for index, (sample, name) in enumerate(lines)
        )
        height = self.height + 8 + 16 * len(lines)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {self.width} {height}" '
            f'width="{2 * self.width}"><title>{escape(description)}</title><style>{_FILE_CSS}'
            f'</style><rect width="100%" height="100%" fill="#fff"/>{self._drawn()}{key}</svg>'
        )

    def _round_x_labels(self) -> dict[float, str]:
        """Fewer, where they are long."""
        longest = max(len(_tick_text(x)) for x in ticks(*self.x_limits))
        room = max(80, round(2 * _DIGIT_WIDTH * longest))
        return {x: _tick_text(x) for x in ticks(*self.x_limits, about=max(2, self.width // room))}

    def _drawn(self) -> str:
        left, bottom, right = self.left, self.height - _BOTTOM, self.width - _RIGHT
        axes = []
        for tick, text in (self.x_labels or self._round_x_labels()).items():
            axes.append(f'<text x="{self._x(tick):.1f}" y="{bottom + 15}">{escape(text)}</text>')
        for tick, text in self.y_labels.items():
            y = self._y(tick)
            axes.append(f'<path class="grid" d="M{left} {y:.1f}H{right}"/>')
            axes.append(f'<text class="y" x="{left - 5}" y="{y + 4:.1f}">{text}</text>')
        axes += [
            f'<path class="axis" d="M{left} {_TOP}V{bottom}H{right}"/>',
            f'<text x="{(left + right) / 2}" y="{self.height - 4}">{escape(self.x_title)}</text>',
            f'<text transform="translate(12 {(_TOP + bottom) / 2})rotate(-90)">'
            f"{escape(self.y_title)}</text>",
        ]
        return "".join(axes + self.marks)
