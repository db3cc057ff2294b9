# Synthesizes, places and routes jali_top out of context. Not yet run in Vivado.
#
#   vivado -mode batch -source targets/fpga/vivado/ooc.tcl -tclargs PART [MHZ]

source [file join [file dirname [info script]] common.tcl]

if {[llength $argv] ni {1 2}} { error "usage: -tclargs PART \[MHZ\]" }
lassign [concat $argv 100] device mhz
if {![string is double -strict $mhz] || !($mhz >= 1 && $mhz <= 1000)} {
  error "the frequency '$mhz' is not a number of MHz from 1 to 1000"
}
set part [jali::part $device]
set folder [jali::output_folder $part]

set period [format %.3f [expr {1000.0 / $mhz}]]
set constraints [file join $folder jali_ooc.xdc]
jali::write_text $constraints \
  [regsub -- {-period \S+} [jali::read_text $jali::constraints] "-period $period"]

read_verilog -sv [jali::sources]
read_xdc -mode out_of_context [list $constraints]
synth_design -mode out_of_context -top jali_top -part $part
opt_design
place_design
phys_opt_design
route_design
write_checkpoint -force [file join $folder jali_top.dcp]
jali::report $folder
