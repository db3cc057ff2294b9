# Builds a Zynq system around the core, up to its bitstream. Not yet run in Vivado.
# The overlays beside this file have the same addresses, interrupt and clock.
#
#   vivado -mode batch -source targets/fpga/vivado/zynq.tcl [-tclargs BOARD|PART [BUILD]]

# A board's build, and whether it has room for a DMA engine. Any other is like the PYNQ-Z2.
set presets {
  pynq-z2    {standard 1}
  zybo-z7-10 {compact  0}
  zcu102     {fast     1}
}
set preset [lindex $argv 0]
if {![dict exists $presets $preset]} { set preset pynq-z2 }
lassign [dict get $presets $preset] build has_dma
if {[llength $argv] == 1} { lappend argv $build }

# This takes the same arguments, and sets `target`, `build` and `part`.
source [file join [file dirname [info script]] package.tcl]

set board [jali::board $target]
set is_ultrascale [string match xczu* $part]
if {![string match xc7z* $part] && !($is_ultrascale && $board ne "")} {
  error "$target is not a Zynq-7000, nor a board with a Zynq UltraScale+"
}
set folder [jali::output_folder zynq]
create_project -force -part $part jali_zynq $folder
if {$board ne ""} { set_property board_part $board [current_project] }
set_property ip_repo_paths [list [jali::output_folder ip]] [current_project]
update_ip_catalog
create_bd_design system

proc configure {name settings} {
  dict for {key value} $settings { lappend properties CONFIG.$key $value }
  if {[dict size $settings]} { set_property -dict $properties [get_bd_cells $name] }
}

proc add_cell {name vlnv {settings {}}} {
  create_bd_cell -type ip -vlnv $vlnv $name
  configure $name $settings
}

proc connect_bus {from to} { connect_bd_intf_net [get_bd_intf_pins $from] [get_bd_intf_pins $to] }

proc connect {from args} {
  foreach to $args { connect_bd_net [get_bd_pins $from] [get_bd_pins $to] }
}

proc map_address {space offset segment} {
  assign_bd_address -target_address_space [get_bd_addr_spaces $space] -offset $offset -range 64K \
    [get_bd_addr_segs -of_objects [get_bd_intf_pins $segment]]
}

# A board's files set up the processor first, as that would undo the settings that follow.
if {$is_ultrascale} {
  add_cell ps xilinx.com:ip:zynq_ultra_ps_e
  apply_bd_automation -rule xilinx.com:bd_rule:zynq_ultra_ps_e -config {apply_board_preset 1} \
    [get_bd_cells ps]
  configure ps [subst {
    PSU__CRL_APB__PL0_REF_CTRL__FREQMHZ 100
    PSU__USE__M_AXI_GP0 1
    PSU__USE__M_AXI_GP1 0
    PSU__USE__M_AXI_GP2 0
    PSU__USE__S_AXI_GP2 $has_dma
    PSU__USE__IRQ0 1
  }]
  array set ps {
    clock pl_clk0  reset pl_resetn0  irq pl_ps_irq0
    master M_AXI_HPM0_FPD  master_clock maxihpm0_fpd_aclk
    slave S_AXI_HP0_FPD    slave_clock saxihp0_fpd_aclk
    core_address 0xA0000000  dma_address 0xA0010000
  }
} else {
  add_cell ps xilinx.com:ip:processing_system7
  apply_bd_automation -rule xilinx.com:bd_rule:processing_system7 \
    -config [list make_external "FIXED_IO, DDR" apply_board_preset [expr {$board ne ""}]] \
    [get_bd_cells ps]
  # The DMA reaches only as much DDR as is declared, and Linux puts DMA buffers near the top of what
  # it has. A board's files give the size. With only a part, it is a Zynq-7000's most, 1 GB.
  if {$board eq ""} {
    configure ps {PCW_UIPARAM_DDR_PARTNO "MT41K256M16 RE-125" PCW_UIPARAM_DDR_BUS_WIDTH "32 Bit"}
  }
  configure ps [subst {
    PCW_FPGA0_PERIPHERAL_FREQMHZ 100
    PCW_USE_M_AXI_GP0 1
    PCW_USE_S_AXI_HP0 $has_dma
    PCW_USE_FABRIC_INTERRUPT 1
    PCW_IRQ_F2P_INTR 1
  }]
  if {$has_dma} { configure ps {PCW_S_AXI_HP0_DATA_WIDTH 64} }
  array set ps {
    clock FCLK_CLK0  reset FCLK_RESET0_N  irq IRQ_F2P
    master M_AXI_GP0  master_clock M_AXI_GP0_ACLK
    slave S_AXI_HP0   slave_clock S_AXI_HP0_ACLK
    core_address 0x43C00000  dma_address 0x40400000
  }
}

