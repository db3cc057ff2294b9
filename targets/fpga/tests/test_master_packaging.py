"""What can be checked of the bus master's package without Vivado or Vitis."""

import re
import tomllib

from test_packaging import ROOT, VIVADO, calls, option, output, ports, tcl_list, vivado

WRAPPER = VIVADO / "jali_master_ip.v"
VITIS_NAMES = {
    "aclk": "ap_clk",
    "aresetn": "ap_rst_n",
    "irq": "interrupt",
    "s_axi": "s_axi_control",
    "m_axi": "m_axi_gmem",
}


def renamed(port):
    return re.sub(f"^({'|'.join(VITIS_NAMES)})", lambda match: VITIS_NAMES[match[1]], port)


def test_wrapper_passes_on_every_port_under_the_name_that_vitis_expects():
    inner = ports(ROOT / "rtl/master/jali_master_top.sv")
    assert ports(WRAPPER) == [(way, width, renamed(name)) for way, width, name in inner]
    wired = re.findall(r"\.(\w+)\((\w+)\)", WRAPPER.read_text())
    assert wired == [(name, renamed(name)) for _, _, name in inner]


def test_the_kernel_has_all_its_sources_and_points_at_the_ring(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    log = vivado("package_master.tcl", "xczu9eg", "compact")
    [files] = (tcl_list(call[-1]) for call in calls(log, "add_files"))
    assert "builds/compact" in files[0]
    warnings = ["-Wall", "-Wno-SYMRSVDWORD"]  # `interrupt` is a word of some C compilers
    output("verilator", "--lint-only", *warnings, "--top-module", "jali_master_ip", *files)

    registers = tomllib.loads((ROOT / "isa/ring.toml").read_text())["registers"]
    properties = {call[0]: call[1] for call in calls(log, "set_property")}
    assert int(properties["address_offset"], 16) == registers["address_low"]["offset"]
    assert registers["address_high"]["offset"] == registers["address_low"]["offset"] + 4
    [kernel] = calls(log, "package_xo")
    [package] = calls(log, "ipx::package_project")
    assert option(kernel, "-ctrl_protocol") == "user_managed"
    assert option(kernel, "-ip_directory") == option(package, "-root_dir")
