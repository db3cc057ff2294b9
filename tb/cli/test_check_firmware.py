"""`jali check` on the built-in programs, as they are and with a leak planted."""

import re
import shutil

import pytest
from harness import ROOT, check_report, refused, succeeds, write

from tools.dev.manifests import description

FIRMWARE = ROOT / "firmware"
PROGRAMS = [program for scheme in description.load() for program in scheme.programs]
RECIPES = {program.name: program.files for program in PROGRAMS}
DECLASSIFICATION = re.compile(r'^ *\.declassify (.*), "(.*)"\n', re.MULTILINE)


@pytest.mark.parametrize("name", RECIPES)
def test_built_in_is_clean(name):
    assert succeeds("check", name) == ""


@pytest.mark.parametrize("name", [program.name for program in PROGRAMS if program.whole])
def test_fallback_is_clean(name):
    main = "".join(f'.include "{each}"\n' for each in RECIPES[name])
    assert check_report(write("main.s", main))["diagnostics"] == []


def edited(name, file, old, new, start=""):
    """The diagnostics of a built-in program after one change to its source."""
    shutil.copytree(FIRMWARE, "copy", dirs_exist_ok=True)
    text = (FIRMWARE / file).read_text()
    assert text.count(old) == 1
    write(f"copy/{file}", text.replace(old, new))
    main = start + "".join(f'.include "copy/{each}"\n' for each in RECIPES[name])
    return check_report(write("main.s", main))["diagnostics"]


@pytest.mark.parametrize(
    ("name", "file", "cmov"),
    [
        ("saber-decaps", "saber/decaps.s", "cmov pre_key, sk.z"),
        ("ml-kem-768-decaps", "ml-kem/decaps.s", "cmov ss, rejection_key"),
    ],
)
def test_planted_branch_is_caught(name, file, cmov):
    (found,) = edited(name, file, cmov, f"bpass same\n{cmov.replace('cmov', 'copy')}\nsame:")
    assert (found["severity"], found["kind"]) == ("error", "secret-branch")
    assert "bpass same" in found["text"]


def declassifications():
    for path in sorted(FIRMWARE.rglob("*.*")):
        for match in DECLASSIFICATION.finditer(path.read_text()):
            yield str(path.relative_to(FIRMWARE)), match


def test_every_declassification_is_needed():
    for file, match in declassifications():
        if file.endswith("_masked.s"):
            continue  # it is `jali leakage` that needs this one, which test_masking.py shows
        source = file.replace("_hardened.inc", ".s")
        name = next(name for name, files in RECIPES.items() if files[1] == source)
        start = ".const JALI_HARDENED = 1\n" * (source != file)
        kinds = {each["kind"] for each in edited(name, file, match[0], "", start)}
        assert kinds & {"secret-branch", "secret-timing"}, match[0]


def test_every_declassification_is_documented():
    text = (
        (ROOT / "docs/program/firmware.md")
        .read_text()
        .split("## Declassifications")[1]
        .split("\n## ")[0]
    )
    listed = re.findall(r"^\| `(.*)` \| `(.*)` \| (.*) \|$", text, re.MULTILINE)
    assert listed == [(file, *match.groups()) for file, match in declassifications()]


@pytest.mark.parametrize(
    "name", [name for name in RECIPES if re.match("(dil|ml-dsa).*-[sv]", name)]
)
def test_resident_forms_are_clean(name):
    main = ".const RESIDENT = 1\n" + "".join(f'.include "{each}"\n' for each in RECIPES[name])
    assert check_report(write("main.s", main))["diagnostics"] == []
    assert "resident" in refused("run", "main.s")
