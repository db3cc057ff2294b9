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
    .buffer first_key, 32
    .buffer second_key, 32
    .buffer second_rejection_key, 32

    ; The flag stays set, so a ciphertext must pass both times. A fault in y would change all of
    ; ct_again, so y need not be made again.
    derive_key first_key, r, m, sk.h
    encrypt ct_again, sk.pk.rho, m, r, expected=ct
    derive_key second_key, r, m, sk.h
    encrypt ct_again, sk.pk.rho, m, r, expected=ct, has_y=1

    shake256
    absorb sk.z
    absorb ct
    squeeze second_rejection_key
    cmov first_key, rejection_key
    cmov second_key, second_rejection_key
    copy ss, first_key
    clear
    compare ss, second_key
    .declassify fail, "only a fault makes the two differ"
    bpass accept
    fill ss, 0
refuse:
    halt invalid
accept:
    halt ok
.else
    derive_key ss, r, m, sk.h
    encrypt ct_again, sk.pk.rho, m, r, expected=ct
    cmov ss, rejection_key
    halt ok

refuse:
    halt invalid
.endif
