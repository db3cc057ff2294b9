; encrypt.s, in an order that keeps the engines busy together.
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
    noise r, coins, 0
    ntt r, r
    unpack b, pk.b, BITS
    unpack m, msg, 1
    noise e2, coins, 2
    mul v, b, r
    intt v, v
    uniform a, pk.seed
    noise e1, coins, 1

    add v, v, e2
    maci v, m, Q / 2, v
    pack ct.v, v, BITS
    mul u, a, r
    intt u, u
    add u, u, e1
    pack ct.u, u, BITS
    halt ok
