# What the Vivado scripts share. Not yet run in Vivado.

namespace eval jali {
  variable here [file dirname [file normalize [info script]]]
  variable root [file normalize [file join $here .. .. ..]]
  variable constraints [file join $here jali_ooc.xdc]
  variable vlnv jali:crypto:jali:0.1

  # The parts of the two Artys, the Nexys Video, the Zybo Z7-10, the ZedBoard and the ZCU102.
  variable parts {
    xc7a35t  xc7a35ticsg324-1L
    xc7a100t xc7a100tcsg324-1
    xc7a200t xc7a200tsbg484-1
    xc7z010  xc7z010clg400-1
    xc7z020  xc7z020clg484-1
    xczu9eg  xczu9eg-ffvb1156-2-e
  }

  proc read_text {path} {
    set file [open $path]
    set text [read $file]
    close $file
    return $text
  }

  proc write_text {path text} {
    set file [open $path w]
    puts -nonewline $file $text
    close $file
  }

  proc sources {{build standard}} {
    variable root
    set builds [lsort [glob -tails -directory [file join $root rtl builds] *]]
    if {$build ni $builds} { error "unknown build '$build': give one of [join $builds {, }]" }
    set listing [expr {$build eq "standard" ? "jali.f" : "jali_$build.f"}]
    set paths {}
    foreach name [read_text [file join $root rtl $listing]] {
      lappend paths [file join $root rtl $name]
    }
    return $paths
  }

  proc top {build} { return [file rootname [file tail [lindex [sources $build] end]]] }

  # The board's files that Vivado has under a name such as pynq-z2, or nothing.
  proc board {name} {
    return [lindex [get_board_parts -quiet -latest_file_version *:$name:*] end]
  }

  # Takes one of those devices, a board, or any part by its full name.
  proc part {name} {
    variable parts
    if {[board $name] ne ""} { return [get_property PART_NAME [get_board_parts [board $name]]] }
    if {[dict exists $parts $name]} { set name [dict get $parts $name] }
    if {[llength [get_parts -quiet $name]] != 1} {
      error "unknown part '$name': give one of [join [dict keys $parts] {, }], a full name,\
        or a board whose files are installed"
    }
    return $name
  }

  # Results go under build/vivado/ in the current folder.
  proc output_folder {name} {
    set folder [file normalize [file join build vivado $name]]
    file mkdir $folder
    return $folder
  }

  # Synthesizes, places and routes a build out of context, under the constraints in `text`.
  proc route_alone {part build folder text} {
    set constraints [file join $folder jali_ooc.xdc]
    write_text $constraints $text
    read_verilog -sv [sources $build]
    read_xdc -mode out_of_context [list $constraints]
    synth_design -mode out_of_context -top [top $build] -part $part
    opt_design
    place_design
    phys_opt_design
    route_design
    write_checkpoint -force [file join $folder jali_top.dcp]
  }

  proc write_reports {folder} {
    report_utilization -hierarchical -file [file join $folder utilization.txt]
    report_timing_summary -file [file join $folder timing.txt]
  }

  # The worst, in ns. `kind` is setup or hold.
  proc slack {kind folder} {
    set slack [get_property SLACK [get_timing_paths -$kind -max_paths 1]]
    if {$slack eq ""} { error "no path has a $kind constraint; see $folder/timing.txt" }
    return $slack
  }

  # Reports on the routed design that is open, and fails if it misses a setup or a hold time.
  proc report {folder} {
    write_reports $folder
    foreach kind {setup hold} {
      set slack [slack $kind $folder]
      if {$slack < 0} { error "timing fails, with a $kind slack of $slack ns; see $folder/timing.txt" }
      lappend slacks "a $kind slack of $slack ns"
    }
    puts "Timing is met, with [join $slacks { and }]. The reports are in $folder."
  }
}
