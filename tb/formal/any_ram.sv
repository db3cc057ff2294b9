// Stands for jali_ram where contents do not matter: its output is free.
module jali_ram #(
    parameter int unsigned Width   = 32,
    parameter int unsigned Depth   = 1024,
    parameter int unsigned Strobes = 1
) (
    input logic clk_i, read_i, forget_i,
    input logic [Strobes-1:0] write_i,
    input logic [$clog2(Depth)-1:0] write_address_i, read_address_i,
    input logic [Width-1:0] write_data_i,
    output logic [Width-1:0] read_data_o
);
endmodule
