; u = a r + e1 and v = b r + e2 + (q / 2) m
.include "toy.inc"

.input  pk, PublicKey
.input  msg, 32, secret
.input  coins, 32, secret
.output ct, Ciphertext, public
.slot   a
.slot   b
.slot   r
.slot   e1
.slot   e2
.slot   m
.slot   u
.slot   v

    modulus Q
    uniform a, pk.seed
    unpack b, pk.b, BITS
    unpack m, msg, 1
    noise e1, coins, 1
    noise e2, coins, 2
    noise r, coins, 0
    ntt r, r

    mul u, a, r
    intt u, u
    add u, u, e1
    mul v, b, r
    intt v, v
    add v, v, e2
    maci v, m, Q / 2, v
    pack ct.u, u, BITS
    pack ct.v, v, BITS
    halt ok
