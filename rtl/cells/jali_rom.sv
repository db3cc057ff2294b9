// Block RAM that is only read. Data appears a cycle later.
//
// An ASIC has no initial values: there, index `Contents` itself.
module jali_rom #(
    parameter int unsigned Width = 8,
    parameter int unsigned Depth = 512,
    parameter logic [Depth-1:0][Width-1:0] Contents = '0
) (
    input  logic                     clk_i,
    input  logic [$clog2(Depth)-1:0] address_i,
    output logic [        Width-1:0] data_o
);
  (* rom_style = "block" *) logic [Width-1:0] words[Depth];

  initial for (int i = 0; i < Depth; i++) words[i] = Contents[i];

  always_ff @(posedge clk_i) data_o <= words[address_i];
endmodule
