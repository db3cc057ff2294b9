; NTRUEncrypt for n = 443, round 1.
.const DEGREE = 443
