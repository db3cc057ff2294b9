; NTRU-HPS-4096-821, round 3.
.const DEGREE = 821
.const LOG_Q = 12
.const HRSS = 0
