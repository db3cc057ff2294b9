// Program memory, as one program sees it: from its base on, around the end of the RAM if need be.
//
// A run fetches zeros, which are illegal, from the program's length on. So it never reaches another
// program's code. Data follows a read by one cycle.
module jali_program_memory
  import jali_isa_pkg::*;
(
    input logic        clk_i,
    input logic        running_i,
    input logic        wipe_i,
    input logic [11:0] base_i,
    input logic [12:0] length_i,

    input  logic                fetch_i,
    input  logic         [11:0] fetch_address_i,
    input  logic                read_i,           // the host's, between runs
    input  logic         [ 8:0] read_address_i,
    output instruction_t        data_o,

    input logic [15:0] write_strobe_i,
    input logic [ 9:0] write_address_i,
    input logic [63:0] write_data_i,     // for either half

    input  logic        sums_i,       // the data is a beat of the stream
    input  logic        clear_sum_i,
    output logic [31:0] sum_o
);
  localparam int unsigned Words = jali_build_pkg::ProgramWords;
  typedef logic [$clog2(Words)-1:0] place_t;

  logic [11:0] read_address;
  assign read_address = running_i ? fetch_address_i : 12'(read_address_i);

  function automatic logic [31:0] add(logic [31:0] sum, logic [31:0] word);
    return {sum[4:0], sum[31:5]} ^ word;
  endfunction

  always_ff @(posedge clk_i) begin
    if (clear_sum_i) sum_o <= '0;
    else if (sums_i) sum_o <= add(add(sum_o, write_data_i[31:0]), write_data_i[63:32]);
  end

  jali_ram #(
      .Width  ($bits(instruction_t)),
      .Depth  (Words),
      .Strobes(16)
  ) u_ram (
      .clk_i,
      .write_i(write_strobe_i),
      .write_address_i(place_t'(base_i + 12'(write_address_i))),
      .write_data_i({2{write_data_i}}),
      .read_i(running_i ? fetch_i : read_i),
      .read_address_i(place_t'(base_i + read_address)),
      .forget_i(wipe_i || (running_i && fetch_i && 13'(fetch_address_i) >= length_i)),
      .read_data_o(data_o)
  );
endmodule
