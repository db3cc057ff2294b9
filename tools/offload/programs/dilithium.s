; Dilithium's polynomial products, for a host that does the rest. Each run is one step. The matrix
; and the key's vectors stay in their slots, so they cross the bus once. The host cuts the ports
; to each step's bytes. `jali check` follows one run with whole ports, and so objects to both.
;
; The host defines K, L, the ENTRIES of the matrix in one request, and these formats. A field
; of `bits` bits holds `top` less the coefficient.
;   V_TOP, V_BITS      the vector that the matrix multiplies
;   S_TOP, S_BITS      s1 and s2
;   T_TOP, T_BITS      t0, or t1
;   T_SHIFT            t1 stands for t1 << T_SHIFT
;   CS_BITS, CT_BITS   the products with c, in two's complement
.include "common.inc"

.const Q_BITS = 23
.const ENTRY = N * Q_BITS / 8

.layout Request
    step,  1
    first, 1                            ; of the matrix's entries, by rows
    end,   1
    fresh, 1                            ; a vector follows c
    data,  ENTRIES * ENTRY
.endlayout

.input  request, Request
.output reply, K * ENTRY
.slot   A, K * L
.slot   v, L
.slot   c
.slot   s1, L
.slot   s2, K
.slot   t, K
.slot   result, K
.reg    step, end, from

.macro read vector, at, top, bits
    .for I, sizeof(vector)
        unpack.flip vector[I], at + I * N * bits / 8, bits, offset=top
        ntt vector[I], vector[I]
    .endfor
.endmacro

.macro finish index, bits
    intt result[index], result[index]
    pack.signed reply + index * N * bits / 8, result[index], bits
.endmacro

; reply = c times the vector, which is read first if it is fresh
.macro times_c vector, top, bits, product_bits, shift=0
    unpack.signed c, request.data, 2
    .if shift != 0
        muli c, c, 1 << shift
    .endif
    ntt c, c
    load step, request.fresh
    beq step, 0, kept
    read vector, request.data + N * 2 / 8, top, bits
kept:
    .for I, sizeof(vector)
        mul result[I], c, vector[I]
        finish I, product_bits
    .endfor
    halt ok
.endmacro

    modulus dilithium
    load step, request.step
    beq step, 1, times_matrix
    beq step, 2, times_s1
    beq step, 3, times_s2
    beq step, 4, times_t

    load j, request.first
    load end, request.end
    set from, request.data
next_entry:
    unpack A[j], from, Q_BITS
    inc from, ENTRY
    loop j, end, next_entry
    halt ok

times_matrix:
    read v, request.data, V_TOP, V_BITS
    .for I, K
        inner_product result[I], A[I * L], v, L
        finish I, Q_BITS
    .endfor
    halt ok

times_s1:
    times_c s1, S_TOP, S_BITS, CS_BITS
times_s2:
    times_c s2, S_TOP, S_BITS, CS_BITS
times_t:
    times_c t, T_TOP, T_BITS, CT_BITS, T_SHIFT
