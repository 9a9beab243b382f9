"""Small SVG plots. They cost a fraction of a millisecond, follow the theme and print well."""

import math
from collections.abc import Iterable, Sequence
from html import escape

import numpy as np
from numpy.typing import ArrayLike

from id3core.data.dataset import Array

_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 14, 10, 36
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
        self.x_title, self.y_title = x_title, y_title
        self.x_limits, self.y_limits = x_limits, y_limits
        self.width, self.height = width, height
        self.marks: list[str] = []
        self.key: list[str] = []

    def _x(self, x: ArrayLike) -> Array:
        return np.interp(np.asarray(x, float), self.x_limits, (_LEFT, self.width - _RIGHT))

    def _y(self, y: ArrayLike) -> Array:
        return np.interp(np.asarray(y, float), self.y_limits, (self.height - _BOTTOM, _TOP))

    def _points(self, x: ArrayLike, y: ArrayLike) -> Iterable[str]:
        return map("{:.1f} {:.1f}".format, self._x(x).tolist(), self._y(y).tolist())

    def _add(self, paint: str, path: str, name: str, sample: str) -> None:
        self.marks.append(f'<path {paint} d="{path}"/>')
        if name:
            mark = (
                f'<svg viewBox="-11 -6 22 12" aria-hidden="true"><path {paint} d="{sample}"/></svg>'
            )
            self.key.append(f"<span>{mark}{escape(name)}</span>")

    def line(
        self, x: ArrayLike, y: ArrayLike, colour: str, name: str = "", dashed: bool = False
    ) -> None:
        paint = (
            f'fill="none" stroke="{colour}" stroke-width="2"' + ' stroke-dasharray="5 4"' * dashed
        )
        self._add(paint, "M" + "L".join(self._points(x, y)), name, "M-11 0H11")

    def dots(self, x: ArrayLike, y: ArrayLike, colour: str, name: str = "", shape: int = 0) -> None:
        outline = _SHAPES[shape % len(_SHAPES)]
        path = "".join(f"M{point}{outline}" for point in self._points(x, y))
        self._add(f'fill="{colour}"', path, name, f"M0 0{outline}")

    def box(self, x: Sequence[float], y: Sequence[float], fill: str, stroke: str = "none") -> None:
        corners = self._points([x[0], x[1], x[1], x[0]], [y[0], y[0], y[1], y[1]])
        self._add(
            f'fill="{fill}" stroke="{stroke}" stroke-width="2"', f"M{'L'.join(corners)}z", "", ""
        )

    def html(self, description: str) -> str:
        """`description` is what a screen reader says in place of the picture."""
        bottom, right = self.height - _BOTTOM, self.width - _RIGHT
        axes = []
        for tick in ticks(*self.x_limits, about=self.width // 80):
            axes.append(f'<text x="{self._x(tick):.1f}" y="{bottom + 15}">{tick:,.8g}</text>')
        for tick in ticks(*self.y_limits, about=max(2, self.height // 50)):
            y = self._y(tick)
            axes.append(f'<path class="grid" d="M{_LEFT} {y:.1f}H{right}"/>')
            axes.append(f'<text class="y" x="{_LEFT - 5}" y="{y + 4:.1f}">{tick:,.8g}</text>')
        axes += [
            f'<path class="axis" d="M{_LEFT} {_TOP}V{bottom}H{right}"/>',
            f'<text x="{(_LEFT + right) / 2}" y="{self.height - 4}">{escape(self.x_title)}</text>',
            f'<text transform="translate(12 {(_TOP + bottom) / 2})rotate(-90)">'
            f"{escape(self.y_title)}</text>",
        ]
        return (
            f'<figure class="plot"><svg viewBox="0 0 {self.width} {self.height}" role="img" '
            f'aria-label="{escape(description)}">{"".join(axes + self.marks)}</svg>'
            f"<figcaption>{''.join(self.key)}</figcaption></figure>"
        )
