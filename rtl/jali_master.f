master/jali_ring_pkg.sv
master/jali_ring_buffer.sv
master/jali_ring_dma.sv
master/jali_ring_sequencer.sv
master/jali_ring_registers.sv
master/jali_ring_port.sv
master/jali_ring.sv
master/jali_master_top.sv
