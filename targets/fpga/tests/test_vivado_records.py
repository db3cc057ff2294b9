"""`./dev vivado` and its table of figures, with a stand-in for Vivado. Its numbers are made up."""

import os
import sys
from pathlib import Path

import pytest

from targets.fpga import records
from targets.fpga.vivado import measure
from tools.figures import vivado

AREA = """\
+-------------------------+-------+-------+------------+-----------+-------+
|        Site Type        |  Used | Fixed | Prohibited | Available | Util% |
+-------------------------+-------+-------+------------+-----------+-------+
| Slice LUTs              | 12345 |     0 |          0 |     63400 | 19.47 |
|   LUT as Logic          | 12000 |     0 |          0 |     63400 | 18.93 |
| Slice Registers         |  6789 |     0 |          0 |    126800 |  5.35 |
| Block RAM Tile          |  30.5 |     0 |          0 |       135 | 22.59 |
| DSPs                    |     4 |     0 |          0 |       240 |  1.67 |
"""


@pytest.fixture
def command(tmp_path, monkeypatch):
    folder = tmp_path / "with a space"
    folder.mkdir()
    stubs = Path(__file__).with_name("vivado_stubs.tcl")
    (folder / "vivado").write_text(
        '#!/bin/sh\nwhile [ "$1" != -source ]; do shift; done\n'
        f'script=$2; shift 3; exec tclsh "{stubs}" "$script" "$@"\n'
    )
    (folder / "vivado").chmod(0o755)
    monkeypatch.setattr(measure, "FOLDER", folder)
    monkeypatch.setattr(records, "FOLDER", folder)
    (tmp_path / "rtl").symlink_to(records.ROOT / "rtl")
    monkeypatch.setattr(records, "ROOT", tmp_path)

    def run(*arguments, **variables):
        usual = {"PATH": f"{folder}:{os.environ['PATH']}", "AREA": AREA, "ROUTED": "1"}
        for name, value in (usual | {"SETUP": "0", "HOLD": "0.05"} | variables).items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr(sys, "argv", ["measure", *arguments])
        measure.main()

    return run


def rows():
    lines = vivado.figures()["vivado"].splitlines()
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines if "| `" in line]


def test_the_best_run_is_recorded_and_reaches_the_page(command):
    assert rows() == []
    # 200 MHz gives 125. 5% more than that gives 160, and 5% more again only 143.
    command("xc7a100t", "--build=compact", "--runs=9", DELAYS="5.000 8 7.619 6.25 5.952 7")
    record = records.load("compact-vivado-xc7a100tcsg324-1")
    assert (record["period_ns"], record["setup_slack_ns"]) == (7.619, 1.369)
    expected = ["`compact`", "xc7a100tcsg324-1", "Vivado 2024.2", "160", "12,345", "6,789", "4"]
    assert rows() == [[*expected, "30.5"]]
    log = (measure.FOLDER / "measure-compact-xc7a100t/2/output.txt").read_text()
    assert "rtl/builds/compact/jali_build_pkg.sv" in log

    assert "Stale" not in vivado.figures()["vivado"]
    records.save("compact-vivado-xc7a100tcsg324-1", record | {"rtl": "another"})
    assert "Stale" in vivado.figures()["vivado"]


def test_an_ultrascale_board(command):
    command("zcu102", "--mhz=250", "--runs=1", AREA=AREA.replace("Slice", "CLB"), SETUP="-1")
    assert [row[:5] for row in rows()] == [
        ["`standard`", "xczu9eg-ffvb1156-2-e", "Vivado 2024.2", "200", "12,345"]
    ]


@pytest.mark.parametrize(
    ("arguments", "variables", "cause"),
    [
        (["artix"], {}, "unknown part 'artix'"),
        (["../x"], {}, "not the name of a part"),
        (["xc7z020", "--mhz=nan"], {}, "from 1 to 1000"),
        (["xc7z020"], {"PATH": "/nowhere"}, "no vivado on the path"),
        (["xc7z020"], {"HOLD": "-0.1"}, "misses a hold time"),
        (["xc7z020"], {"ROUTED": "0"}, "did not route"),
        (["xc7z020"], {"AREA": "| DSPs | 4 |"}, "no count of LUT"),
    ],
)
def test_a_failure_is_named_and_records_nothing(command, capsys, arguments, variables, cause):
    with pytest.raises(SystemExit) as exit_:
        command(*arguments, **variables)
    assert cause in f"{exit_.value}{capsys.readouterr().err}"
    assert rows() == []
