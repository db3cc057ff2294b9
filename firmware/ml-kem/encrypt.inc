; K-PKE.Encrypt (algorithm 14), for encapsulation and for decapsulation's second encryption.

.slot t_hat, K
.slot y, K
.slot e1, K
.slot e2
.slot mu
.slot u, K
.slot v

.macro decode_public_key pk, bound=0
    .for I, K
        decode_12 t_hat[I], pk.t[I], bound
    .endfor
.endmacro

; Needs t_hat and the gammas. If another ciphertext is `expected`, each piece is compared with it
; while the next is computed.
.macro encrypt ct, rho, m, r, expected=ct, has_y=0
    decompress mu, m, 1
    .for I, has_y ? 0 : K
        sample_cbd y[I], ETA1, r, I
        ntt_and_twist y, I
    .endfor

    ; v = NTT^-1(t y) + e2 + mu. It needs no matrix, so it runs while the first row is sampled.
    sample_cbd e2, ETA2, r, 2 * K
    .for J, K
        multiply_ntts v, t_hat[J], y, J, first=J == 0
    .endfor
    intt v, v
    add v, v, e2
    add v, v, mu
    finish_piece ct.v, v, DV, expected.v

    ; u = NTT^-1(A^T y) + e1
    .for I, K
        .for J, K
            sample_ntt A[J * K + I], rho, J, I
            multiply_ntts u[I], A[J * K + I], y, J, first=J == 0
        .endfor
        sample_cbd e1[I], ETA2, r, K + I
        intt u[I], u[I]
        add u[I], u[I], e1[I]
        finish_piece ct.u[I], u[I], DU, expected.u[I]
    .endfor
.endmacro

.macro finish_piece bytes, f, d, expected
    compress bytes, f, d
    .if bytes - expected != 0
        compare bytes, expected
    .endif
.endmacro
