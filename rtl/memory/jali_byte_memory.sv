// Byte memory and who may use it. Data follows a read by one cycle, and two for the codec.
//
// One port serves hashing: a sampler's writes first, then the absorbers' reads, then the
// controller's. The other belongs to the codec while a program runs, and to the host between runs
// and in a pause. A wipe takes both.
module jali_byte_memory
  import jali_pkg::*;
(
    input logic         clk_i,
    input logic         running_i,
    input logic         paused_i,
    input wipe_t        wipe_i,
    input logic  [11:0] key_words_i,  // which a wipe spares

    output touch_t [1:0] touches_o,  // a cycle after each write but a wipe's
    output logic         damaged_o,

    input  byte_request_t [HashLanes-1:0]       squeeze_i,        // one at a time
    input  logic          [HashLanes-1:0]       absorb_i,
    input  logic          [HashLanes-1:0][10:0] absorb_word_i,
    output logic          [HashLanes-1:0]       absorb_allowed_o,

    input  logic                 load_i,
    input  logic          [10:0] load_word_i,
    output logic                 load_allowed_o,
    output logic          [63:0] hash_data_o,

    input  byte_request_t        codec_i,
    input  logic                 blank_i,       // the codec's port gives zeros
    output logic          [63:0] codec_data_o,
    input  byte_request_t        host_i,
    output logic          [63:0] host_data_o
);
  byte_request_t [1:0] request;
  byte_request_t squeeze;
  logic [10:0] absorb_word;
  logic [9:0] wipe_step;

  assign wipe_step = wipe_i.step[$left(wipe_i.step)-:10];
  assign squeeze = squeeze_i[0].valid ? squeeze_i[0] : squeeze_i[HashLanes-1];
  assign absorb_word = absorb_i[0] ? absorb_word_i[0] : absorb_word_i[HashLanes-1];
  assign absorb_allowed_o = squeeze.valid ? '0 : HashLanes'({!absorb_i[0], 1'b1});
  assign load_allowed_o = !squeeze.valid && absorb_i == '0;

  always_comb begin
    request[0] = '{
        valid: running_i && (squeeze.valid || absorb_i != '0 || load_i),
        word: squeeze.valid ? squeeze.word : absorb_i != '0 ? absorb_word : load_word_i,
        strobe: squeeze.valid ? squeeze.strobe : '0,
        data: squeeze.data
    };
    request[1] = running_i && !paused_i ? codec_i : host_i;
    if (blank_i) request[1].valid = 1'b1;
    if (wipe_i.active) begin
      // The sampler is in reset, so its data is zero already.
      request[0] = '{valid: 1'b1, word: {wipe_step, 1'b0}, strobe: '1, data: squeeze.data};
      request[1] = '{valid: 1'b1, word: {wipe_step, 1'b1}, strobe: '1, data: '0};
      if (Lock && {1'b0, wipe_step, 1'b0} < key_words_i) request[0].strobe = '0;
      if (Lock && {1'b0, wipe_step, 1'b1} < key_words_i) request[1].strobe = '0;
    end
  end

  logic [1:0][7:0] parity;

  jali_byte_ram u_ram (
      .clk_i,
      .request_i(request),
      .forget_i({wipe_i.active || blank_i, wipe_i.active}),
      .data_o({host_data_o, hash_data_o}),
      .parity_o(parity)
  );

  if (Detection) begin : g_parity
    logic [1:0] odd;

    // Apart, as both ports may read the same damaged word.
    jali_parity u_hash (.clk_i, .word_i({parity[0], hash_data_o}), .odd_o(odd[0]));
    jali_parity u_host (.clk_i, .word_i({parity[1], host_data_o}), .odd_o(odd[1]));
    assign damaged_o = odd != '0;
  end else begin : g_plain
    logic unused;
    assign {damaged_o, unused} = {1'b0, ^parity};
  end

  always_ff @(posedge clk_i) begin
    codec_data_o <= host_data_o;
    for (int port = 0; port < 2; port++) begin
      touches_o[port] <= '{
          valid: request[port].valid && request[port].strobe != '0 && !wipe_i.active,
          block: request[port].word[10-:$bits(block_t)]
      };
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (wipe_i.active) begin
      wipe_between_runs : assert (!running_i && !host_i.valid);
    end
  end
`endif
endmodule
