; NTRU-HRSS-701, round 3.
.const DEGREE = 701
.const LOG_Q = 13
.const HRSS = 1
