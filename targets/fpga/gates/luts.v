// A techmap that turns each LUT into one shift of its table. The library's own models do the same
// with a tree of multiplexers, and would take Verilator several times as long.
(* techmap_celltype = "LUT1 LUT2 LUT3 LUT4 LUT5 LUT6" *)
module lut_as_table #(
    parameter _TECHMAP_CELLTYPE_ = "LUT6",
    parameter [63:0] INIT = 0
) (
    output O,
    input I0, I1, I2, I3, I4, I5
);
  localparam Inputs = _TECHMAP_CELLTYPE_[7:0] - "0";
  wire [5:0] address = {I5, I4, I3, I2, I1, I0};

  \$lut #(.WIDTH(Inputs), .LUT(INIT[2**Inputs-1:0])) _TECHMAP_REPLACE_ (
      .A(address[Inputs-1:0]),
      .Y(O)
  );
endmodule
