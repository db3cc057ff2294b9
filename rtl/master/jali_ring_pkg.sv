// Generated from isa/ring.toml by `./dev generate`. Do not edit.
package jali_ring_pkg;

  localparam int unsigned RingFeature = 'h80000000;
  localparam int unsigned RingSlotBytes = 'h100;
  localparam int unsigned RingStepBytes = 'h10;
  localparam int unsigned RingSteps = 'hf;
  localparam int unsigned RingMostSlots = 'h1000;
  localparam int unsigned RingTags = 'h8;
  localparam int unsigned RingTagShift = 'h4;

  localparam logic [15:0] RingRegAddressLow = 16'h1000;
  localparam logic [15:0] RingRegAddressHigh = 16'h1004;
  localparam logic [15:0] RingRegLast = 16'h1008;
  localparam logic [15:0] RingRegHead = 16'h100c;
  localparam logic [15:0] RingRegTail = 16'h1010;
  localparam logic [15:0] RingRegIrqEnable = 16'h1014;
  localparam logic [15:0] RingRegIrqPending = 16'h1018;
  localparam logic [15:0] RingRegStop = 16'h101c;
  localparam logic [15:0] RingRegStopAll = 16'h1020;
  localparam logic [15:0] RingRegLost = 16'h1024;

  localparam int unsigned StepFlagSerial = 0;
  localparam int unsigned StepFlagKeep = 1;
  localparam int unsigned StepFlagIfAbsent = 2;

  typedef enum logic [2:0] {
    StepProgram = 3'd1,
    StepInput = 3'd2,
    StepRun = 3'd3,
    StepOutput = 3'd4,
    StepEnd = 3'd5,
    StepSend = 3'd6,
    StepReceive = 3'd7
  } step_e;

  typedef enum logic [3:0] {
    JobNone = 4'd0,
    JobOk = 4'd1,
    JobDone = 4'd2,
    JobInvalid = 4'd3,
    JobFault = 4'd4,
    JobMalformed = 4'd5,
    JobFetchError = 4'd6,
    JobReadError = 4'd7,
    JobWriteError = 4'd8,
    JobStopped = 4'd9,
    JobPaused = 4'd10
  } job_status_e;

endpackage
