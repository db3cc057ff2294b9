// The controller, the engines and the data memories.
//
// They are held in reset between runs. Every register is either reset or loaded in every cycle, so
// only the RAMs keep a run's data. During a wipe, each unit overwrites its own with constants.
module jali_core
  import jali_isa_pkg::*;
  import jali_pkg::*;
#(
    parameter bit ClockGating = 1'b0
) (
    input logic  clk_i,
    input logic  running_i,
    input logic  serial_i,
    input logic  paused_i,
    input wipe_t wipe_i,

    output touch_t [Banks+1:0] touches_o,

    output logic           finished_o,
    output state_e         outcome_o,
    output fault_e         fault_o,
    output logic    [12:0] pc_o,
    output logic    [10:0] request_word_o,
    output length_t        request_length_o,
    input  logic           resume_i,

    input  logic                long_program_i,
    output logic                fetch_o,
    output logic         [11:0] fetch_address_o,
    input  instruction_t        fetched_i,

    input  logic [31:0] message_length_i,
    input  logic        stream_valid_i,
    input  logic [63:0] stream_data_i,
    output logic        stream_ready_o,

    input  byte_request_t        host_bytes_i,
    output logic          [63:0] host_bytes_o
);
  // `./dev generate` refuses the same, and more. This is for a package that was edited by hand.
  if (!(Lanes inside {2, 4, 8, 16}) || !(Fields inside {1, 2, 4}) || Fields > Lanes) begin : g_rows
    $error("a build has 2, 4, 8 or 16 butterflies, and 1, 2 or 4 fields, but not more fields");
  end
  if (!(HashLanes inside {1, 2})) begin : g_lanes
    $error("a build has 1 or 2 hash lanes");
  end
  if (!(SetOneDepth inside {2, 4, 8, 16}) || !(ArithDepth inside {2, 4, 8, 16, 32})) begin : g_depth
    $error("a queue's depth is a power of two, from 2 to 16, or to 32 for arithmetic");
  end
  if (Slots != 127 || ByteMemory != 16384 || Registers != 16) begin : g_sizes
    $error("the instruction's fields need 127 slots, 16 KiB of byte memory and 16 registers");
  end

  // The dispatcher and each engine have their own reset, a cycle late. The memories stop at once.
  logic [Engines:0] rst_q;

  for (genvar unit = 0; unit <= Engines; unit++) begin : g_reset
    (* keep *) always_ff @(posedge clk_i) rst_q[unit] <= !running_i;
  end

  // ---- Control

  logic [Queues-1:0] push, full, empty;
  logic [Engines-1:0] start, done;
  engine_ops_t queued_ops;
  engine_ops_t [HashLanes-1:0] ops;
  footprint_t footprint;
  logic conflicts, flag_pending, clear, arith_ready, arith_failed, codec_failed;
  logic load, load_allowed;
  logic [10:0] load_word;
  logic [63:0] hash_bytes;

  jali_controller u_controller (
      .*,
      .rst_i(!running_i),
      .wipe_i(wipe_i.active),
      .load_o(load),
      .load_word_o(load_word),
      .load_allowed_i(load_allowed),
      .load_data_i(hash_bytes),
      .push_o(push),
      .ops_o(queued_ops),
      .footprint_o(footprint),
      .full_i(full),
      .empty_i(empty),
      .conflicts_i(conflicts),
      .flag_pending_i(flag_pending),
      .fail_i(codec_failed || arith_failed),
      .clear_o(clear)
  );

  jali_dispatcher u_dispatcher (
      .clk_i,
      .rst_i(rst_q[Engines]),
      .wipe_i(wipe_i.active),
      .push_i(push),
      .ops_i(queued_ops),
      .footprint_i(footprint),
      .full_o(full),
      .empty_o(empty),
      .conflicts_o(conflicts),
      .flag_pending_o(flag_pending),
      .arith_ready_i(arith_ready),
      .start_o(start),
      .ops_o(ops),
      .done_i(done)
  );

  // ---- Clocks. A sponge works on after its instructions, and its registers have enables instead.

  logic [QueueArith:QueueSampler] engine_clk;

  for (genvar queue = QueueSampler; queue <= QueueArith; queue++) begin : g_clock
    jali_engine_clock #(
        .ClockGating(ClockGating)
    ) u_clock (
        .clk_i,
        .busy_i(rst_q[Engines] || !empty[queue] || clear),
        .clk_o(engine_clk[queue])
    );
  end

  // ---- Set 1

  logic [HashLanes-1:0] absorb, absorb_allowed, stream_ready;
  logic [HashLanes-1:0][10:0] absorb_word;
  byte_request_t [HashLanes-1:0] squeeze_bytes;
  byte_request_t codec_bytes;
  logic [63:0] codec_data;
  row_request_t pack_read;
  row_t pack_data;
  logic pack_granted;
  row_request_t [HashLanes:0] fill_write;
  row_t [HashLanes:0] fill_data;
  logic [HashLanes:0] fill_granted;

  assign stream_ready_o = |stream_ready;

  for (genvar lane = 0; lane < HashLanes; lane++) begin : g_hash
    logic released, output_wanted, want_fresh, output_taken;
    logic [ 4:0] output_index;
    logic [63:0] output_word;

    jali_sponge u_sponge (
        .*,
        .rst_i(rst_q[lane]),
        .start_i(start[lane]),
        .op_i(ops[lane].sponge),
        .done_o(done[lane]),
        .read_o(absorb[lane]),
        .read_word_o(absorb_word[lane]),
        .read_allowed_i(absorb_allowed[lane]),
        .read_data_i(hash_bytes),
        .stream_ready_o(stream_ready[lane]),
        .release_i(released),
        .output_wanted_i(output_wanted),
        .want_fresh_i(want_fresh),
        .output_taken_o(output_taken),
        .output_index_i(output_index),
        .output_word_o(output_word)
    );

    jali_sampler u_sampler (
        .clk_i(engine_clk[QueueSampler]),
        .rst_i(rst_q[FirstSampler+lane]),
        .wipe_i(wipe_i.active),
        .start_i(start[FirstSampler+lane]),
        .op_i(ops[lane].sampler),
        .done_o(done[FirstSampler+lane]),
        .release_o(released),
        .output_wanted_o(output_wanted),
        .want_fresh_o(want_fresh),
        .output_taken_i(output_taken),
        .output_index_o(output_index),
        .output_word_i(output_word),
        .bytes_o(squeeze_bytes[lane]),
        .write_o(fill_write[lane]),
        .row_o(fill_data[lane]),
        .granted_i(fill_granted[lane])
    );
  end

  jali_codec u_codec (
      .clk_i(engine_clk[QueueCodec]),
      .rst_i(rst_q[TheCodec]),
      .wipe_i(wipe_i.active),
      .start_i(start[TheCodec]),
      .op_i(ops[0].codec),
      .done_o(done[TheCodec]),
      .failed_o(codec_failed),
      .bytes_o(codec_bytes),
      .bytes_i(codec_data),
      .read_o(pack_read),
      .read_granted_i(pack_granted),
      .row_i(pack_data),
      .write_o(fill_write[HashLanes]),
      .row_o(fill_data[HashLanes]),
      .write_granted_i(fill_granted[HashLanes])
  );

  // ---- Set 2

  row_request_t [2:0] arith_read;
  row_request_t [1:0] arith_write;
  row_t [2:0] arith_operands;
  row_t [1:0] arith_results;
  logic interleave;

  jali_arith u_arith (
      .clk_i(engine_clk[QueueArith]),
      .rst_i(rst_q[TheArith]),
      .start_i(start[TheArith]),
      .op_i(ops[0].arith),
      .ready_o(arith_ready),
      .done_o(done[TheArith]),
      .failed_o(arith_failed),
      .clear_i(clear),
      .read_o(arith_read),
      .read_data_i(arith_operands),
      .write_o(arith_write),
      .write_data_o(arith_results),
      .interleave_o(interleave)
  );

  // ---- Memories

  jali_poly_memory u_poly_memory (
      .clk_i,
      .enable_i(running_i),
      .wipe_i,
      .touches_o(touches_o[Banks-1:0]),
      .arith_read_i(arith_read),
      .arith_data_o(arith_operands),
      .arith_write_i(arith_write),
      .arith_data_i(arith_results),
      .interleave_i(interleave),
      .pack_read_i(pack_read),
      .pack_granted_o(pack_granted),
      .pack_data_o(pack_data),
      .fill_write_i(fill_write),
      .fill_data_i(fill_data),
      .fill_granted_o(fill_granted)
  );

  jali_byte_memory u_byte_memory (
      .clk_i,
      .running_i,
      .paused_i,
      .wipe_i,
      .touches_o(touches_o[Banks+:2]),
      .squeeze_i(squeeze_bytes),
      .absorb_i(absorb),
      .absorb_word_i(absorb_word),
      .absorb_allowed_o(absorb_allowed),
      .load_i(load),
      .load_word_i(load_word),
      .load_allowed_o(load_allowed),
      .hash_data_o(hash_bytes),
      .codec_i(codec_bytes),
      .codec_data_o(codec_data),
      .host_i(host_bytes_i),
      .host_data_o(host_bytes_o)
  );
endmodule
