; NTRU-HPS-2048-677, round 3.
.const DEGREE = 677
.const LOG_Q = 11
.const HRSS = 0
