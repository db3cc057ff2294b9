; SLH-DSA-SHAKE-192f (FIPS 205, table 2).
.const N = 24
.const D = 22
.const HEIGHT = 3
.const A = 8
.const K = 33
