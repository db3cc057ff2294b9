"""docs/start/tutorial.md, as written."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import HANG_SECONDS, JALI, ROOT, succeeds

TEXT = (ROOT / "docs/start/tutorial.md").read_text()
LISTINGS = re.findall(r"\]\(\.\./(examples/\S+)\):\n\n```asm\n(.*?)```", TEXT, re.DOTALL)
SESSION = "".join(re.findall(r"```console\n(.*?)```", TEXT, re.DOTALL))
COMMANDS = re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", SESSION, re.MULTILINE)


def test_every_block_is_tested():
    assert TEXT.count("```") == 2 * (len(LISTINGS) + TEXT.count("```console"))
    assert len(COMMANDS) == TEXT.count("\n$ ")


@pytest.mark.parametrize(("file", "listing"), LISTINGS, ids=[file for file, _ in LISTINGS])
def test_listing(file, listing):
    assert (ROOT / file).read_text().endswith(listing)
    if file.endswith(".s"):
        assert succeeds("check", ROOT / file) == ""


def test_commands(monkeypatch):
    shutil.copytree(ROOT / "examples", "examples")
    Path("bin").mkdir()
    shutil.copy(JALI, "bin/jali")  # as if installed, with no firmware folder near
    monkeypatch.setenv("PATH", f"{Path('bin').resolve()}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.chdir("examples")
    for command, shown in COMMANDS:
        if command.startswith("cd "):
            monkeypatch.chdir(command.removeprefix("cd "))
            continue
        result = subprocess.run(
            ["sh", "-c", command], capture_output=True, text=True, timeout=HANG_SECONDS
        )
        output = result.stdout + result.stderr
        lines = shown.splitlines(keepends=True)
        pattern = "".join("(?:.*\n)*" if line == "...\n" else re.escape(line) for line in lines)
        assert re.fullmatch(pattern, output), f"$ {command}\n{output}"
        assert result.returncode == (2 if ": error: " in shown else 0), command
