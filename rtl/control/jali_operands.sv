// The registers, and an instruction's operands with those added in. One cycle of latency.
module jali_operands
  import jali_isa_pkg::*;
  import jali_pkg::*;
(
    input logic clk_i,
    input logic rst_i,
    input logic wipe_i,

    input  instruction_t instruction_i,
    output traits_t      traits_o,
    output operands_t    operands_o,
    output logic         slot_out_of_range_o,

    input logic  write_i,  // to the instruction's rd
    input coef_t value_i
);
  coef_t registers[Registers];
  // Marking what has been written lets the registers be RAM and still start at zero.
  logic [Registers-1:0] written_q;

  function automatic coef_t read(logic [3:0] index);
    return written_q[index] ? registers[index] : '0;
  endfunction

  traits_t traits;
  coef_t rd, ra, rx, rc, z, d_q, a_q, c_q;
  logic [15:0] past_list;
  logic [13:0] packed_bits;

  assign traits = traits_of(instruction_i.opcode);
  assign rd = read(instruction_i.rd);
  assign ra = read(instruction_i.ra);
  assign rx = read(instruction_i.rx);
  assign rc = read(instruction_i.rc);
  assign z = instruction_i.z + (traits.z_indexed ? ra : '0);
  assign past_list = 16'(instruction_i.y) + 16'(instruction_i.z[7:0]) + 16'd1;

  // count * width + 7, by shifts and adds: a product would take a whole DSP block.
  always_comb begin
    packed_bits = 14'd7;
    for (int i = 0; i < 5; i++) begin
      packed_bits += instruction_i.width[i] ? 14'(count_of(instruction_i)) << i : '0;
    end
  end

  operands_t operands_q;

  always_ff @(posedge clk_i) begin
    traits_o <= traits;
    d_q <= coef_t'(instruction_i.d) + rd;
    a_q <= coef_t'(instruction_i.a) + ra;
    c_q <= coef_t'(instruction_i.c) + rc;
    operands_q <= '{
        rd: rd + coef_t'(instruction_i.opcode == OpLoop),
        x: instruction_i.x + rx,
        y: instruction_i.y + (traits.y_indexed ? rc : '0),
        z: z,
        length: z,
        default: '0
    };
    unique case (instruction_i.opcode)
      OpPack, OpUnpack: operands_q.length <= coef_t'(packed_bits[13:3]);
      OpPackHints: operands_q.length <= {8'd0, past_list + 16'(rc)};
      OpLoad: operands_q.length <= 24'd1;
      OpLoadInt, OpStore: operands_q.length <= coef_t'(instruction_i.width[1:0]);
      default: ;
    endcase
    if (Masking) begin
      if (is_masked(instruction_i.opcode)) begin
        {operands_q.length, operands_q.z} <=
            masked_lengths(instruction_i.opcode, instruction_i.width[2:0], instruction_i.z);
      end
    end

    if (write_i || wipe_i) registers[instruction_i.rd] <= value_i;
    if (rst_i) written_q <= '0;
    else if (write_i && instruction_i.rd != '0) written_q[instruction_i.rd] <= 1'b1;
  end

  always_comb begin
    operands_o = operands_q;
    {operands_o.d, operands_o.a, operands_o.c} = {slot_t'(d_q), slot_t'(a_q), slot_t'(c_q)};
  end

  function automatic logic outside(coef_t slot);
    return slot[23:7] != '0 || slot[6:0] == ScratchSlot;
  endfunction

  assign slot_out_of_range_o = (traits_o.writes_d && outside(d_q))
      || (traits_o.reads_a && outside(a_q)) || (traits_o.reads_b && outside(operands_q.x))
      || (traits_o.reads_c && outside(c_q));

  logic unused;
  assign unused = ^packed_bits[2:0];
endmodule
