"""docs/start/tutorial.md, as written."""

import re

import pytest
from harness import ROOT, succeeds

from tools.figures import tutorial

TEXT = (ROOT / "docs/start/tutorial.md").read_text()
LISTINGS = re.findall(r"\]\(\.\./\.\./(examples/\S+)\):\n\n```asm\n(.*?)```", TEXT, re.DOTALL)


def test_every_block_is_tested():
    assert TEXT.count("```") == 2 * (len(LISTINGS) + TEXT.count("```console"))
    assert len(tutorial.COMMAND.findall(TEXT)) == TEXT.count("\n$ ")


@pytest.mark.parametrize(("file", "listing"), LISTINGS, ids=[file for file, _ in LISTINGS])
def test_listing(file, listing):
    assert (ROOT / file).read_text().endswith(listing)
    if file.endswith(".s"):
        assert succeeds("check", ROOT / file) == ""


def test_commands():
    for found, result in tutorial.replay(TEXT):
        command, shown = found.groups()
        output = result.stdout + result.stderr
        lines = shown.splitlines(keepends=True)
        pattern = "".join("(?:.*\n)*" if line == "...\n" else re.escape(line) for line in lines)
        assert re.fullmatch(pattern, output), f"$ {command}\n{output}"
        assert result.returncode == (2 if ": error: " in shown else 0), command
