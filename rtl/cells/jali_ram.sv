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
  // A deep block RAM is nine bits wide. Kept apart, a few bits more take only half of one.
  localparam int unsigned Odd = Depth > 2048 && Strobes == 1 ? Width % 9 : 0, Main = Width - Odd;
  localparam int unsigned Part = Main / Strobes;

  (* ram_style = "block", no_rw_check *) logic [Main-1:0] words[Depth];

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < Strobes; i++) begin
      if (write_i[i]) words[write_address_i][i*Part+:Part] <= write_data_i[i*Part+:Part];
    end
    if (forget_i) read_data_o[Main-1:0] <= '0;
    else if (read_i) read_data_o[Main-1:0] <= words[read_address_i];
  end

  if (Odd > 0) begin : g_odd
    (* ram_style = "block", no_rw_check *) logic [Odd-1:0] odd_words[Depth];

    always_ff @(posedge clk_i) begin
      if (write_i) odd_words[write_address_i] <= write_data_i[Main+:Odd];
      if (forget_i) read_data_o[Main+:Odd] <= '0;
      else if (read_i) read_data_o[Main+:Odd] <= odd_words[read_address_i];
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    no_read_during_write : assert (!(read_i && |write_i && read_address_i == write_address_i));
  end
`endif
endmodule
