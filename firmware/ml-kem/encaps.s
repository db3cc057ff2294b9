; ML-KEM.Encaps_internal (FIPS 203, algorithm 17), after the modulus check of section 7.2.
.include "routines.inc"
.include "encrypt.inc"

.input  pk, PublicKey
.input  coins, 32, secret               ; m
.output ct, Ciphertext, public
.output ss, 32
.buffer h, 32
.buffer r, 32

    modulus kyber
    make_gammas
    decode_public_key pk, bound=Q
    hash_public_key h, pk
    derive_key ss, r, coins, h
    bfail refuse

    encrypt ct, pk.rho, coins, r
    halt ok

refuse:
    halt invalid
