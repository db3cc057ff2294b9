# What packaging the two tops shares. Not yet run in Vivado.

source [file join [file dirname [info script]] common.tcl]

# Returns the part, the build and the target as it was named, from a script's arguments.
proc jali::package_arguments {given} {
  if {[llength $given] > 2} { error "usage: \[-tclargs PART \[BUILD\]\]" }
  lassign [concat $given [lrange {xc7z020 standard} [llength $given] end]] target build
  if {[top $build] ne "jali_top"} { error "the IP wraps jali_top, and '$build' has [top $build]" }
  return [list [part $target] $build $target]
}

# Makes the IP called `name` of the sources and the wrapper NAME_ip.v, and returns it, still open.
proc jali::open_ip {name part sources constraints description clock buses} {
  variable here
  variable vlnv
  lassign [split $vlnv :] vendor library - version

  create_project -force -part $part ${name}_ip [output_folder ip_project]
  add_files -norecurse [concat $sources [list [file join $here ${name}_ip.v]]]
  set_property top ${name}_ip [current_fileset]
  update_compile_order -fileset sources_1
  foreach file $constraints {
    add_files -norecurse -fileset constrs_1 [list $file]
    set_property USED_IN {synthesis implementation out_of_context} [get_files [file tail $file]]
  }

  ipx::package_project -force -import_files -root_dir [file join [output_folder ip] $name] \
    -vendor $vendor -library $library -taxonomy /UserIP
  set core [ipx::current_core]
  set_property name $name $core
  set_property version $version $core
  set_property display_name [string totitle [string map {_ { }} $name]] $core
  set_property description $description $core
  set_property supported_families {artix7 Beta zynq Beta zynquplus Beta} $core
  foreach bus $buses { ipx::associate_bus_interfaces -busif $bus -clock $clock $core }
  return $core
}

proc jali::close_ip {core} {
  ipx::create_xgui_files $core
  ipx::update_checksums $core
  ipx::check_integrity $core
  ipx::save_core $core
  close_project
}
