"""The flow's arithmetic, on a library of five made-up cells."""

import pytest

from targets.asic.__main__ import read_library
from targets.asic.circuit import Circuit
from targets.asic.editing import Editor
from targets.asic.library import Library
from targets.asic.self_gating import pays

CELLS = """
library (made_up) {
  time_unit : "1ps"; leakage_power_unit : "10nW"; capacitive_load_unit (1, ff); nom_voltage : 2;
  default_wire_load : "small";
  wire_load ("small") {
    capacitance : 0.5; slope : 4; fanout_length (1, 2); fanout_length (2, 4);
  }
  power_lut_template (both) {
    variable_1 : input_transition_time; variable_2 : total_output_net_capacitance;
    index_1 ("20, 40"); index_2 ("0, 10");
  }
  cell (nand) {
    area : 2; cell_leakage_power : 3;
    pin (a) { direction : input; capacitance : 1; }
    pin (b) { direction : input; capacitance : 1; }
    pin (y) {
      direction : output; function : "(a b)'";
      internal_power () { rise_power (both) { values ("0, 10", "2, 12"); } }
    }
  }
  cell (but) {
    area : 4;
    pin (a) { direction : input; capacitance : 1; }
    pin (b) { direction : input; capacitance : 1; }
    pin (y) { direction : output; function : "a & !b"; }
  }
  cell (buffer) {
    area : 2;
    pin (a) { direction : input; capacitance : 1; }
    pin (y) { direction : output; function : "a"; }
  }
  cell (flop) {
    area : 994;
    ff (state, opposite) { next_state : "d"; clocked_on : "c"; }
    pin (d) { direction : input; capacitance : 3; }
    pin (c) {
      direction : input; capacitance : 1;
      internal_power () {
        rise_power (scalar) { values ("2"); } fall_power (scalar) { values ("6"); }
      }
    }
    pin (n) { direction : output; function : "opposite"; }
    pin (q) { direction : output; function : "state"; }
  }
  cell (gate) {
    area : 4; clock_gating_integrated_cell : latch_posedge_precontrol;
    pin (c) { direction : input; capacitance : 1; clock_gate_clock_pin : true; }
    pin (e) { direction : input; capacitance : 1; clock_gate_enable_pin : true; }
    pin (t) { direction : input; capacitance : 1; clock_gate_test_pin : true; }
    pin (g) { direction : output; clock_gate_out_pin : true; }
  }
}
"""


@pytest.fixture
def library(tmp_path):
    path = tmp_path / "cells.lib"
    path.write_text("\ufeff" + CELLS, "utf-8", newline="\r\n")
    return Library(path)


@pytest.fixture
def circuit(library):
    def cell(kind, **pins):
        ways = {pin: "output" if pin in "ynqg" else "input" for pin in pins}
        bits = {pin: [net] for pin, net in pins.items()}
        return {"type": kind, "port_directions": ways, "connections": bits}

    cells = {
        "$1": cell("nand", a=7, b="1", y=4),
        "$2": cell("flop", d=4, c=5, q=6, n=7),
        "$3": cell("gate", c=2, e=3, t="0", g=5),
    }
    ports = {name: {"direction": "input", "bits": [net]} for name, net in [("aclk", 2), ("e", 3)]}
    names = {"u_core.u_unit.words[3]": {"hide_name": 0, "bits": [6]}}
    return Circuit({"cells": cells, "ports": ports, "netnames": names}, library)


def test_a_truth_table_has_the_first_input_lowest(library):
    assert library.truth_table("but", "y") == 0b0010


def test_a_wire_grows_by_its_slope_beyond_the_table(library):
    assert [library.wire(sinks) * 1e15 for sinks in (0, 2, 4)] == pytest.approx([0, 2, 6])


def test_gates_and_clocks_come_after_their_sources(circuit):
    description = circuit.describe()
    assert description["gates"] == [[7, 0b01, [6]], [4, 0b0111, [7, 1]]]
    assert description["clocks"] == [[2, 1, 1, []], [5, 2, 3, [[4, 6]]]]


def test_a_change_costs_its_load_its_driver_and_its_sinks(circuit):
    femtojoules = circuit.energy_of_a_change(8, clocks={2, 5}) * 1e15
    assert femtojoules[4] == pytest.approx(4 * 2 + 5)  # 4 fF at 2 V, and the table there at 30 ps
    assert femtojoules[5] == pytest.approx(1 * 2 + 4)  # no wire, and the mean of both edges


def test_area_and_leakage(circuit):
    assert circuit.kge_by_unit() == {"unit": 0.5}
    assert circuit.leakage() == pytest.approx(30e-9)


@pytest.mark.parametrize("text", ["", "module m;", CELLS.replace("latch_posedge", "none")])
def test_a_file_that_will_not_do_is_named(tmp_path, text):
    (tmp_path / "bad.lib").write_text(text)
    with pytest.raises(SystemExit, match=r"bad\.lib is no Liberty file"):
        read_library(tmp_path / "bad.lib")


def test_self_gating_is_only_for_flip_flops_that_seldom_change():
    assert pays([10] * 12, 120, pulses=1000)
    assert not pays([500] * 12, 6000, pulses=1000)
    assert not pays([10] * 12, 20_000, pulses=1000)
    assert not pays([0], 0, pulses=1000)


def test_a_wide_net_gets_buffers_and_a_clock_none(library):
    def flop(number):
        return {"type": "flop", "connections": {"c": [2], "d": [3], "q": [4 + number]}}

    cells = {str(number): flop(number) for number in range(21)}
    Editor({"cells": cells, "netnames": {}}, library).buffer_wide_nets()
    wires = [cell["connections"] for cell in cells.values()]
    assert wires[21:] == [{"a": [3], "y": [net]} for net in (25, 26, 27)]
    assert [it["c"] + it["d"] for it in wires[:21]] == [[2, 25 + i // 10] for i in range(21)]
