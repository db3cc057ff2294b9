# Stands in for Vivado: tclsh vivado_stubs.tcl SCRIPT ARGUMENTS...
# Prints each call on a line, with tabs between its words. Any other command is an error.

proc stub {name {result {[lindex $args end]}}} {
  proc $name args "puts \[join \[linsert \$args 0 $name\] \\t\]; return $result"
}

namespace eval ipx {}
foreach name {
  add_files apply_bd_automation assign_bd_address close_project connect_bd_intf_net connect_bd_net
  create_bd_cell create_bd_design create_project current_fileset current_project get_bd_addr_segs
  get_bd_addr_spaces get_bd_cells get_bd_intf_pins get_bd_pins get_files get_runs
  launch_runs make_wrapper open_run opt_design phys_opt_design place_design read_verilog read_xdc
  report_timing_summary route_design save_bd_design set_property synth_design
  update_compile_order update_ip_catalog validate_bd_design write_bitstream
  write_checkpoint write_hw_platform
  ipx::associate_bus_interfaces ipx::check_integrity ipx::create_xgui_files ipx::current_core
  ipx::package_project ipx::save_core ipx::update_checksums
  ipx::add_register ipx::add_register_parameter ipx::get_address_blocks ipx::get_memory_maps package_xo
  create_clock get_ports set_input_delay set_output_delay
} { stub $name }

proc get_parts {option name} { return [regexp -inline {^xc\w+-[\w-]+$} $name] }

proc get_timing_paths {kind args} { return [string toupper [string trimleft $kind -]] }

set boards {
  tul.com.tw:pynq-z2:part0:1.0         xc7z020clg400-1
  digilentinc.com:zybo-z7-10:part0:1.2 xc7z010clg400-1
  xilinx.com:zc706:part0:1.4           xc7z045ffg900-2
  xilinx.com:zcu102:part0:3.4          xczu9eg-ffvb1156-2-e
}
proc get_board_parts {args} { return [dict keys $::boards [lindex $args end]] }

proc version {option} { return 2024.2 }
proc report_route_status {args} { return $::env(ROUTED) }

proc report_utilization {args} {
  if {"-hierarchical" ni $args} { jali::write_text [lindex $args end] $::env(AREA) }
}

proc wait_on_run {run} {
  set handoff [file join $::folder jali_zynq.gen sources_1 bd system hw_handoff]
  file mkdir $handoff
  jali::write_text [file join $handoff system.hwh] "<EDKSYSTEM/>"
}

# The test gives the other properties in the environment, and a slack as SETUP or HOLD. Or it gives
# DELAYS, which pairs each period that may be asked for with the longest path that results.
proc get_property {name object} {
  if {$name eq "PART_NAME"} { return [dict get $::boards $object] }
  if {$object eq "SETUP" && [info exists ::env(DELAYS)]} {
    regexp -- {-period (\S+)} [jali::read_text jali_ooc.xdc] - period
    return [format %.3f [expr {$period - [dict get $::env(DELAYS) $period]}]]
  }
  return $::env([expr {$name eq "SLACK" ? $object : $name}])
}

set argv [lassign $argv script]
source $script
