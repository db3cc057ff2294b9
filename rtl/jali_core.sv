// The controller, the engines and the memories.
//
// They are held in reset between runs. Every register is either reset or loaded in every cycle, so
// only the RAMs keep a run's data. During a wipe, each unit overwrites its own with constants.
module jali_core
  import jali_isa_pkg::*;
  import jali_pkg::*;
  import jali_host_pkg::*;
#(
    parameter bit ClockGating = 1'b0
) (
    input  logic     clk_i,
    input  orders_t  orders_i,
    input  access_t  access_i,
    output reports_t reports_o,
    output logic     alarm_o,    // with detection or masking: something is wrong

    /* verilator lint_off UNUSEDSIGNAL */
    input  logic        entropy_valid_i,
    input  logic [63:0] entropy_i,
    /* verilator lint_on UNUSEDSIGNAL */
    output logic        entropy_ready_o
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
  if ((Detection || Masking) && !Lock) begin : g_secure
    $error("detection and masking need the lock");
  end

  logic running, wiping;
  assign {running, wiping} = {orders_i.running, orders_i.wipe.active};

  // The dispatcher and each engine have their own reset, a cycle late. The memories stop at once.
  logic [Engines:0] rst_q;

  for (genvar unit = 0; unit <= Engines; unit++) begin : g_reset
    (* keep *) always_ff @(posedge clk_i) rst_q[unit] <= !running;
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
  progress_t progress;
  logic fetch;
  logic [11:0] fetch_address;
  instruction_t fetched;

  jali_controller u_controller (
      .clk_i,
      .rst_i(!running),
      .wipe_i(wiping),
      .serial_i(orders_i.serial),
      .long_program_i(orders_i.long_program),
      .finished_o(progress.finished),
      .outcome_o(progress.outcome),
      .fault_o(progress.fault),
      .pc_o(progress.pc),
      .request_word_o(progress.request_word),
      .request_length_o(progress.request_length),
      .resume_i(orders_i.resume),
      .fetch_o(fetch),
      .fetch_address_o(fetch_address),
      .fetched_i(fetched),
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
      .wipe_i(wiping),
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

  for (genvar lane = 0; lane < HashLanes; lane++) begin : g_hash
    logic released, output_wanted, want_fresh, output_taken;
    logic [ 4:0] output_index;
    logic [63:0] output_word;

    jali_sponge u_sponge (
        .clk_i,
        .rst_i(rst_q[lane]),
        .start_i(start[lane]),
        .op_i(ops[lane].sponge),
        .done_o(done[lane]),
        .read_o(absorb[lane]),
        .read_word_o(absorb_word[lane]),
        .read_allowed_i(absorb_allowed[lane]),
        .read_data_i(hash_bytes),
        .message_length_i(orders_i.message_length),
        .stream_valid_i(access_i.message_valid),
        .stream_data_i(access_i.message_data),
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
        .wipe_i(wiping),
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

  logic codec_start, codec_done, blank, starved;
  byte_request_t codec_request;

  jali_codec u_codec (
      .clk_i(engine_clk[QueueCodec]),
      .rst_i(rst_q[TheCodec]),
      .wipe_i(wiping),
      .start_i(codec_start),
      .op_i(ops[0].codec),
      .done_o(codec_done),
      .failed_o(codec_failed),
      .bytes_o(codec_request),
      .bytes_i(codec_data),
      .read_o(pack_read),
      .read_granted_i(pack_granted),
      .row_i(pack_data),
      .write_o(fill_write[HashLanes]),
      .row_o(fill_data[HashLanes]),
      .write_granted_i(fill_granted[HashLanes])
  );

  // The masker shares the codec's queue and port. The queue's entry, which the shadow checks, says
  // whose they are, so that no fault in an idle masker can take them.
  if (Masking) begin : g_masking
    logic masked, reads, masker_done, wants_entropy;
    byte_request_t request;

    jali_masker u_masker (
        .clk_i(engine_clk[QueueCodec]),
        .rst_i(rst_q[TheCodec]),
        .start_i(start[TheCodec] && masked),
        .op_i(ops[0].codec),
        .done_o(masker_done),
        .starved_o(starved),
        .entropy_valid_i,
        .entropy_i,
        .entropy_ready_o(wants_entropy),
        .bytes_o(request),
        .bytes_i(codec_data)
    );

    assign masked = ops[0].codec.kind inside {CodecMaskedRead, CodecMaskedWrite};
    assign codec_start = start[TheCodec] && !masked;
    assign done[TheCodec] = masked ? masker_done : codec_done;
    assign codec_bytes = masked ? request : codec_request;
    assign reads = request.valid && request.strobe == '0;
    assign blank = masked && running && !orders_i.paused && !reads;
    assign entropy_ready_o = running && wants_entropy;
  end else begin : g_unmasked
    assign codec_start = start[TheCodec];
    assign done[TheCodec] = codec_done;
    assign codec_bytes = codec_request;
    assign {blank, starved, entropy_ready_o} = '0;
  end

  // ---- Set 2

  row_request_t [2:0] arith_read;
  row_request_t [1:0] arith_write;
  row_t [2:0] arith_operands;
  row_t [1:0] arith_results;
  logic interleave;
  logic [3:0] damaged;  // a parity error, in each of the memories

  jali_arith u_arith (
      .clk_i(engine_clk[QueueArith]),
      .rst_i(rst_q[TheArith]),
      .start_i(start[TheArith]),
      .op_i(ops[0].arith),
      .ready_o(arith_ready),
      .done_o(done[TheArith]),
      .failed_o(arith_failed),
      .clear_i(clear),
      .damaged_o(damaged[0]),
      .read_o(arith_read),
      .read_data_i(arith_operands),
      .write_o(arith_write),
      .write_data_o(arith_results),
      .interleave_o(interleave)
  );

  // ---- Memories

  touch_t [Banks+1:0] touches;
  logic [63:0] host_bytes;
  logic [31:0] program_sum;

  assign reports_o = {progress, touches, |stream_ready, host_bytes, fetched, program_sum};

  jali_poly_memory u_poly_memory (
      .clk_i,
      .enable_i(running),
      .wipe_i(orders_i.wipe),
      .touches_o(touches[Banks-1:0]),
      .damaged_o(damaged[1]),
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
      .running_i(running),
      .paused_i(orders_i.paused),
      .wipe_i(orders_i.wipe),
      .key_words_i(orders_i.key_words),
      .touches_o(touches[Banks+:2]),
      .damaged_o(damaged[2]),
      .squeeze_i(squeeze_bytes),
      .absorb_i(absorb),
      .absorb_word_i(absorb_word),
      .absorb_allowed_o(absorb_allowed),
      .load_i(load),
      .load_word_i(load_word),
      .load_allowed_o(load_allowed),
      .hash_data_o(hash_bytes),
      .codec_i(codec_bytes),
      .blank_i(blank),
      .codec_data_o(codec_data),
      .host_i(access_i.bytes),
      .host_data_o(host_bytes)
  );

  jali_program_memory u_program_memory (
      .clk_i,
      .running_i(running),
      .wipe_i(wiping),
      .base_i(orders_i.program_base),
      .length_i(orders_i.program_length),
      .fetch_i(fetch),
      .fetch_address_i(fetch_address),
      .data_o(fetched),
      .damaged_o(damaged[3]),
      .host_i(access_i.code),
      .write_data_i(access_i.bytes.data),
      .sum_o(program_sum)
  );

  // ---- Detection

  logic [1:0] alarms;
  assign alarm_o = {alarms, damaged, starved} != '0;

  if (Detection) begin : g_detection
    // Left whole, so that synthesis does not merge it with what it checks.
    (* keep_hierarchy *)
    jali_shadow u_shadow (
        .clk_i,
        .orders_i,
        .fetched_i(fetched),
        .load_allowed_i(load_allowed),
        .load_data_i(hash_bytes),
        .fail_i(codec_failed || arith_failed),
        .arith_ready_i(arith_ready),
        .done_i(done),
        .progress_i(progress),
        .fetch_i({fetch, fetch_address}),
        .load_i({load, load_word}),
        .clear_i(clear),
        .start_i(start),
        .ops_i(ops),
        .differs_o(alarms[0])
    );

    jali_guard u_guard (
        .clk_i,
        .running_i(running),
        .waits_i(orders_i.paused || stream_ready != '0),
        .moves_i(fetch || absorb != '0),
        .start_i(start),
        .done_i(done),
        .ops_i(ops),
        .bytes_i({codec_bytes, squeeze_bytes}),
        .alarm_o(alarms[1])
    );
  end else begin : g_plain
    assign alarms = '0;
  end
endmodule
