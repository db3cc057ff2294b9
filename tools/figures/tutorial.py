"""Runs the tutorial's commands, and brings the cycle counts in their output up to date."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from targets.fpga.yosys import ROOT
from tools.figures.built import JALI
from tools.figures.pages import Files

PAGE = "docs/start/tutorial.md"
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ |```).*\n)*)", re.MULTILINE)
# A run's count, or a profile's count with its share.
COUNT = re.compile(r"(?<=^cycles: )\d+| *\d+ +[\d.]+%")


def replay(text: str) -> Iterator[tuple[re.Match[str], subprocess.CompletedProcess[str]]]:
    """Each COMMAND of the page, and its result in a copy of examples/."""
    with tempfile.TemporaryDirectory() as top:
        folder = shutil.copytree(ROOT / "examples", Path(top, "examples"))
        shutil.copy(JALI, Path(top, "jali"))  # as if installed, with no firmware folder near
        path = {"PATH": f"{top}{os.pathsep}{os.environ['PATH']}"}
        for command in COMMAND.finditer(text):
            result = subprocess.run(
                ["sh", "-c", command[1]],
                cwd=folder,
                env=os.environ | path,
                capture_output=True,
                text=True,
                timeout=600,
            )
            if command[1].startswith("cd "):
                folder /= command[1].removeprefix("cd ")
            yield command, result


def recount(shown: str, output: str) -> str:
    """Gives each line that is shown the counts of the output's line with the same words."""
    now = {COUNT.sub("", line): line for line in reversed(output.splitlines(keepends=True))}
    lines = shown.splitlines(keepends=True)
    return "".join(now.get(COUNT.sub("", line), line) for line in lines)


def render() -> Files:
    text = (ROOT / PAGE).read_text("utf-8")
    for command, result in reversed(list(replay(text))):
        start, end = command.span(2)
        text = text[:start] + recount(command[2], result.stdout) + text[end:]
    return {PAGE: text}
