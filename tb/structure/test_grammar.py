"""The TextMate grammar, applied as an editor does: the leftmost match wins, and then the first."""

import json
import re
import tomllib

import pytest
from test_layering import ROOT

FOLDER = ROOT / "tools/editor"
(ENTRY,) = json.loads((FOLDER / "package.json").read_text("utf-8"))["contributes"]["grammars"]
RULES = json.loads((FOLDER / ENTRY["path"]).read_text("utf-8"))["patterns"]


def tokens(line):
    """Each as its text and the last word of its scope."""
    found, at = [], 0
    while matches := [
        (m, rule) for rule in RULES if (m := re.compile(rule["match"]).search(line, at))
    ]:
        match, rule = min(matches, key=lambda each: each[0].start())
        for group, capture in rule["captures"].items():
            if text := match[int(group)]:
                found.append(f"{text} {capture['name'].split('.')[-2]}")
        at = match.end()
    return ", ".join(found)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "again: MUL.swap x, r15, bound=0x1_F",
            "again label, MUL arith, .swap modifier, r15 register, bound parameter, 0x1_F numeric",
        ),
        ("    halt ok ; add r1", "halt control, ok language, ; add r1 semicolon"),
        ('.include "a;b"', '.include directive, "a;b" double'),
        (
            ".macro hash to, n=sizeof(to)",
            ".macro directive, hash function, n parameter, sizeof builtin",
        ),
        ("add_all sk.pack, r16, s1", ""),
    ],
)
def test_line(line, expected):
    assert tokens(line) == expected


def test_every_instruction_has_its_engines_colour():
    isa = tomllib.loads((ROOT / "isa/isa.toml").read_text("utf-8"))
    for name, entry in isa["instructions"].items():
        assert tokens(f"\t{name} x") == f"{name} {entry['engine']}"
