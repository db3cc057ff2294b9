// A second controller and dispatcher. They see what the first see, and must do what those do.
module jali_shadow
  import jali_isa_pkg::*;
  import jali_pkg::*;
  import jali_host_pkg::*;
(
    input logic                       clk_i,
    /* verilator lint_off UNUSEDSIGNAL */
    input orders_t                    orders_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input instruction_t               fetched_i,
    input logic                       load_allowed_i,
    input logic         [       63:0] load_data_i,
    input logic                       fail_i,
    input logic                       arith_ready_i,
    input logic         [Engines-1:0] done_i,

    // What the first ones do.
    input progress_t                   progress_i,
    input logic        [         12:0] fetch_i,     // whether, and where
    input logic        [         11:0] load_i,      // likewise
    input logic                        clear_i,
    input logic        [  Engines-1:0] start_i,
    input engine_ops_t [HashLanes-1:0] ops_i,

    output logic differs_o  // in the last cycle
);
  progress_t progress;
  logic [12:0] fetch;
  logic [11:0] load;
  logic [Queues-1:0] push, full, empty;
  logic [Engines-1:0] start;
  engine_ops_t queued_ops;
  engine_ops_t [HashLanes-1:0] ops;
  footprint_t footprint;
  logic rst_q, conflicts, flag_pending, clear;

  (* keep *) always_ff @(posedge clk_i) rst_q <= !orders_i.running;

  always_ff @(posedge clk_i) begin
    differs_o <= orders_i.running && {progress, fetch, load, clear, start, ops}
        != {progress_i, fetch_i, load_i, clear_i, start_i, ops_i};
  end

  jali_controller u_controller (
      .*,
      .rst_i(!orders_i.running),
      .wipe_i(orders_i.wipe.active),
      .serial_i(orders_i.serial),
      .long_program_i(orders_i.long_program),
      .finished_o(progress.finished),
      .outcome_o(progress.outcome),
      .fault_o(progress.fault),
      .pc_o(progress.pc),
      .request_word_o(progress.request_word),
      .request_length_o(progress.request_length),
      .resume_i(orders_i.resume),
      .fetch_o(fetch[12]),
      .fetch_address_o(fetch[11:0]),
      .load_o(load[11]),
      .load_word_o(load[10:0]),
      .push_o(push),
      .ops_o(queued_ops),
      .footprint_o(footprint),
      .full_i(full),
      .empty_i(empty),
      .conflicts_i(conflicts),
      .flag_pending_i(flag_pending),
      .clear_o(clear)
  );

  jali_dispatcher u_dispatcher (
      .*,
      .rst_i(rst_q),
      .wipe_i(orders_i.wipe.active),
      .push_i(push),
      .ops_i(queued_ops),
      .footprint_i(footprint),
      .full_o(full),
      .empty_o(empty),
      .conflicts_o(conflicts),
      .flag_pending_o(flag_pending),
      .start_o(start),
      .ops_o(ops)
  );
endmodule
