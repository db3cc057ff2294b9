# Builds a Zynq-7000 system of the core and an AXI DMA, up to its bitstream. Not yet run in Vivado.
# jali.dtso has the same addresses, interrupt and clock.
#
#   vivado -mode batch -source targets/fpga/vivado/zynq.tcl [-tclargs BOARD|PART]

# This takes the same argument, and sets `target`, `part` and `repository`.
source [file join [file dirname [info script]] package.tcl]

if {![string match xc7z* $part]} { error "$part is not a Zynq-7000" }
set folder [jali::output_folder zynq]
create_project -force -part $part jali_zynq $folder
set board [jali::board $target]
if {$board ne ""} { set_property board_part $board [current_project] }
set_property ip_repo_paths [list $repository] [current_project]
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

# The DMA reaches only as much DDR as is declared here, and Linux puts DMA buffers near the top of
# what it has. A board's preset gives the size. With only a part, it is a Zynq-7000's most, 1 GB.
add_cell ps xilinx.com:ip:processing_system7
apply_bd_automation -rule xilinx.com:bd_rule:processing_system7 \
  -config [list make_external "FIXED_IO, DDR" apply_board_preset [expr {$board ne ""}]] \
  [get_bd_cells ps]
if {$board eq ""} {
  configure ps {PCW_UIPARAM_DDR_PARTNO "MT41K256M16 RE-125" PCW_UIPARAM_DDR_BUS_WIDTH "32 Bit"}
}

# After the preset, which would undo these.
configure ps {
  PCW_FPGA0_PERIPHERAL_FREQMHZ 100
  PCW_USE_M_AXI_GP0 1
  PCW_USE_S_AXI_HP0 1
  PCW_S_AXI_HP0_DATA_WIDTH 64
  PCW_USE_FABRIC_INTERRUPT 1
  PCW_IRQ_F2P_INTR 1
}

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
add_cell core $jali::vlnv
add_cell control xilinx.com:ip:smartconnect {NUM_SI 1 NUM_MI 2}
add_cell memory xilinx.com:ip:smartconnect {NUM_SI 2 NUM_MI 1}
add_cell resets xilinx.com:ip:proc_sys_reset

connect_bus ps/M_AXI_GP0 control/S00_AXI
connect_bus control/M00_AXI core/s_axi
connect_bus control/M01_AXI dma/S_AXI_LITE
connect_bus dma/M_AXIS_MM2S core/s_axis
connect_bus core/m_axis dma/S_AXIS_S2MM
connect_bus dma/M_AXI_MM2S memory/S00_AXI
connect_bus dma/M_AXI_S2MM memory/S01_AXI
connect_bus memory/M00_AXI ps/S_AXI_HP0

connect ps/FCLK_CLK0 ps/M_AXI_GP0_ACLK ps/S_AXI_HP0_ACLK resets/slowest_sync_clk control/aclk \
  memory/aclk core/aclk dma/s_axi_lite_aclk dma/m_axi_mm2s_aclk dma/m_axi_s2mm_aclk
connect ps/FCLK_RESET0_N resets/ext_reset_in
connect resets/interconnect_aresetn control/aresetn memory/aresetn
connect resets/peripheral_aresetn core/aresetn dma/axi_resetn

# The driver polls the DMA, so only the core interrupts.
connect core/irq ps/IRQ_F2P

map_address ps/Data 0x43C00000 core/s_axi
map_address ps/Data 0x40400000 dma/S_AXI_LITE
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

# For Bootgen, which turns the bitstream into the form that Linux loads.
jali::write_text [file join $folder jali.bif] "all:\n{\n  jali.bit\n}\n"
