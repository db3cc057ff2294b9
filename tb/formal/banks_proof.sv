// Arithmetic never puts two reads, or two writes, on one bank, for any sequence of instructions.
module banks_proof
  import jali_pkg::*;
(
    input logic clk_i,
    input logic resets,
    input logic issues,
    input arith_op_t next_op
);
  logic [1:0] age = '0;
  logic rst_i, start_i, ready_o;
  arith_op_t op_i;
  row_request_t [2:0] read_o;
  row_request_t [1:0] write_o;

  assign rst_i = resets || age < 2;

  jali_arith u_arith (.clk_i, .rst_i, .start_i, .op_i, .ready_o, .read_o, .write_o);

  function automatic logic clash(row_request_t one, row_request_t other);
    return (one.bank & other.bank) != '0;
  endfunction

  function automatic logic single(row_request_t request);
    return $countones(request.bank) <= 1;
  endfunction

  always_ff @(posedge clk_i) begin
    if (age < 2) age <= age + 1'b1;
    // As jali_queue does.
    start_i <= !rst_i && ready_o && !start_i && issues;
    if (ready_o && !start_i) op_i <= next_op;

    if (!rst_i) begin
      one_bank_a_request :
      assert (single(read_o[0]) && single(read_o[1]) && single(read_o[2])
           && single(write_o[0]) && single(write_o[1]));
      one_read_a_bank :
      assert (!clash(read_o[0], read_o[1]) && !clash(read_o[0], read_o[2])
           && !clash(read_o[1], read_o[2]));
      one_write_a_bank : assert (!clash(write_o[0], write_o[1]));
    end
  end
endmodule
