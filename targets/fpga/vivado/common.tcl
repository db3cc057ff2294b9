# What the Vivado scripts share. Not yet run in Vivado.

namespace eval jali {
  variable here [file dirname [file normalize [info script]]]
  variable root [file normalize [file join $here .. .. ..]]
  variable constraints [file join $here jali_ooc.xdc]
  variable vlnv jali:crypto:jali:0.1

  # The parts of the Arty A7-100T, the ZedBoard and the ZCU102.
  variable parts {
    xc7a100t xc7a100tcsg324-1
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

  proc sources {} {
    variable root
    set paths {}
    foreach name [read_text [file join $root rtl jali.f]] {
      lappend paths [file join $root rtl $name]
    }
    return $paths
  }

  # The board's files that Vivado has under a name such as pynq-z2, or nothing.
  proc board {name} {
    return [lindex [get_board_parts -quiet -latest_file_version *:$name:*] end]
  }

  # Takes one of the three devices, a board, or any part by its full name.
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

  # Reports on the routed design that is open, and fails if it misses a setup or a hold time.
  proc report {folder} {
    report_utilization -hierarchical -file [file join $folder utilization.txt]
    report_timing_summary -file [file join $folder timing.txt]
    foreach kind {setup hold} {
      set slack [get_property SLACK [get_timing_paths -$kind -max_paths 1]]
      if {$slack eq ""} { error "no path has a $kind constraint; see $folder/timing.txt" }
      if {$slack < 0} { error "timing fails, with a $kind slack of $slack ns; see $folder/timing.txt" }
      lappend slacks "a $kind slack of $slack ns"
    }
    puts "Timing is met, with [join $slacks { and }]. The reports are in $folder."
  }
}
