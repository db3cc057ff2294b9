// Program memory, as one program sees it: from its base on, around the end of the RAM if need be.
//
// A run fetches zeros, which are illegal, from the program's length on. So it never reaches another
// program's code. Data follows a read by one cycle.
module jali_program_memory
  import jali_isa_pkg::*;
  import jali_pkg::*;
  import jali_host_pkg::*;
(
    input logic        clk_i,
    input logic        running_i,
    input logic        wipe_i,
    input logic [11:0] base_i,
    input logic [12:0] length_i,

    input  logic                fetch_i,
    input  logic         [11:0] fetch_address_i,
    output instruction_t        data_o,
    output logic                damaged_o,

    input  program_access_t        host_i,        // between runs
    input  logic            [63:0] write_data_i,  // for either half
    output logic            [31:0] sum_o
);
  localparam int unsigned Words = jali_build_pkg::ProgramWords;
  typedef logic [$clog2(Words)-1:0] place_t;

  logic [11:0] read_address;
  assign read_address = running_i ? fetch_address_i : 12'(host_i.read_address);

  function automatic logic [31:0] add(logic [31:0] sum, logic [31:0] word);
    return {sum[4:0], sum[31:5]} ^ word;
  endfunction

  always_ff @(posedge clk_i) begin
    if (host_i.clear_sum) sum_o <= '0;
    else if (host_i.sums) sum_o <= add(add(sum_o, write_data_i[31:0]), write_data_i[63:32]);
  end

  stored_byte_t [7:0] half;
  stored_byte_t [15:0] word;

  for (genvar i = 0; i < 8; i++) begin : g_byte
    assign half[i] = stored(write_data_i[8*i+:8]);
    assign {data_o[64+8*i+:8], data_o[8*i+:8]} = {word[8+i][7:0], word[i][7:0]};
  end

  jali_ram #(
      .Width  ($bits(word)),
      .Depth  (Words),
      .Strobes(16)
  ) u_ram (
      .clk_i,
      .write_i(host_i.strobe),
      .write_address_i(place_t'(base_i + 12'(host_i.write_address))),
      .write_data_i({2{half}}),
      .read_i(running_i ? fetch_i : host_i.read),
      .read_address_i(place_t'(base_i + read_address)),
      .forget_i(wipe_i || (running_i && fetch_i && 13'(fetch_address_i) >= length_i)),
      .read_data_o(word)
  );

  if (Detection) begin : g_parity
    logic odd;
    logic [1:0] ran_q;  // the host may read words that were never written

    always_ff @(posedge clk_i) ran_q <= {ran_q[0] && running_i, running_i};
    jali_parity #($bits(word)) u_parity (.clk_i, .word_i(word), .odd_o(odd));
    assign damaged_o = odd && ran_q[1];
  end else begin : g_plain
    assign damaged_o = 1'b0;
  end
endmodule
