// The registers of docs/reference/ring.md. An access that is refused changes nothing.
module jali_ring_registers
  import jali_ring_pkg::*;
(
    input logic clk_i,
    input logic rst_i,

    input  logic        write_i,
    input  logic [15:0] write_address_i,
    input  logic [31:0] write_data_i,
    input  logic [ 3:0] write_strobe_i,
    output logic        write_error_o,
    input  logic [15:0] read_address_i,
    output logic        read_error_o,
    output logic [31:0] read_data_o,

    output logic        waiting_o,
    output logic [63:8] slot_o,     // a cycle behind `head`, as is `waiting_o`
    output logic        stop_o,
    input  logic        ended_i,
    input  logic        quietly_i,
    input  logic        lost_i,
    output logic        irq_o
);
  localparam int unsigned SlotBits = $clog2(RingMostSlots);

  logic [31:8] low_q, slot_q;
  logic [31:0] high_q;
  logic [SlotBits-1:0] last_q, head_q, tail_q, next, number;
  logic irq_enable_q, irq_pending_q, lost_q, empty, is_number, acceptable;

  assign empty = head_q == tail_q;
  assign next = head_q == last_q ? '0 : head_q + 1'b1;
  assign number = write_data_i[SlotBits-1:0];
  assign is_number = write_data_i[31:SlotBits] == '0;
  assign slot_o = {high_q, slot_q};
  assign irq_o = irq_enable_q && irq_pending_q;
  assign write_error_o = !acceptable || write_strobe_i != '1;

  always_comb begin
    unique case (write_address_i)
      RingRegAddressLow: acceptable = empty && write_data_i[7:0] == '0;
      RingRegAddressHigh: acceptable = empty;
      RingRegLast: acceptable = empty && is_number;
      RingRegTail: acceptable = is_number && number <= last_q;
      RingRegStop: acceptable = is_number;
      RingRegIrqEnable, RingRegIrqPending, RingRegStopAll, RingRegLost: acceptable = 1'b1;
      default: acceptable = 1'b0;
    endcase
  end

  // A write takes effect a cycle after it is accepted, when its data is still there.
  logic writes_q;

  always_ff @(posedge clk_i) begin
    writes_q  <= write_i && !write_error_o;
    waiting_o <= !empty && !ended_i;
    slot_q    <= low_q + 24'(head_q);

    if (writes_q) begin
      unique case (write_address_i)
        RingRegAddressLow: low_q <= write_data_i[31:8];
        RingRegAddressHigh: high_q <= write_data_i;
        RingRegLast: {last_q, head_q, tail_q} <= {number, {2 * SlotBits{1'b0}}};
        RingRegTail: tail_q <= number;
        RingRegIrqEnable: irq_enable_q <= write_data_i[0];
        RingRegIrqPending: if (write_data_i[0]) irq_pending_q <= 1'b0;
        RingRegStop: if (!empty && number == head_q) stop_o <= 1'b1;
        RingRegStopAll: if (!empty) {stop_o, tail_q} <= {1'b1, next};
        default: if (write_data_i[0]) lost_q <= 1'b0;
      endcase
    end
    if (ended_i) begin
      {head_q, stop_o} <= {next, 1'b0};
      if (!quietly_i) irq_pending_q <= 1'b1;
      if (lost_i) lost_q <= 1'b1;
    end

    if (rst_i) begin
      {writes_q, waiting_o, stop_o, irq_enable_q, irq_pending_q, lost_q} <= '0;
      {low_q, high_q, last_q, head_q, tail_q} <= '0;
    end
  end

  always_comb begin
    read_error_o = 1'b0;
    unique case (read_address_i)
      RingRegAddressLow: read_data_o = {low_q, 8'd0};
      RingRegAddressHigh: read_data_o = high_q;
      RingRegLast: read_data_o = 32'(last_q);
      RingRegHead: read_data_o = 32'(head_q);
      RingRegTail: read_data_o = 32'(tail_q);
      RingRegIrqEnable: read_data_o = 32'(irq_enable_q);
      RingRegIrqPending: read_data_o = 32'(irq_pending_q);
      RingRegLost: read_data_o = 32'(lost_q);
      default: {read_error_o, read_data_o} = {1'b1, 32'd0};
    endcase
  end
endmodule
