// Until the first reset has ended, the registers hold any bits, and no assertion applies.
module assertions_after_reset (
    input logic aclk,
    input logic aresetn
);
  initial $assertoff;
  always @(posedge aclk) if (aresetn) $asserton;
endmodule

bind jali_top assertions_after_reset u_assertions (.aclk, .aresetn);
