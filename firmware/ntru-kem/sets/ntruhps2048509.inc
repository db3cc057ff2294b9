; NTRU-HPS-2048-509, round 3.
.const DEGREE = 509
.const LOG_Q = 11
.const HRSS = 0
