; ML-KEM.Decaps_internal (FIPS 203, algorithm 18), with the hash check of section 7.3.
;
; With JALI_HARDENED defined, all that decides the result is computed twice, and a run in which the
; two results differ is invalid.
.include "routines.inc"
.include "encrypt.inc"

.input  sk, SecretKey, secret
.input  ct, Ciphertext
.output ss, 32
.buffer h, 32
.buffer m, 32
.buffer r, 32
.buffer rejection_key, 32
.buffer ct_again, Ciphertext
.slot   s_hat, K
.slot   w

    modulus kyber
    make_gammas
    hash_public_key h, sk.pk

    ; K-PKE.Decrypt (algorithm 15): w = v - NTT^-1(s NTT(u))
    .for I, K
        decompress u[I], ct.u[I], DU
        decode_12 s_hat[I], sk.s[I]
        ntt_and_twist u, I
        multiply_ntts w, s_hat[I], u, I, first=I == 0
    .endfor
    decompress v, ct.v, DV
    compare h, sk.h                     ; these two use the codec while it has nothing else to do
    decode_public_key sk.pk
    intt w, w
    sub w, v, w
    compress m, w, 1

    ; J(z || c) needs no message, so it is hashed while that is being decrypted.
    shake256
    absorb sk.z
    absorb ct
    squeeze rejection_key
    bfail refuse

    ; Implicit rejection, in constant time.
.if defined(JALI_HARDENED)
    .include "decaps_hardened.inc"
.else
    derive_key ss, r, m, sk.h
    encrypt ct_again, sk.pk.rho, m, r, expected=ct
    cmov ss, rejection_key
    halt ok

refuse:
    halt invalid
.endif
