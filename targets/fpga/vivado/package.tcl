# Packages the core for the IP catalogue, in build/vivado/ip/. Not yet run in Vivado.
#
#   vivado -mode batch -source targets/fpga/vivado/package.tcl [-tclargs PART [BUILD]]

source [file join [file dirname [info script]] common.tcl]

if {[llength $argv] > 2} { error "usage: \[-tclargs PART \[BUILD\]\]" }
lassign [concat $argv [lrange {xc7z020 standard} [llength $argv] end]] target build
set part [jali::part $target]
set repository [jali::output_folder ip]
lassign [split $jali::vlnv :] vendor library name version

create_project -force -part $part jali_ip [jali::output_folder ip_project]
add_files -norecurse [concat [jali::sources $build] [list [file join $jali::here jali_ip.v]]]
set_property top jali_ip [current_fileset]
update_compile_order -fileset sources_1
add_files -norecurse -fileset constrs_1 [list $jali::constraints]
set_property USED_IN {synthesis implementation out_of_context} [get_files jali_ooc.xdc]

ipx::package_project -force -import_files -root_dir [file join $repository $name] \
  -vendor $vendor -library $library -taxonomy /UserIP
set core [ipx::current_core]
set_property name $name $core
set_property version $version $core
set_property display_name Jali $core
set_property description "A programmable lattice cryptoprocessor: the $build build" $core
set_property supported_families {artix7 Beta zynq Beta zynquplus Beta} $core
foreach bus {s_axi s_axis m_axis} {
  ipx::associate_bus_interfaces -busif $bus -clock aclk $core
}
ipx::create_xgui_files $core
ipx::update_checksums $core
ipx::check_integrity $core
ipx::save_core $core
close_project
