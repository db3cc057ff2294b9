// Holds the engines, which are not doubled, to what the dispatcher gave them.
//
// An engine may finish only what it has started, and write bytes only in the words of its
// instruction's range. So a fault in one can spoil that instruction's result, which firmware can
// compute again, but not the key, nor a result that has been checked. A watchdog ends a hang.
module jali_guard
  import jali_pkg::*;
(
    input logic clk_i,
    input logic running_i,
    input logic waits_i,    // for the host
    input logic moves_i,    // the controller or a sponge reads a memory

    input logic [Engines-1:0] start_i,
    input logic [Engines-1:0] done_i,
    /* verilator lint_off UNUSEDSIGNAL */
    input engine_ops_t   [HashLanes-1:0] ops_i,
    input byte_request_t [  HashLanes:0] bytes_i,  // {codec, samplers}
    /* verilator lint_on UNUSEDSIGNAL */

    output logic alarm_o
);
  logic [Engines-1:0] busy;

  for (genvar engine = 0; engine < Engines; engine++) begin : g_engine
    // Only arithmetic overlaps its instructions.
    typedef logic [(engine == TheArith ? 2 : 0):0] count_t;
    count_t started_q;

    assign busy[engine] = started_q != '0;

    always_ff @(posedge clk_i) begin
      started_q <= started_q + count_t'(start_i[engine]) - count_t'(done_i[engine]);
      if (!running_i) started_q <= '0;
    end
  end

  logic [HashLanes:0] asks, strays;

  for (genvar writer = 0; writer <= HashLanes; writer++) begin : g_writer
    address_t address;
    length_t length;
    logic may_write, wrote_q, allowed_q;
    logic [10:0] word_q, first_q, last_q;

    if (writer < HashLanes) begin : g_sampler
      assign {address, length} = {ops_i[writer].sampler.value[13:0], ops_i[writer].sampler.length};
      assign may_write = ops_i[writer].sampler.kind == SampleBytes;
    end else begin : g_codec
      assign {address, length} = {ops_i[0].codec.address, ops_i[0].codec.length};
      assign may_write = !(ops_i[0].codec.kind inside
          {CodecUnpack, CodecUnpackHints, CodecUnpackRice, CodecCompare, CodecMaskedRead});
    end

    always_ff @(posedge clk_i) begin
      wrote_q <= running_i && bytes_i[writer].valid && bytes_i[writer].strobe != '0;
      allowed_q <= may_write && busy[FirstSampler+writer];
      {word_q, first_q} <= {bytes_i[writer].word, address[13:3]};
      last_q <= 11'((length_t'(address) + length - 1'b1) >> 3);
    end

    assign asks[writer] = bytes_i[writer].valid;
    assign strays[writer] = wrote_q && !(allowed_q && word_q >= first_q && word_q <= last_q);
  end

  // Nothing in order is quiet for half as long: at worst, a slot is sampled at the lowest rate.
  logic [13:0] quiet_q;

  always_ff @(posedge clk_i) begin
    quiet_q <= !running_i || waits_i || moves_i || {asks, done_i} != '0 ? '0 : quiet_q + 1'b1;
    alarm_o <= (running_i && (done_i & ~busy) != '0) || strays != '0 || quiet_q[13];
  end
endmodule
