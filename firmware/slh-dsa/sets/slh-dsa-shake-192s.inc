; SLH-DSA-SHAKE-192s (FIPS 205, table 2).
.const N = 24
.const D = 7
.const HEIGHT = 9
.const A = 14
.const K = 17
