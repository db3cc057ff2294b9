// Block RAM of 64-bit words with two ports, each of which reads or writes.
//
// Read data appears a cycle later, and stays until that port's next request. With `forget_i`, a
// request gives zeros, and reads nothing. No port reads or writes a word that the other is writing.
// `parity_o` has the bits that a build with detection keeps with the data's bytes.
module jali_byte_ram
  import jali_pkg::*;
(
    input  logic                      clk_i,
    input  byte_request_t [1:0]       request_i,
    input  logic          [1:0]       forget_i,
    output logic          [1:0][63:0] data_o,
    output logic          [1:0][ 7:0] parity_o
);
  // Two bytes wide, as a block RAM of this depth is.
  for (genvar column = 0; column < 4; column++) begin : g_column
    // Synthesis tools recognise a two-port RAM by its process for each port. Those are not
    // always_ff, whose variables no other process may write.
    /* verilator lint_off MULTIDRIVEN */
    (* ram_style = "block", no_rw_check *)
    logic [2*$bits(stored_byte_t)-1:0] words[jali_isa_pkg::ByteMemory/8];
    /* verilator lint_on MULTIDRIVEN */

    for (genvar port = 0; port < 2; port++) begin : g_port
      stored_byte_t [1:0] data_q;

      always @(posedge clk_i) begin
        if (request_i[port].valid) begin
          for (int i = 0; i < 2; i++) begin
            if (request_i[port].strobe[2*column+i]) begin
              words[request_i[port].word][$bits(stored_byte_t)*i+:$bits(stored_byte_t)] <=
                  stored(request_i[port].data[16*column+8*i+:8]);
            end
          end
          data_q <= forget_i[port] ? '0 : words[request_i[port].word];
        end
      end

      assign data_o[port][16*column+:16] = {data_q[1][7:0], data_q[0][7:0]};
      assign parity_o[port][2*column+:2] =
          Detection ? {data_q[1][ParityBit], data_q[0][ParityBit]} : '0;
    end
  end

`ifndef SYNTHESIS
  logic [1:0] uses;

  for (genvar port = 0; port < 2; port++) begin : g_use
    assign uses[port] = request_i[port].valid && (!forget_i[port] || request_i[port].strobe != '0);
  end

  always_ff @(posedge clk_i) begin
    if (&uses && request_i[0].word == request_i[1].word) begin
      no_collision : assert ((request_i[0].strobe | request_i[1].strobe) == '0);
    end
  end
`endif
endmodule
