# Synthesizes, places and routes jali_top out of context. Not yet run in Vivado.
#
#   vivado -mode batch -source targets/fpga/vivado/ooc.tcl -tclargs PART [MHZ [BUILD]]

source [file join [file dirname [info script]] common.tcl]

if {[llength $argv] ni {1 2 3}} { error "usage: -tclargs PART \[MHZ \[BUILD\]\]" }
lassign [concat $argv [lrange {- 100 standard} [llength $argv] end]] device mhz build
if {![string is double -strict $mhz] || !($mhz >= 1 && $mhz <= 1000)} {
  error "the frequency '$mhz' is not a number of MHz from 1 to 1000"
}
set part [jali::part $device]
set folder [jali::output_folder [expr {$build eq "standard" ? $part : "$build-$part"}]]

set period [format %.3f [expr {1000.0 / $mhz}]]
jali::route_alone $part $build $folder \
  [regsub -- {-period \S+} [jali::read_text $jali::constraints] "-period $period"]
jali::report $folder
