; Saber.KEM.Encaps
.include "routines.inc"

.input  pk, PublicKey
.input  coins, 32, secret
.output ct, Ciphertext, public
.output ss, 32
.buffer message, 32
.buffer pk_hash, 32
.buffer ct_hash, 32
.buffer pre_key, 32
.buffer r, 32

    ; The public key goes first, so that its transforms run during the chain of hashes.
    modulus saber
    load_vector pk.b
    gen_matrix pk.seed
    ntt_all A

    hash message, coins
    hash pk_hash, pk
    derive_key pre_key, r, message, pk_hash
    unpack m, message, 1
    gen_secret r
    encrypt ct

    sha3_256
    .for I, L
        absorb ct.b[I]
    .endfor
    absorb ct.cm
    squeeze ct_hash
    hash_pair ss, pre_key, ct_hash
    halt ok
