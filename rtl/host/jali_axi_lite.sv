// An AXI4-Lite subordinate in front of a simple bus that has one access at a time.
//
// Address and data may come in any order. Each is held until its access is made, which waits for
// the previous response on its channel to be taken. A write goes before a read. The bus answers
// `error_i` at once, and `read_data_i` in the next cycle, when `read_address_o` is still the same.
module jali_axi_lite (
    input logic clk_i,
    input logic rst_i,

    input  logic        awvalid_i,
    output logic        awready_o,
    input  logic [15:0] awaddr_i,
    input  logic        wvalid_i,
    output logic        wready_o,
    input  logic [31:0] wdata_i,
    input  logic [ 3:0] wstrb_i,
    output logic        bvalid_o,
    input  logic        bready_i,
    output logic [ 1:0] bresp_o,
    input  logic        arvalid_i,
    output logic        arready_o,
    input  logic [15:0] araddr_i,
    output logic        rvalid_o,
    input  logic        rready_i,
    output logic [31:0] rdata_o,
    output logic [ 1:0] rresp_o,

    output logic        write_o,
    output logic [15:0] write_address_o,
    output logic [31:0] write_data_o,
    output logic [ 3:0] write_strobe_o,
    input  logic        write_error_i,
    output logic        read_o,
    output logic [15:0] read_address_o,
    input  logic        read_error_i,
    input  logic [31:0] read_data_i
);
  localparam logic [1:0] Okay = 2'b00, SlaveError = 2'b10;

  logic has_address_q, has_data_q, has_read_q, reading_q;

  assign awready_o = !has_address_q;
  assign wready_o = !has_data_q;
  assign arready_o = !has_read_q;
  assign write_o = has_address_q && has_data_q && !bvalid_o;
  assign read_o = has_read_q && !reading_q && !rvalid_o && !write_o;

  always_ff @(posedge clk_i) begin
    if (awready_o) write_address_o <= awaddr_i & ~16'd3;
    if (wready_o) {write_data_o, write_strobe_o} <= {wdata_i, wstrb_i};
    if (arready_o) read_address_o <= araddr_i & ~16'd3;
    if (write_o) bresp_o <= write_error_i ? SlaveError : Okay;
    if (read_o) rresp_o <= read_error_i ? SlaveError : Okay;
    // What was read may be a secret, so it stays no longer than it must.
    if (reading_q ? rresp_o != Okay : !rvalid_o) rdata_o <= '0;
    else if (reading_q) rdata_o <= read_data_i;

    if (rst_i) begin
      {has_address_q, has_data_q, has_read_q, reading_q, bvalid_o, rvalid_o} <= '0;
      {bresp_o, rresp_o} <= {2{Okay}};
    end else begin
      has_address_q <= has_address_q ? !write_o : awvalid_i;
      has_data_q <= has_data_q ? !write_o : wvalid_i;
      has_read_q <= has_read_q ? !reading_q : arvalid_i;
      reading_q <= read_o;
      bvalid_o <= write_o || (bvalid_o && !bready_i);
      rvalid_o <= reading_q || (rvalid_o && !rready_i);
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      one_access_at_a_time : assert (!(write_o && read_o));
      read_address_is_held : assert (!reading_q || $stable(read_address_o));
    end
  end
`endif
endmodule
