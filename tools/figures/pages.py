"""Puts figures into the manual's pages.

A page marks each place as `<!-- figure NAME -->...<!-- end -->`, either inside a line or with the
two marks on lines of their own. Markdown does not format a line that starts with a mark.
"""

import re

from targets.fpga.yosys import ROOT

Files = dict[str, str]  # their text, by their path from the project's root

PLACE = re.compile(r"(<!-- figure (\w+) -->)(\n?).*?(<!-- end -->)", re.DOTALL)


def fill(text: str, figures: dict[str, str]) -> str:
    if unmatched := {place[2] for place in PLACE.finditer(text)} ^ figures.keys():
        raise ValueError(f"these lack a place or a figure: {', '.join(sorted(unmatched))}")
    return PLACE.sub(lambda at: f"{at[1]}{at[3]}{figures[at[2]]}{at[3]}{at[4]}", text)


def page(path: str, **figures: str) -> Files:
    return {path: fill((ROOT / path).read_text("utf-8"), figures)}
