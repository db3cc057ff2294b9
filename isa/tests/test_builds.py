"""A build that cannot work is refused, when generating and at elaboration."""

import re
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from isa.generator import builds, description

ROOT = Path(__file__).resolve().parents[2]
MANUAL = (ROOT / "docs/integrate/builds.md").read_text("utf-8")
EXAMPLE = re.search("```toml\n(.*?)```", MANUAL, re.DOTALL)[1]


def load(folder, text, name="four"):
    shutil.copy(ROOT / "isa/builds/standard.toml", folder)
    (folder / f"{name}.toml").write_bytes(text.encode())
    return builds.load(folder)[-1]


def lint(folder, build):
    package = folder / "jali_build_pkg.sv"
    package.write_text("\n".join(builds.package(build)) + "\n")
    names = list(builds.file_list(build, (ROOT / "rtl/jali.f").read_text()))
    files = [package if name.endswith(package.name) else ROOT / "rtl" / name for name in names]
    command = ["verilator", "--lint-only", "-Wall", "--top-module", Path(names[-1]).stem, *files]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_manuals_build_lints_clean_also_as_windows_saves_it(tmp_path):
    build = load(tmp_path, "\ufeff" + EXAMPLE.replace("\n", "\r\n"))
    assert build == load(tmp_path, EXAMPLE)
    result = lint(tmp_path, build)
    assert (result.returncode, result.stderr) == (0, "")


def test_a_build_with_the_lock_alone_lints_clean(tmp_path):
    result = lint(tmp_path, load(tmp_path, EXAMPLE + "lock = true\n"))
    assert (result.returncode, result.stderr) == (0, "")


def test_the_manual_gives_each_builds_parameters():
    family = {build.name: build for build in builds.load(ROOT / "isa/builds") if build.id < 128}
    shipped = [family.pop(name) for name in ("compact", "standard", "fast", "secure")]
    assert not family
    for parameter in builds.PARAMETERS:
        cells = [", ".join(map(str, parameter.values))]
        cells += [str(build.parameters[parameter.name]) for build in shipped]
        row = f"| {parameter.name} | {' | '.join(cells)} |".lower()
        assert row.replace("false, true", "true, false") in MANUAL.replace("`", "")


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("butterflies = 4", "butterflies = 6", "butterflies must be one of 2, 4, 8, 16, not 6"),
        ("hash_lanes = 1", "hash_lanes = true", "hash_lanes must be one of 1, 2, not True"),
        ("4\nfields = 2", "2\nfields = 4", "fields must not exceed butterflies"),
        ("fields", "feilds", "there is no parameter 'feilds'"),
        ("id = 128", "", "id is missing"),
        ("id = 128", "id = 256", "id must be a number from 0 to 255"),
        ("[]", '["float"]', "features must be a list of some of"),
        ("id = 128", "id = 128\ndetection = true", "detection needs lock"),
        ("= 8", "8", "Expected '='"),
    ],
)
def test_a_bad_value_is_refused_by_name(tmp_path, right, wrong, message):
    with pytest.raises(ValueError, match=re.escape(f"isa/builds/four.toml: {message}")):
        load(tmp_path, EXAMPLE.replace(right, wrong))


def test_an_id_or_a_name_that_is_taken_is_refused(tmp_path):
    with pytest.raises(ValueError, match="id 0 is also that of four"):
        load(tmp_path, EXAMPLE.replace("128", "0"))
    (tmp_path / "four.toml").unlink()
    with pytest.raises(ValueError, match="is not `master`"):
        load(tmp_path, EXAMPLE, "master")


def test_another_prime_or_slot_count_is_refused():
    isa = description.load(ROOT / "isa")
    with pytest.raises(ValueError, match="slots must be 127"):
        builds.check_fixed_sizes(replace(isa, sizes=isa.sizes | {"slots": 63}))
    with pytest.raises(ValueError, match="reducer"):
        builds.check_fixed_sizes(replace(isa, moduli=[replace(isa.moduli[0], q=7681)]))


def test_a_package_edited_by_hand_is_refused_at_elaboration(tmp_path):
    build = load(tmp_path, EXAMPLE)
    result = lint(tmp_path, replace(build, parameters=build.parameters | {"arith_depth": 12}))
    assert result.returncode != 0
    assert "a queue's depth is a power of two" in result.stderr
