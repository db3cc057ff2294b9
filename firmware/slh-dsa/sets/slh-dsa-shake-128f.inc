; SLH-DSA-SHAKE-128f (FIPS 205, table 2).
.const N = 16
.const D = 22
.const HEIGHT = 3
.const A = 6
.const K = 33
