// Counts the ones of a field in Boolean shares, into shares modulo q, in 2 Terms + 1 cycles.
//
// A bit b ^ c is b + c if b is 0, and b - c if it is 1. So one share of the count is the b's less a
// random number, and the other is that number, stepped up or down by each c. One stage reflects it,
// by b, and the next steps it up, by c. No stage sees both, and what lies between them is uniform.
module jali_masked_counter #(
    parameter int unsigned Bits  = 16,
    parameter int unsigned Terms = 8
) (
    input logic clk_i,
    input logic rst_i,

    input logic [ Bits-1:0] q_i,      // above the most that the count can be, either way
    input logic [Terms-1:0] minus_i,  // the bits that count down

    input  logic                  valid_i,
    input  logic [1:0][Terms-1:0] field_i,
    input  logic [ Bits-1:0]      random_i,  // below q
    output logic                  valid_o,
    output logic [1:0][ Bits-1:0] count_o
);
  localparam int unsigned Last = 2 * Terms;
  typedef logic [Bits-1:0] number_t;
  typedef logic signed [Bits+1:0] sum_t;

  logic [Last:0] valid_q;
  logic [Terms-1:0] down;
  logic [$clog2(Terms):0] ones_q;
  number_t top_q;
  sum_t base_q;

  function automatic sum_t reduced(sum_t sum);
    sum_t q = sum_t'(q_i);
    return {2'b00, number_t'(sum < 0 ? sum + q : sum >= q ? sum - q : sum)};
  endfunction

  function automatic number_t reflected(number_t number, logic turns);
    return turns ? top_q - number : number;
  endfunction

  function automatic number_t stepped(number_t number, logic steps);
    return steps && number == top_q ? '0 : number + number_t'(steps);
  endfunction

  assign down = field_i[0] ^ minus_i;

  always_ff @(posedge clk_i) begin
    top_q   <= q_i - 1'b1;
    base_q  <= sum_t'(q_i) - sum_t'($countones(minus_i));
    valid_q <= rst_i ? '0 : {valid_q[Last-1:0], valid_i};
  end

  // A stage holds its numbers between fields: others under the same mask would give them away.
  for (genvar stage = 0; stage <= Last; stage++) begin : g_stage
    /* verilator lint_off UNUSEDSIGNAL */
    logic [Terms:0] turns_q;
    logic [Terms-1:0] steps_q;
    sum_t rest_q;
    /* verilator lint_on UNUSEDSIGNAL */
    number_t walker_q;

    if (stage == 0) begin : g_first
      always_ff @(posedge clk_i) begin
        if (valid_i || rst_i) begin
          walker_q <= reflected(random_i, down[0]);
          rest_q <= base_q - sum_t'(random_i);
          ones_q <= $countones(down);
          turns_q <= {1'b0, down} ^ {down, 1'b0};
          steps_q <= field_i[1];
        end
      end
    end else begin : g_later
      always_ff @(posedge clk_i) begin
        if (valid_q[stage-1] || rst_i) begin
          walker_q <= stage % 2 == 0
              ? reflected(g_stage[stage-1].walker_q, g_stage[stage-1].turns_q[stage/2])
              : stepped(g_stage[stage-1].walker_q, g_stage[stage-1].steps_q[(stage-1)/2]);
          rest_q <= g_stage[stage-1].rest_q;
          if (stage == 1) rest_q <= g_stage[0].rest_q + sum_t'(ones_q);
          if (stage == 2) rest_q <= reduced(g_stage[1].rest_q);
          turns_q <= g_stage[stage-1].turns_q;
          steps_q <= g_stage[stage-1].steps_q;
        end
      end
    end
  end

  assign valid_o = valid_q[Last];
  assign count_o = {g_stage[Last].walker_q, number_t'(g_stage[Last].rest_q)};
endmodule
