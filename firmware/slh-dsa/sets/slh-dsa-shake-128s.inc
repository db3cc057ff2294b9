; SLH-DSA-SHAKE-128s (FIPS 205, table 2).
.const N = 16
.const D = 7
.const HEIGHT = 9
.const A = 12
.const K = 14
