// Block RAM with one write port and one read port.
//
// Read data appears a cycle later, and stays until the next read or `forget_i`. The caller never
// reads a word in the cycle that writes it.
module jali_ram #(
    parameter int unsigned Width   = 32,
    parameter int unsigned Depth   = 1024,
    parameter int unsigned Strobes = 1
) (
    input  logic                     clk_i,
    input  logic [      Strobes-1:0] write_i,
    input  logic [$clog2(Depth)-1:0] write_address_i,
    input  logic [        Width-1:0] write_data_i,
    input  logic                     read_i,
    input  logic [$clog2(Depth)-1:0] read_address_i,
    input  logic                     forget_i,
    output logic [        Width-1:0] read_data_o
);
  localparam int unsigned Part = Width / Strobes;

  (* ram_style = "block", no_rw_check *) logic [Width-1:0] words[Depth];

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < Strobes; i++) begin
      if (write_i[i]) words[write_address_i][i*Part+:Part] <= write_data_i[i*Part+:Part];
    end
    if (forget_i) read_data_o <= '0;
    else if (read_i) read_data_o <= words[read_address_i];
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    no_read_during_write : assert (!(read_i && |write_i && read_address_i == write_address_i));
  end
`endif
endmodule