add_cell core $jali::vlnv
add_cell resets xilinx.com:ip:proc_sys_reset

if {$has_dma} {
  # Direct register mode. Buffers are aligned, so there is no realignment engine.
  add_cell dma xilinx.com:ip:axi_dma {
    c_include_sg 0
    c_sg_include_stscntrl_strm 0
    c_sg_length_width 26
    c_m_axi_mm2s_data_width 64
    c_m_axis_mm2s_tdata_width 64
    c_m_axi_s2mm_data_width 64
    c_s_axis_s2mm_tdata_width 64
    c_mm2s_burst_size 16
    c_s2mm_burst_size 16
  }
  add_cell control xilinx.com:ip:smartconnect {NUM_SI 1 NUM_MI 2}
  add_cell memory xilinx.com:ip:smartconnect {NUM_SI 2 NUM_MI 1}
  connect_bus ps/$ps(master) control/S00_AXI
  connect_bus control/M00_AXI core/s_axi
  connect_bus control/M01_AXI dma/S_AXI_LITE
  connect_bus dma/M_AXIS_MM2S core/s_axis
  connect_bus core/m_axis dma/S_AXIS_S2MM
  connect_bus dma/M_AXI_MM2S memory/S00_AXI
  connect_bus dma/M_AXI_S2MM memory/S01_AXI
  connect_bus memory/M00_AXI ps/$ps(slave)
  connect ps/$ps(clock) ps/$ps(slave_clock) memory/aclk dma/s_axi_lite_aclk dma/m_axi_mm2s_aclk \
    dma/m_axi_s2mm_aclk
  connect resets/interconnect_aresetn memory/aresetn
  connect resets/peripheral_aresetn dma/axi_resetn
  map_address ps/Data $ps(dma_address) dma/S_AXI_LITE
} else {
  # Far smaller than a SmartConnect. The streams stay open, and no command of the driver uses them.
  add_cell control xilinx.com:ip:axi_protocol_converter
  connect_bus ps/$ps(master) control/S_AXI
  connect_bus control/M_AXI core/s_axi
}

connect ps/$ps(clock) ps/$ps(master_clock) resets/slowest_sync_clk control/aclk core/aclk
connect ps/$ps(reset) resets/ext_reset_in
connect resets/interconnect_aresetn control/aresetn
connect resets/peripheral_aresetn core/aresetn

# The driver polls the DMA, so only the core interrupts.
connect core/irq ps/$ps(irq)

map_address ps/Data $ps(core_address) core/s_axi
assign_bd_address ;# what is left: DDR, for the DMA's two masters

validate_bd_design
save_bd_design
add_files -norecurse [list [make_wrapper -top -files [get_files system.bd]]]
set_property top system_wrapper [current_fileset]

launch_runs impl_1 -to_step write_bitstream
wait_on_run impl_1
if {[get_property PROGRESS [get_runs impl_1]] ne "100%"} { error "the build failed; see $folder" }
open_run impl_1
jali::report $folder
write_bitstream -force [file join $folder jali.bit]
write_hw_platform -fixed -include_bit -force [file join $folder jali.xsa]

# PYNQ looks for this beside the bitstream.
set handoff [glob -directory $folder jali_zynq.*/sources_1/bd/system/hw_handoff/system.hwh]
file copy -force [lindex $handoff 0] [file join $folder jali.hwh]

# For Bootgen, which turns the bitstream into the form that Linux loads.
jali::write_text [file join $folder jali.bif] "all:\n{\n  jali.bit\n}\n"
