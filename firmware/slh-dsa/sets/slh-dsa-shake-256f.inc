; SLH-DSA-SHAKE-256f (FIPS 205, table 2).
.const N = 32
.const D = 17
.const HEIGHT = 4
.const A = 9
.const K = 35
