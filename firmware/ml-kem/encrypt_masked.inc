; The second encryption of decaps_masked.s. It is never compressed: each coefficient is tested
; against the interval that the ciphertext allows it.

.slot y, 2 * K
.slot y_twisted, 2 * K
.slot e, 2 * ROWS
.slot mu, 2
.slot row, 2 * ROWS
.buffer noise, 2 * 192
.if ETA1 == 3
    .slot fields, 2
    .buffer spread, 2 * N
.endif

; first and second = the shares of SamplePolyCBD_eta(PRF_eta(r, nonce))
.macro masked_cbd first, second, eta, nonce
    masked_sponge 136
    masked_absorb r
    masked_pad nonce + 0x1F00
    masked_squeeze noise, 64 * eta
    .if eta == 3
        .for S, 2
            unpack fields[S], noise + S * 192, 6
            pack spread + S * N, fields[S], 8
            .if S == 0
                flush_unpacker
                flush_packer
            .endif
        .endfor
        masked_binomial pair, spread, Q, eta
    .else
        masked_binomial pair, noise, Q, eta
    .endif
    unpack_shares first, second, pair
.endmacro

; row = NTT^-1(A^T y), and then NTT^-1(t y). Meanwhile the masker makes the errors and the message.
.macro multiply_by_y
    .for I, K
        masked_cbd y[I], y[K + I], ETA1, I
    .endfor
    wait
    masked_lift pair, m, Q
    unpack_shares mu[0], mu[1], pair
    .for S, 2
        .for J, K
            ntt y[S * K + J], y[S * K + J]
            mul.swap y_twisted[S * K + J], y[S * K + J], gammas
        .endfor
        .for I, ROWS
            .const STEP = S * ROWS + I
            .if STEP % 2 == 0
                masked_cbd e[STEP / 2], e[ROWS + STEP / 2], ETA2, K + STEP / 2
            .endif
            .for J, K
                .if I < K
                    add_product row[STEP], A[J * K + I], S * K + J, J == 0
                .else
                    add_product row[STEP], t_hat[J], S * K + J, J == 0
                .endif
            .endfor
            intt row[STEP], row[STEP]
        .endfor
        .if S == 0
            flush_transforms
        .endif
    .endfor
    wait
.endmacro

; As multiply_ntts, with y[J].
.macro add_product sum, a, J, first
    .if first
        mul.even sum, a, y[J]
    .else
        mac.even sum, a, y[J], sum
    .endif
    mac.odd sum, a, y_twisted[J], sum
.endmacro

; Sets the masked flag unless the rows, with their errors, compress to the ciphertext.
.macro add_errors_and_compare
    .for S, 2
        flush_arithmetic
        maci row[S * ROWS + K], mu[S], (Q + 1) / 2, row[S * ROWS + K]
        .for I, ROWS
            add row[S * ROWS + I], row[S * ROWS + I], e[S * ROWS + I]
            .if S == 0
                sub c_low[I], c_low[I], row[I]
                sub c_high[I], c_high[I], row[I]
            .endif
        .endfor
    .endfor
    wait
    .for I, ROWS
        .const HALF = Q >> ((I < K ? DU : DV) + 1)
        flush_packer
        pack interval.low, c_low[I], 16, offset=Q - HALF
        pack interval.high, c_high[I], 16, offset=HALF + 1
        flush_packer
        pack interval.x, row[ROWS + I], 16
        masked_check interval
    .endfor
.endmacro
