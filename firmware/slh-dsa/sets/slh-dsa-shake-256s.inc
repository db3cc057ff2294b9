; SLH-DSA-SHAKE-256s (FIPS 205, table 2).
.const N = 32
.const D = 8
.const HEIGHT = 8
.const A = 14
.const K = 22
