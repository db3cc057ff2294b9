// Reads the codes of `unpack_rice`, and pokes their coefficients into the unpacker's row builder.
//
//   take bits -> 1: magnitude -> 2: poke -> 3: value
//
// A code's sign and low bits take a cycle, and so does each bit of its unary part. The first bytes
// are fetched while the builder clears. A bad value does not stop the reading, only the pokes.
module jali_rice_reader
  import jali_pkg::*;
(
    input logic clk_i,
    input logic rst_i,

    input  logic            start_i,
    input  logic            resume_i,
    input  logic            last_i,
    input  address_t        address_i,
    input  length_t         length_i,
    input  logic     [ 2:0] width_i,
    input  logic     [11:0] bound_i,
    input  coef_t           q_i,
    output logic            failed_o,

    output logic        read_o,
    output logic [10:0] read_word_o,
    input  logic [63:0] read_data_i,

    input  logic        cleared_i,
    output logic        poke_o,
    output logic  [7:0] index_o,
    output coef_t       value_o,
    output logic        seal_o
);
  typedef enum logic [2:0] {
    Idle,
    Prepare,
    Head,     // the sign and the low bits
    Unary,
    Trailer   // what follows the last code
  } step_e;

  step_e step_q;
  logic [8:1] started_q;
  logic [17:0] used_q;  // bits of the range
  logic signed [18:0] spare_q;  // bits that are left, less one
  logic [3:0] taken_q;  // by this step
  logic [15:0] window_q;  // the byte in use, and the next
  logic [7:0] head;
  logic resumable_q, crosses, exhausted, is_one;

  assign head = 8'(window_q >> (4'd8 - 4'(used_q[2:0])));
  assign is_one = head[7];
  assign exhausted = spare_q[18];
  assign crosses = 4'(used_q[2:0]) + taken_q >= 4'd8;

  // ---- Fetch. The next word is read again and again, and is back long before this one runs out.

  logic [14:0] next_byte_q, end_q;
  logic [11:0] read_word_q;
  logic [63:0] word_q;
  logic shifts;

  assign shifts = started_q[8:7] != '0 || crosses;
  assign read_word_o = read_word_q[10:0];
  assign read_o = step_q != Idle && started_q[2:1] == '0 && {read_word_q, 3'd0} < end_q;

  always_ff @(posedge clk_i) begin
    end_q <= 15'(address_i) + length_i;
    read_word_q <= next_byte_q[14:3] + 12'(!started_q[2]);
    if (rst_i || started_q[1]) next_byte_q <= 15'(address_i) + used_q[17:3];
    else if (shifts) next_byte_q <= next_byte_q + 1'b1;

    if (rst_i || started_q[6] || (shifts && &next_byte_q[2:0])) word_q <= read_data_i;
    if (rst_i || shifts) window_q <= {window_q[7:0], word_q[8*next_byte_q[2:0]+:8]};
  end

  // ---- Take bits

  step_e next_step;
  logic [7:0] head_q;
  logic took_head_q, took_zero_q, took_one_q, broke_q, ended_q, complete_q;

  always_comb begin
    unique case (step_q)
      Prepare: next_step = cleared_i ? Head : Prepare;
      Head: next_step = Unary;
      Unary: begin
        if (exhausted) next_step = Idle;
        else if (!is_one) next_step = Unary;
        else next_step = index_o != 8'd254 ? Head : last_i ? Trailer : Idle;
      end
      Trailer: next_step = exhausted || is_one ? Idle : Trailer;
      default: next_step = start_i ? Prepare : Idle;
    endcase
  end

  always_ff @(posedge clk_i) begin
    step_q <= next_step;
    started_q <= {started_q[7:1], start_i};
    taken_q <= next_step == Head ? 4'(width_i) + 1'b1 : {3'd0, next_step inside {Unary, Trailer}};
    used_q <= start_i && !(resume_i && resumable_q) ? '0 : used_q + 18'(taken_q);
    spare_q <= started_q[1] ? 19'({length_i, 3'd0}) + ~19'(used_q) : spare_q - 19'(taken_q);

    if (start_i) index_o <= '1;
    else if (step_q == Unary && !exhausted && is_one) index_o <= index_o + 1'b1;

    head_q <= head;
    took_head_q <= step_q == Head;
    took_zero_q <= step_q == Unary && !exhausted && !is_one;
    took_one_q <= step_q == Unary && !exhausted && is_one;
    broke_q <= exhausted ? step_q == Unary : step_q == Trailer && is_one;
    ended_q <= step_q != Idle && next_step == Idle;
    {seal_o, complete_q} <= {ended_q, took_one_q};

    if (rst_i) begin
      step_q <= Idle;
      {started_q, taken_q, used_q, spare_q, index_o, took_one_q, ended_q, seal_o, complete_q} <= '0;
    end
  end

  // ---- Make the coefficient

  logic [12:0] magnitude_q;
  logic negative_q, bad_value;

  assign bad_value = ((took_zero_q || took_one_q) && magnitude_q >= 13'(bound_i))
      || (took_one_q && negative_q && magnitude_q == '0);
  assign poke_o = complete_q && !failed_o;

  always_ff @(posedge clk_i) begin
    if (rst_i || took_head_q) begin
      {negative_q, magnitude_q} <= {head_q[7], 13'(head_q[6:0]) >> (3'd7 - width_i)};
    end else if (took_zero_q) begin
      magnitude_q <= magnitude_q + (13'd1 << width_i);
    end
    value_o <= negative_q ? q_i - coef_t'(magnitude_q) : coef_t'(magnitude_q);

    if (start_i) failed_o <= resume_i && !resumable_q;
    else if (broke_q || bad_value) failed_o <= 1'b1;
    if (seal_o) resumable_q <= !failed_o && !last_i;
    if (rst_i) {failed_o, resumable_q} <= '0;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      start_when_idle : assert (!start_i || step_q == Idle);
      fetched_before_cleared : assert (step_q != Head || started_q == '0);
    end
  end
`endif
endmodule
