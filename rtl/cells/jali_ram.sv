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
  if (Depth <= 2048 || Strobes > 1) begin : g_whole
    localparam int unsigned Part = Width / Strobes;

    (* ram_style = "block", no_rw_check *) logic [Width-1:0] words[Depth];

    always_ff @(posedge clk_i) begin
      for (int i = 0; i < Strobes; i++) begin
        if (write_i[i]) words[write_address_i][i*Part+:Part] <= write_data_i[i*Part+:Part];
      end
      if (forget_i) read_data_o <= '0;
      else if (read_i) read_data_o <= words[read_address_i];
    end
  end else begin : g_pieces
    // The smallest block RAM is 2,048 words of nine bits, or 4,096 of four: so there are two
    // halves, and the bits left over. The upper half is rotated, or each of its RAMs would have the
    // wires of one of the lower's, and nextpnr's static placer never moves such a pair apart.
    localparam int unsigned Main = Width - Width % 9, Top = $clog2(Depth) - 1;

    (* ram_style = "block", no_rw_check *) logic [Main-1:0] lower_words[Depth/2];
    (* ram_style = "block", no_rw_check *) logic [Main-1:0] upper_words[Depth/2];
    (* ram_style = "block", no_rw_check *) logic [Width-1:Main] odd_words[Depth];
    logic [Main-1:0] lower_data_q, upper_data_q;
    logic [Width-1:Main] odd_data_q;
    logic is_upper_q;

    assign read_data_o =
        {odd_data_q, is_upper_q ? {upper_data_q[3:0], upper_data_q[Main-1:4]} : lower_data_q};

    always_ff @(posedge clk_i) begin
      if (write_i && !write_address_i[Top]) begin
        lower_words[write_address_i[Top-1:0]] <= write_data_i[Main-1:0];
      end
      if (write_i && write_address_i[Top]) begin
        upper_words[write_address_i[Top-1:0]] <= {write_data_i[Main-5:0], write_data_i[Main-1-:4]};
      end
      if (write_i) odd_words[write_address_i] <= write_data_i[Width-1:Main];

      if (forget_i) begin
        {lower_data_q, upper_data_q, odd_data_q, is_upper_q} <= '0;
      end else if (read_i) begin
        lower_data_q <= lower_words[read_address_i[Top-1:0]];
        upper_data_q <= upper_words[read_address_i[Top-1:0]];
        odd_data_q <= odd_words[read_address_i];
        is_upper_q <= read_address_i[Top];
      end
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    no_read_during_write : assert (!(read_i && |write_i && read_address_i == write_address_i));
  end
`endif
endmodule
