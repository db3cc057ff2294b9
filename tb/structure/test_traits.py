"""Each instruction of isa.toml must state its traits."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def generate(folder, instruction, old, new):
    """Runs a copy of the generator, after one change to an instruction's line."""
    shutil.copytree(ROOT / "isa", folder / "isa")
    shutil.copytree(ROOT / "rtl", folder / "rtl")
    shutil.copy(ROOT / "jali.core", folder)
    path = folder / "isa/isa.toml"
    text = path.read_text()
    (line,) = re.findall(rf"(?m)^{instruction} = {{ opcode.*$", text)
    assert old in line
    path.write_text(text.replace(line, line.replace(old, new)))
    command = [sys.executable, "-B", "-m", "isa.generator"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("data_steers = [], ", "", "copy: data_steers must list"),
        ("data_steers = []", 'data_steers = ["power"]', "copy: data_steers must list"),
        ('sets_flag = "no", ', "", "copy: sets_flag must be"),
        ('sets_flag = "no"', "sets_flag = false", "copy: sets_flag must be"),
        ('sets_flag = "no"', 'sets_flag = "with_bound"', "copy: it has no bound"),
    ],
)
def test_a_missing_or_wrong_trait_is_refused(tmp_path, old, new, words):
    result = generate(tmp_path, "copy", old, new)
    assert result.returncode != 0
    assert words in result.stderr
    assert not (tmp_path / "docs").exists()


def test_a_trait_reaches_the_checkers_table_and_the_manual(tmp_path):
    new = 'data_steers = ["time"], sets_flag = "yes"'
    assert generate(tmp_path, "copy", 'data_steers = [], sets_flag = "no"', new).returncode == 0
    table = (tmp_path / "isa/generated/instructions.inc").read_text()
    assert (
        table.split('{"copy"')[1].split('{"cmov"')[0].endswith("true, false, SetsFlag::Yes, 0},\n")
    )
    assert "| 68 | time | yes |" in (tmp_path / "docs/reference/isa.md").read_text()
