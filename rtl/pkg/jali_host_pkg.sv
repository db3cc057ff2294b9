// What passes between the host interface, the core and the pins.
package jali_host_pkg;
  import jali_isa_pkg::*;
  import jali_pkg::*;

  function automatic logic in_program(logic [15:0] address);
    return (address & ~(ProgramWindowSize - 1'b1)) == ProgramWindow;
  endfunction

  function automatic logic in_bytes(logic [15:0] address);
    return (address & ~(BytesWindowSize - 1'b1)) == BytesWindow;
  endfunction

  // The outputs of a top module, in the order of its ports.
  typedef struct packed {
    logic awready, wready, bvalid;
    logic [1:0] bresp;
    logic arready, rvalid;
    logic [31:0] rdata;
    logic [1:0] rresp;
    logic in_ready, out_valid;
    logic [63:0] out_data;
    logic [7:0] out_keep;
    logic out_last, irq;
  } pins_t;

  // How the core is to run. Each comes from a register.
  typedef struct packed {
    logic running, serial, paused, resume;
    logic long_program;  // it has more than the window holds
    logic [11:0] program_base;
    logic [12:0] program_length;
    logic [31:0] message_length;
    wipe_t wipe;
    logic [11:0] key_words;  // of byte memory, which a wipe spares
  } orders_t;

  // What the host does to program memory.
  typedef struct packed {
    logic read;
    logic [8:0] read_address;
    logic [15:0] strobe;
    logic [9:0] write_address;
    logic sums;  // the data is a beat of the stream
    logic clear_sum;
  } program_access_t;

  // What it does to the memories and the message in this cycle.
  typedef struct packed {
    byte_request_t bytes;  // its data is also for either half of an instruction
    program_access_t code;
    logic message_valid;
    logic [63:0] message_data;
  } access_t;

  // Where the controller stands.
  typedef struct packed {
    logic finished;  // or it pauses
    state_e outcome;
    fault_e fault;
    logic [12:0] pc;
    logic [10:0] request_word;
    length_t request_length;
  } progress_t;

  typedef struct packed {
    progress_t progress;
    touch_t [Banks+1:0] touches;
    logic message_ready;
    logic [63:0] bytes;
    instruction_t fetched;
    logic [31:0] program_sum;
  } reports_t;
endpackage
