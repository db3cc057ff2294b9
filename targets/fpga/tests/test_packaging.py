"""What can be checked of the Vivado and FuseSoC files without Vivado."""

import os
import re
import subprocess
from pathlib import Path

import pytest
import yaml

from targets.fpga.yosys import BUILDS, sources, top

ROOT = Path(__file__).resolve().parents[3]
VIVADO = ROOT / "targets/fpga/vivado"
STUBS = Path(__file__).with_name("vivado_stubs.tcl")

# The nodes of Linux's zynq-7000.dtsi and zynqmp.dtsi that the overlays name.
BASE_TREE = """\
/dts-v1/;
/ {
  #address-cells = <1>;
  #size-cells = <1>;
  fpga_full: fpga-region { #address-cells = <1>; #size-cells = <1>; ranges; };
  intc: gic: gic { interrupt-controller; #interrupt-cells = <3>; #address-cells = <0>; };
  clkc: zynqmp_clk: clock-controller { #clock-cells = <1>; };
  zynqmp_reset: reset-controller { #reset-cells = <1>; };
};
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    path = tmp_path / "with a space"
    path.mkdir()
    monkeypatch.chdir(path)
    return path


def tool(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, timeout=600, **options)


def output(*command, **options):
    result = tool(*command, **options)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def vivado(script, *arguments, run=output, **properties):
    environment = os.environ | {"SETUP": "0.25", "HOLD": "0.05", "PROGRESS": "100%"} | properties
    return run("tclsh", STUBS, VIVADO / script, *arguments, env=environment)


def calls(log, command):
    return [line.split("\t")[1:] for line in log.splitlines() if line.split("\t")[0] == command]


def option(words, name):
    return words[words.index(name) + 1]


def tcl_list(text):
    return [braced or bare for braced, bare in re.findall(r"\{(.*?)\}|(\S+)", text)]


def paths(build):
    return [str(ROOT / path) for path in sources(build)]


def ports(path):
    text = re.sub(r"//.*", "", path.read_text())
    found = re.findall(r"(input|output) +(?:logic|wire) +(?:\[ *(\d+):0\] +)?(\w+)", text)
    assert len(found) == len(re.findall(r"\b(?:input|output|inout)\b", text)) > 0
    return found


def test_wrapper_passes_on_every_port():
    wrapper = VIVADO / "jali_ip.v"
    assert ports(wrapper) == ports(ROOT / "rtl/jali_top.sv")
    wired = re.findall(r"\.(\w+)\((\w+)\)", wrapper.read_text())
    assert wired == [(name, name) for _, _, name in ports(wrapper)]


@pytest.mark.parametrize("build", BUILDS)
def test_fusesoc_lints_the_sources_of_the_build_that_a_flag_names(build):
    flag = [] if build == "standard" else [f"--flag=jali_{build}"]
    command = ["run", "--work-root=work", "--no-export", "--target=lint", *flag, "::jali"]
    result = tool("fusesoc", "--cores-root", ROOT, *command)
    assert result.returncode == 0, result.stdout + result.stderr
    [description] = Path("work").glob("*.eda.yml")
    files = yaml.safe_load(description.read_text())["files"]
    names = [file["name"] for file in files if not file["name"].endswith("jali_ip.v")]
    assert [str(Path("work", name).resolve()) for name in names] == paths(build)


def test_fusesoc_core_has_the_version():
    core = yaml.safe_load((ROOT / "jali.core").read_text())
    version = re.search(r"project\(jali VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]
    assert core["name"] == f"::jali:{version}"


@pytest.mark.parametrize("device", ["xc7a100t", "xc7z020", "xczu9eg", "xc7k325tffg900-2"])
def test_out_of_context_build(device):
    log = vivado("ooc.tcl", device, "125")
    [synthesis] = calls(log, "synth_design")
    assert option(synthesis, "-part").startswith(device)
    assert option(synthesis, "-mode") == "out_of_context"
    assert "Timing is met, with a setup slack of 0.25 ns and a hold slack of 0.05 ns." in log
    assert tcl_list(calls(log, "read_verilog")[0][-1]) == paths("standard")
    [constraints] = tcl_list(calls(log, "read_xdc")[0][-1])
    [clock] = calls(vivado(constraints), "create_clock")
    assert (option(clock, "-period"), clock[-1]) == ("8.000", "aclk")


@pytest.mark.parametrize("build", BUILDS)
def test_every_script_takes_a_build(build):
    log = vivado("ooc.tcl", "xc7a200t", "100", build)
    assert tcl_list(calls(log, "read_verilog")[0][-1]) == paths(build)
    assert option(calls(log, "synth_design")[0], "-top") == top(build)
    for script in ("package.tcl", "zynq.tcl") if top(build) == "jali_top" else ():
        files = tcl_list(calls(vivado(script, "zcu102", build), "add_files")[0][-1])
        assert files[:-1] == paths(build)


@pytest.mark.parametrize(
    ("arguments", "properties", "cause"),
    [
        (["ooc.tcl"], {}, "usage"),
        (["ooc.tcl", "artix"], {}, "unknown part 'artix'"),
        (["ooc.tcl", "xc7z020", "fast"], {}, "frequency 'fast'"),
        (["ooc.tcl", "xc7z020", "0"], {}, "frequency '0'"),
        (["ooc.tcl", "xc7z020"], {"SETUP": "-0.1"}, "timing fails, with a setup slack"),
        (["ooc.tcl", "xc7z020"], {"HOLD": "-0.1"}, "timing fails, with a hold slack"),
        (["ooc.tcl", "xc7z020"], {"SETUP": ""}, "no path has a setup constraint"),
        (["zynq.tcl", "xczu9eg"], {}, "not a Zynq-7000"),
        (["zynq.tcl", "xc7a100t"], {}, "not a Zynq-7000"),
        (["zynq.tcl", "pynq-z2", "master"], {}, "unknown build 'master': give one of compact, "),
        (["ooc.tcl", "xc7z020", "100", "tiny"], {}, "unknown build 'tiny'"),
        (["zynq.tcl", "zybo-z7-20"], {}, "or a board whose files are installed"),
        (["zynq.tcl"], {"PROGRESS": "40%"}, "the build failed"),
        (["zynq.tcl"], {"SETUP": "-0.1"}, "timing fails"),
        (["zynq.tcl"], {"HOLD": "-0.1"}, "timing fails"),
    ],
)
def test_scripts_name_what_went_wrong(arguments, properties, cause):
    result = vivado(*arguments, run=tool, **properties)
    assert result.returncode != 0
    assert cause in result.stderr.splitlines()[0]


def test_package_holds_the_sources_and_the_wrapper():
    files = tcl_list(calls(vivado("package.tcl"), "add_files")[0][-1])
    assert files == [*paths("standard"), str(VIVADO / "jali_ip.v")]


@pytest.mark.parametrize(
    ("board", "build", "left_open"),
    [
        ("pynq-z2", "standard", set()),
        ("zybo-z7-10", "compact", {"core/s_axis", "core/m_axis"}),
        ("zcu102", "fast", set()),
    ],
)
def test_a_preset_connects_the_ports_of_its_build_once(board, build, left_open):
    log = vivado("zynq.tcl", board)
    assert tcl_list(calls(log, "add_files")[0][-1])[:-1] == paths(build)
    assert Path("build/vivado/zynq/jali.hwh").read_text() == "<EDKSYSTEM/>"
    nets = calls(log, "connect_bd_net") + calls(log, "connect_bd_intf_net")
    pins = [pin for net in nets for pin in net]
    assert {pin.split("/")[0] for pin in pins} == {c[-1] for c in calls(log, "create_bd_cell")}
    sinks = [sink for _, sink in nets]
    assert len(sinks) == len(set(sinks))
    names = [name for _, _, name in ports(ROOT / "rtl/jali_top.sv")]
    expected = {f"core/{name.rsplit('_', 1)[0]}" for name in names}
    assert {pin for pin in pins if pin.startswith("core/")} == expected - left_open


@pytest.mark.parametrize(("board", "part"), [("pynq-z2", "xc7z020clg400"), ("zc706", "xc7z045")])
def test_a_board_gives_its_part_and_its_preset(board, part):
    log = vivado("zynq.tcl", board)
    assert all(option(call, "-part").startswith(part) for call in calls(log, "create_project"))
    steps = [f":{board}:part0", "apply_board_preset 1", "PCW_USE_S_AXI_HP0 1"]
    assert sorted(steps, key=log.index) == steps
    assert "DDR_PARTNO" not in log


def test_without_a_board_the_dma_reaches_a_whole_gigabyte():
    log = vivado("zynq.tcl")
    assert "apply_board_preset 0" in log
    megawords = int(re.search(r"DDR_PARTNO \{MT41.(\d+)M", log)[1])
    bits = int(re.search(r"DDR_BUS_WIDTH \{(\d+) Bit", log)[1])
    assert megawords * bits // 8 == 1024


def test_block_design_has_none_of_the_cells_that_vivado_2024_2_supersedes():
    cells = [option(call, "-vlnv") for call in calls(vivado("zynq.tcl"), "create_bd_cell")]
    assert "xilinx.com:ip:axi_dma" in cells
    assert not [cell for cell in cells if re.search(r":(xl(concat|constant|slice)|util_)", cell)]


def get(node, name, kind="u"):
    return output("fdtget", "-t", kind, "tree.dtb", f"/fpga-region/{node}", name).split()


# IRQ_F2P starts at shared interrupt 29, and pl_ps_irq0 at 89.
@pytest.mark.parametrize(
    ("board", "overlay", "pin", "interrupt"),
    [
        ("pynq-z2", "jali.dtso", "ps/IRQ_F2P", "29"),
        ("zybo-z7-10", "jali_no_dma.dtso", "ps/IRQ_F2P", "29"),
        ("zcu102", "jali_ultrascale.dtso", "ps/pl_ps_irq0", "89"),
    ],
)
def test_overlay_applies_and_matches_the_block_design(board, overlay, pin, interrupt):
    output("dtc", "-@", "-o", "base.dtb", "-", input=BASE_TREE)
    output("dtc", "-@", "-I", "dts", "-O", "dtb", "-o", "jali.dtbo", VIVADO / overlay)
    output("fdtoverlay", "-i", "base.dtb", "-o", "tree.dtb", "jali.dtbo")
    nodes = output("fdtget", "-l", "tree.dtb", "/fpga-region").split()

    log = vivado("zynq.tcl", board)
    names = {"core/s_axi": "jali", "dma/S_AXI_LITE": "jali-dma"}
    mapped = {}
    for call in filter(None, calls(log, "assign_bd_address")):
        address = int(option(call, "-offset"), 16)
        size = 1024 * int(option(call, "-range").removesuffix("K"))
        node = mapped[names[call[-1]]] = f"{names[call[-1]]}@{address:x}"
        assert get(node, "compatible", "s") == ["generic-uio"]
        high = ["0"] * (int(*get("", "#address-cells")) - 1)
        assert get(node, "reg") == [*high, str(address), *high, str(size)]
    assert {node for node in nodes if re.match("jali.*@", node)} == set(mapped.values())
    assert ["core/irq", pin] in calls(log, "connect_bd_net")
    assert get(mapped["jali"], "interrupts") == ["0", interrupt, "4"]  # 4 means a high level
    megahertz = int(re.search(r"FREQMHZ (\d+)", log)[1])
    assert get("fabric-clock", "assigned-clock-rates") == [str(megahertz * 10**6)]
    assert ("jali-buffer" in nodes) == ("jali-dma" in mapped)
    if "jali-dma" in mapped:
        assert get("jali-buffer", "sync-mode") == ["2"]  # in mode 1, arm64's memset faults
    if board == "pynq-z2":
        # The Zynq-7000's driver, for which 0 means 64 bits. "xlnx,afi-fpga" is the ZynqMP's.
        assert get("afi@f8008000", "compatible", "s") == ["xlnx,zynq-afi-fpga"]
        width = re.search(r"HP0_DATA_WIDTH (\d+)", log)[1]
        assert get("afi@f8008000", "xlnx,afi-width") == [{"64": "0", "32": "1"}[width]]
