; Saber's polynomial products, for a host that does the rest. The host defines L, and cuts the
; ports to each run's bytes. The products are exact for the reason that the firmware's are.
.include "common.inc"

.const EQ = 13
.const EP = 10
.const S_BITS = 4

.layout Request
    is_matrix, 1
    s,         N * S_BITS / 8, L
    data,      N * EQ / 8 * L * L       ; the matrix by rows, or a vector modulo p
.endlayout

.input  request, Request
.output reply, N * EQ / 8, L
.slot   s, L
.slot   A, L * L
.slot   sum, L
.reg    is_matrix

; reply = `rows` rows of `bits` bits, times s
.macro times_s rows, bits
    .for I, rows * L
        unpack.signed A[I], request.data + I * N * bits / 8, bits
        ntt A[I], A[I]
    .endfor
    .for I, rows
        inner_product sum[I], A[I * L], s, L
        intt sum[I], sum[I]
        pack.signed reply + I * N * bits / 8, sum[I], bits
    .endfor
    halt ok
.endmacro

    modulus saber
    .for I, L
        unpack.signed s[I], request.s[I], S_BITS
        ntt s[I], s[I]
    .endfor
    load is_matrix, request.is_matrix
    bne is_matrix, 0, matrix
    times_s 1, EP
matrix:
    times_s L, EQ
