"""Draws groups of horizontal bars as SVG."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from xml.sax.saxutils import escape

COLOURS = ["#1f6feb", "#8c959f", "#d1720b"]
WIDTH, LABEL_WIDTH, BAR_WIDTH = 720, 230, 400
BAR_HEIGHT, GAP, HEADING_HEIGHT = 11, 9, 56


@dataclass(frozen=True)
class Bar:
    length: float
    label: str


def bar_chart(title: str, series: Sequence[str], groups: dict[str, Sequence[Bar]]) -> str:
    """Each group has a bar for each of the series, and is scaled to its longest."""
    parts = [_text(12, 20, title, 'font-size="13" font-weight="bold"')]
    for index, (name, colour) in enumerate(zip(series, COLOURS)):
        x = LABEL_WIDTH + index * BAR_WIDTH // len(series)
        parts += [_bar(x, 32, BAR_HEIGHT, colour), _text(x + 16, 41, name)]
    y = HEADING_HEIGHT
    for name, bars in groups.items():
        middle = y + len(bars) * BAR_HEIGHT // 2 + 4
        parts.append(_text(LABEL_WIDTH - 8, middle, name, 'font-size="12" text-anchor="end"'))
        longest = max(bar.length for bar in bars)
        for bar, colour in zip(bars, COLOURS):
            width = max(round(BAR_WIDTH * bar.length / longest), 1)
            parts.append(_bar(LABEL_WIDTH, y, width, colour))
            parts.append(_text(LABEL_WIDTH + width + 5, y + BAR_HEIGHT - 2, bar.label))
            y += BAR_HEIGHT
        y += GAP
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {y}" width="{WIDTH}" '
            'font-family="sans-serif" font-size="10" fill="#1f2328">',
            f'<rect width="{WIDTH}" height="{y}" fill="white"/>',
            *parts,
            "</svg>\n",
        ]
    )


def _bar(x: int, y: int, width: int, colour: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{BAR_HEIGHT - 1}" fill="{colour}"/>'


def _text(x: int, y: int, text: str, style: str = "") -> str:
    return f'<text x="{x}" y="{y}"{style and " " + style}>{escape(text)}</text>'
