; The end of decaps.s, from the decrypted message on, in its hardened form.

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
