# Packages the core for the IP catalogue, in build/vivado/ip/. Not yet run in Vivado.
#
#   vivado -mode batch -source targets/fpga/vivado/package.tcl [-tclargs PART [BUILD]]

source [file join [file dirname [info script]] ip.tcl]

lassign [jali::package_arguments $argv] part build target
jali::close_ip [jali::open_ip jali $part [jali::sources $build] [list $jali::constraints] \
  "A programmable lattice cryptoprocessor: the $build build" aclk {s_axi s_axis m_axis}]
