# Packages jali_master_top for the IP catalogue, in build/vivado/ip/, and as a user-managed RTL
# kernel for Vitis, in build/vivado/vitis/. Not yet run in either.
#
#   vivado -mode batch -source targets/fpga/vivado/package_master.tcl [-tclargs PART [BUILD]]

source [file join [file dirname [info script]] ip.tcl]

lassign [jali::package_arguments $argv] part build
set sources [jali::sources $build]
foreach name [jali::read_text [file join $jali::root rtl jali_master.f]] {
  lappend sources [file join $jali::root rtl $name]
}
set core [jali::open_ip jali_master $part $sources {} \
  "A programmable lattice cryptoprocessor behind an AXI4 master: the $build build" \
  ap_clk {s_axi_control m_axi_gmem}]

# Vitis connects a master to memory only if one of the kernel's arguments points through it.
set map [ipx::get_memory_maps s_axi_control -of_objects $core]
set ring [ipx::add_register ring [ipx::get_address_blocks -of_objects $map]]
set_property address_offset 0x1000 $ring
set_property size 64 $ring
set_property value m_axi_gmem [ipx::add_register_parameter ASSOCIATED_BUSIF $ring]

set_property auto_family_support_level level_2 $core
set_property sdx_kernel true $core
set_property sdx_kernel_type rtl $core
set_property vitis_drc {ctrl_protocol user_managed} $core
set_property ipi_drc {ignore_freq_hz true} $core
jali::close_ip $core

package_xo -force -xo_path [file join [jali::output_folder vitis] jali_master.xo] \
  -kernel_name jali_master -ctrl_protocol user_managed \
  -ip_directory [file join [jali::output_folder ip] jali_master]
