# One run of measure.py, which reads what this leaves in the current folder. Not yet run in Vivado.
# The ports have no delays, so only paths between registers count.

source [file join [file dirname [info script]] common.tcl]

lassign $argv device period build
set part [jali::part $device]
jali::route_alone $part $build [pwd] "create_clock -name aclk -period $period \[get_ports aclk\]\n"
jali::write_reports [pwd]
report_utilization -file area.txt
if {![report_route_status -boolean_check ROUTED_FULLY]} { error "the design did not route" }
jali::write_text result.txt \
  "$part [version -short] [jali::slack setup [pwd]] [jali::slack hold [pwd]]\n"
