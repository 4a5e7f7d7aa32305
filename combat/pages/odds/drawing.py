"""A chart of chances, as SVG and as the rows of a table.

Across, everything is placed in percent, so a chart fits any width and its text keeps its size.
A page has hundreds of points, which is why they aren't drawn by a template.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from typing import NamedTuple

from django.utils.safestring import SafeString

from combat.pages.odds.wording import percent
from combat.rules.odds.figures import Basis

HEIGHT = 230
# The top of a bar chart's scale, in percent. Each divides into four whole steps.
_TOPS = (4, 8, 12, 16, 20, 28, 40, 60, 80, 100)


class Series(NamedTuple):
    name: str
    style: str
    chances: Sequence[Fraction]
    remark: str = ""


@dataclass(frozen=True)
class Chart:
    id: str
    title: str
    note: str
    axis: str
    ticks: Sequence[str]
    # With none, the small print says why.
    series: Sequence[Series]
    small_print: str = ""
    rests_on: Sequence[Basis] = ()
    has_bars: bool = False
    # The tick that is pointed out, and what it is called.
    cursor: tuple[int, str] | None = None

    def shapes(self) -> SafeString:
        draw = self._bars if self.has_bars else self._line
        top = self._top()
        drawn = (
            f'<g class="series {series.style}">{"".join(draw(place, series, top))}</g>'
            for place, series in enumerate(self.series)
        )
        return SafeString("".join((*self._scales(top), *drawn, *self._pointed_out())))

    def rows(self) -> SafeString:
        columns = ([escape(percent(chance, 1)) for chance in s.chances] for s in self.series)
        return SafeString(
            "".join(
                f'<tr><th scope="row">{escape(tick)}</th><td>{"</td><td>".join(cells)}</td></tr>'
                for tick, *cells in zip(self.ticks, *columns, strict=True)
            )
        )

    def _top(self) -> int:
        if not self.has_bars:
            return 100
        highest = max(float(chance) for series in self.series for chance in series.chances)
        return next(top for top in _TOPS if top >= 100 * highest)

    def _x(self, index: int) -> float:
        count = len(self.ticks)
        return round(100 * ((index + 0.5) / count if self.has_bars else index / (count - 1)), 2)

    def _scales(self, top: int) -> Iterator[str]:
        for quarter in range(5):
            y = HEIGHT * (1 - quarter / 4)
            yield f'<line class="{"grid" if quarter else "axis"}" x2="100%" y1="{y}" y2="{y}"/>'
            yield f'<text class="scale" x="-8" y="{y + 5}">{top * quarter // 4}%</text>'
        # About 24 characters of labels fit on the narrowest phone.
        fitting = 24 // (1 + max(map(len, self.ticks)))
        every = next(
            n for n in (1, 2, 5, 10, len(self.ticks)) if len(self.ticks) <= n * fitting + 1
        )
        for index in range(0, len(self.ticks), every):
            tick = escape(self.ticks[index])
            yield f'<text x="{self._x(index)}%" y="{HEIGHT + 20}">{tick}</text>'
        yield f'<text x="50%" y="{HEIGHT + 40}">{escape(self.axis)}</text>'

    def _line(self, place: int, series: Series, top: int) -> Iterator[str]:
        points = [(self._x(index), _y(chance, top)) for index, chance in enumerate(series.chances)]
        yield (
            f'<svg viewBox="0 0 100 {HEIGHT}" height="{HEIGHT}" preserveAspectRatio="none">'
            f'<polyline points="{" ".join(f"{x},{y}" for x, y in points)}"/></svg>'
        )
        yield from (f'<circle cx="{x}%" cy="{y}" r="3"/>' for x, y in points)

    def _bars(self, place: int, series: Series, top: int) -> Iterator[str]:
        group = min(12, 72 / len(self.ticks))
        width = group / len(self.series)
        for index, chance in enumerate(series.chances):
            if chance:
                x, y = self._x(index) - group / 2 + place * width, _y(chance, top)
                size = f'width="{0.9 * width:.2f}%" height="{HEIGHT - y:.1f}"'
                yield f'<rect x="{x:.2f}%" y="{y}" {size}/>'

    def _pointed_out(self) -> Iterator[str]:
        if self.cursor is None:
            return
        index, name = self.cursor
        x = self._x(index)
        anchor = "from" if x < 15 else "up-to" if x > 85 else ""
        yield f'<line class="cursor" x1="{x}%" x2="{x}%" y2="{HEIGHT}"/>'
        yield f'<text class="label {anchor}" x="{x}%" y="-9">{escape(name)}</text>'
        for series in self.series:
            dot = f'<circle cx="{x}%" cy="{_y(series.chances[index], 100)}" r="5.5"/>'
            yield f'<g class="series {series.style}">{dot}</g>'


def _y(chance: Fraction, top: int) -> float:
    return round(HEIGHT * (1 - 100 * float(chance) / top), 1)
