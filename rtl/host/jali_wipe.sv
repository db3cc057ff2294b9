// Steps through a wipe, which spends only one cycle on a block that nothing has written since the
// last one. After a reset, every block counts as written.
//
// So does the first, always: its cycles are what the engines need to clear their own buffers, and
// what lets the last touches before a wipe arrive.
module jali_wipe
  import jali_pkg::*;
(
    input logic clk_i,
    input logic rst_i,

    input  touch_t [Banks+1:0] touches_i,
    input  logic               start_i,
    output wipe_t              wipe_o,
    output logic               ends_o      // in the last cycle
);
  localparam int unsigned OffsetBits = $bits(wipe_o.step) - $bits(block_t);

  logic [(1<<$bits(block_t))-1:0] touched_q;
  logic [OffsetBits-1:0] offset_q;
  block_t block_q;
  logic active_q, ends_block;

  assign wipe_o = '{active: active_q, step: {block_q, offset_q}};
  assign ends_block = !touched_q[block_q] || &offset_q;
  assign ends_o = &block_q && (!touched_q[$left(touched_q)] || &offset_q);

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < Banks + 2; i++) begin
      if (touches_i[i].valid) touched_q[touches_i[i].block] <= 1'b1;
    end
    if (ends_o) touched_q <= '0;
    touched_q[0] <= 1'b1;

    active_q <= start_i || (active_q && !ends_o);
    offset_q <= active_q && !ends_block ? offset_q + 1'b1 : '0;
    if (ends_block) block_q <= block_q + 1'b1;

    if (rst_i) begin
      touched_q <= '1;
      {active_q, block_q, offset_q} <= '0;
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      start_when_idle : assert (!(start_i && active_q));
      for (int i = 0; i < Banks + 2; i++) assert (block_q == '0 || !touches_i[i].valid);
    end
  end
`endif
endmodule
