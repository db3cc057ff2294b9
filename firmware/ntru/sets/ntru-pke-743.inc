; NTRUEncrypt for n = 743, round 1.
.const DEGREE = 743
