; Saber.KEM.KeyGen
.include "routines.inc"

.layout Coins
    matrix_seed, 32
    secret_seed, 32
    z,           32
.endlayout

.input  coins, Coins, secret
.buffer key, SecretKey
.output pk = key.pk, public
.output sk = key
.slot   s_hat, L
.slot   At, L * L                       ; the transpose of A

    modulus saber
    gen_secret coins.secret_seed
    .for I, L
        ntt s_hat[I], s[I]
        pack.signed sk.s[I], s[I], EQ
    .endfor
    copy sk.z, coins.z

    shake128
    absorb coins.matrix_seed
    squeeze pk.seed
    start_matrix pk.seed
    .for I, L
        .for J, L
            next_entry At[J * L + I]
            ntt At[J * L + I], At[J * L + I]
        .endfor
    .endfor

    ; Each polynomial of the public key is hashed while the next is computed.
    sha3_256
    .for I, L
        inner_product sum[I], At[I * L], s_hat, L
        round_and_pack pk.b[I], sum[I]
        absorb pk.b[I]
    .endfor
    absorb pk.seed
    squeeze sk.pk_hash
    halt ok
