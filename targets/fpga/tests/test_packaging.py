"""What can be checked of the Vivado and FuseSoC files without Vivado."""

import os
import re
import subprocess
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).resolve().parents[3]
VIVADO = ROOT / "targets/fpga/vivado"
SOURCES = [f"rtl/{name}" for name in (ROOT / "rtl/jali.f").read_text().split()]

# The nodes of Linux's zynq-7000.dtsi that the overlay names.
BASE_TREE = """\
/dts-v1/;
/ {
  #address-cells = <1>;
  #size-cells = <1>;
  fpga_full: fpga-region { #address-cells = <1>; #size-cells = <1>; ranges; };
  intc: gic { interrupt-controller; #interrupt-cells = <3>; #address-cells = <0>; };
  clkc: clock-controller { #clock-cells = <1>; };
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
    environment = os.environ | {"SLACK": "0.25", "PROGRESS": "100%"} | properties
    stubs = Path(__file__).with_name("vivado_stubs.tcl")
    return run("tclsh", stubs, VIVADO / script, *arguments, env=environment)


def calls(log, command):
    return [line.split("\t")[1:] for line in log.splitlines() if line.split("\t")[0] == command]


def option(words, name):
    return words[words.index(name) + 1]


def tcl_list(text):
    return [braced or bare for braced, bare in re.findall(r"\{(.*?)\}|(\S+)", text)]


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


def test_fusesoc_core_has_the_sources_and_the_version():
    core = yaml.safe_load((ROOT / "jali.core").read_text())
    assert core["filesets"]["rtl"]["files"] == SOURCES
    version = re.search(r"project\(jali VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]
    assert core["name"] == f"::jali:{version}"


@pytest.mark.parametrize("device", ["xc7a100t", "xc7z020", "xczu9eg", "xc7k325tffg900-2"])
def test_out_of_context_build(device):
    log = vivado("ooc.tcl", device, "125")
    [synthesis] = calls(log, "synth_design")
    assert option(synthesis, "-part").startswith(device)
    assert option(synthesis, "-mode") == "out_of_context"
    assert tcl_list(calls(log, "read_verilog")[0][-1]) == [str(ROOT / name) for name in SOURCES]
    [constraints] = tcl_list(calls(log, "read_xdc")[0][-1])
    [clock] = calls(vivado(constraints), "create_clock")
    assert (option(clock, "-period"), clock[-1]) == ("8.000", "aclk")


@pytest.mark.parametrize(
    ("arguments", "properties", "cause"),
    [
        (["ooc.tcl"], {}, "usage"),
        (["ooc.tcl", "artix"], {}, "unknown part 'artix'"),
        (["ooc.tcl", "xc7z020", "fast"], {}, "frequency 'fast'"),
        (["ooc.tcl", "xc7z020", "0"], {}, "frequency '0'"),
        (["ooc.tcl", "xc7z020"], {"SLACK": "-0.1"}, "timing fails"),
        (["zynq.tcl", "xczu9eg"], {}, "not a Zynq-7000"),
        (["zynq.tcl"], {"PROGRESS": "40%"}, "the build failed"),
        (["zynq.tcl"], {"SLACK": "-0.1"}, "timing fails"),
    ],
)
def test_scripts_name_what_went_wrong(arguments, properties, cause):
    result = vivado(*arguments, run=tool, **properties)
    assert result.returncode != 0
    assert cause in result.stderr.splitlines()[0]


def test_package_holds_the_sources_and_the_wrapper():
    files = tcl_list(calls(vivado("package.tcl"), "add_files")[0][-1])
    assert files == [str(ROOT / name) for name in [*SOURCES, "targets/fpga/vivado/jali_ip.v"]]


def test_block_design_connects_every_port_of_the_core_once():
    log = vivado("zynq.tcl")
    nets = calls(log, "connect_bd_net") + calls(log, "connect_bd_intf_net")
    pins = [pin for net in nets for pin in net]
    assert {pin.split("/")[0] for pin in pins} == {c[-1] for c in calls(log, "create_bd_cell")}
    sinks = [sink for _, sink in nets]
    assert len(sinks) == len(set(sinks))
    names = [name for _, _, name in ports(ROOT / "rtl/jali_top.sv")]
    expected = {f"core/{name.rsplit('_', 1)[0]}" for name in names}
    assert {pin for pin in pins if pin.startswith("core/")} == expected


def test_overlay_applies_and_matches_the_block_design():
    output("dtc", "-@", "-o", "base.dtb", "-", input=BASE_TREE)
    output("dtc", "-@", "-I", "dts", "-O", "dtb", "-o", "jali.dtbo", VIVADO / "jali.dtso")
    output("fdtoverlay", "-i", "base.dtb", "-o", "tree.dtb", "jali.dtbo")

    def get(node, name, kind="u"):
        return output("fdtget", "-t", kind, "tree.dtb", f"/fpga-region/{node}", name).split()

    log = vivado("zynq.tcl")
    mapped = {call[-1]: call for call in calls(log, "assign_bd_address") if call}
    interrupt_inputs = dict(calls(log, "connect_bd_net"))
    for name, bus, pin in [
        ("jali", "core/s_axi", "core/irq"),
        ("jali-dma", "dma/S_AXI_LITE", "dma/mm2s_introut"),
    ]:
        address = int(option(mapped[bus], "-offset"), 16)
        size = 1024 * int(option(mapped[bus], "-range").removesuffix("K"))
        node = f"{name}@{address:x}"
        assert get(node, "compatible", "s") == ["generic-uio"]
        assert get(node, "reg") == [str(address), str(size)]
        # IRQ_F2P starts at shared interrupt 29, and 4 means a high level.
        line = 29 + int(interrupt_inputs[pin].removeprefix("interrupts/In"))
        assert get(node, "interrupts") == ["0", str(line), "4"]
    megahertz = int(re.search(r"FPGA0_PERIPHERAL_FREQMHZ (\d+)", log)[1])
    assert get("fabric-clock", "assigned-clock-rates") == [str(megahertz * 10**6)]
