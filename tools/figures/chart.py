"""Panels of horizontal bars, side by side, as SVG."""

from html import escape
from typing import NamedTuple

STRONG, LIGHT, GREY, INK = "#1f6fb2", "#9cc4e4", "#b4b8bd", "#24292f"
PANEL_WIDTH, HEIGHT = 460, 400
LABELS_WIDTH, LONGEST_BAR = 130, 265
BARS_TOP, BARS_HEIGHT = 76, 312


class Bar(NamedTuple):
    value: int
    colour: str


class Panel(NamedTuple):
    title: str
    legend: dict[str, str]  # by colour
    groups: dict[str, list[Bar]]  # by label


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y + 4:.0f}"{style}>{escape(words)}</text>'


def box(x: float, y: float, width: float, height: float, colour: str) -> str:
    size = f'width="{width:.1f}" height="{height:.1f}"'
    return f'<rect x="{x:.0f}" y="{y:.1f}" {size} fill="{colour}"/>'


def draw_panel(panel: Panel, left: int) -> list[str]:
    shapes = [text(left + 16, 24, panel.title, ' font-size="14" font-weight="bold"')]
    x = left + 16
    for colour, meaning in panel.legend.items():
        shapes += [box(x, 44, 12, 12, colour), text(x + 17, 50, meaning)]
        x += 36 + 7 * len(meaning)
    scale = LONGEST_BAR / max(bar.value for bars in panel.groups.values() for bar in bars)
    pitch = BARS_HEIGHT / len(panel.groups)
    x = left + LABELS_WIDTH
    for index, (label, bars) in enumerate(panel.groups.items()):
        middle = BARS_TOP + (index + 0.5) * pitch
        thickness = min(26, 0.8 * pitch / len(bars))
        shapes.append(text(x - 8, middle, label, ' text-anchor="end"'))
        for place, bar in enumerate(bars):
            top, length = middle + (place - len(bars) / 2) * thickness, bar.value * scale
            shapes.append(box(x, top, length, thickness - 1, bar.colour))
            shapes.append(text(x + length + 5, top + thickness / 2 - 0.5, f"{bar.value:,}"))
    return shapes


def draw(panels: list[Panel]) -> str:
    width = PANEL_WIDTH * len(panels)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{HEIGHT}"'
        f' viewBox="0 0 {width} {HEIGHT}" font-family="sans-serif" font-size="12" fill="{INK}">',
        box(0, 0, width, HEIGHT, "white"),
    ]
    for index, panel in enumerate(panels):
        lines += draw_panel(panel, index * PANEL_WIDTH)
    return "\n".join([*lines, "</svg>\n"])
