; What Saber's three operations share. A file from sets/ comes first.
;
; Saber's moduli are powers of two. Products are taken modulo a prime that is large enough to hold
; them, and `extract` then centres the result and keeps the bits wanted. docs/program/firmware.md shows why
; that is exact.

.include "common.inc"

.const EQ = 13
.const EP = 10
.const H1 = 1 << (EQ - EP - 1)
.const H2 = (1 << (EP - 2)) - (1 << (EP - ET - 1)) + H1

.layout PublicKey
    b,       N * EP / 8, L
    seed,    32
.endlayout

.layout SecretKey
    s,       N * EQ / 8, L
    pk,      PublicKey, public
    pk_hash, 32, public
    z,       32
.endlayout

.layout Ciphertext
    b,       N * EP / 8, L
    cm,      N * ET / 8
.endlayout

.slot A, L * L
.slot b, L
.slot s, L
.slot m
.slot sum, L
.slot v

; gen(seed) gives the matrix row by row. Centring its entries halves the size of their products.
.macro start_matrix seed
    shake128
    absorb seed
.endmacro

.macro next_entry entry
    sample.signed entry, EQ
.endmacro

.macro gen_matrix seed
    start_matrix seed
    .loop j, L * L
        next_entry A[j]
    .endloop
.endmacro

; s = beta_mu(seed)
.macro gen_secret seed
    shake128
    absorb seed
    .loop j, L
        sample_binomial s[j], MU / 2
    .endloop
.endmacro

.macro ntt_all polynomials
    .loop j, sizeof(polynomials)
        ntt polynomials[j], polynomials[j]
    .endloop
.endmacro

; b = the NTT of a packed vector modulo p
.macro load_vector packed
    .for I, L
        unpack b[I], packed[I], EP
        ntt b[I], b[I]
    .endfor
.endmacro

; packed = ((x + h1) mod q) >> (eq - ep), for x in the NTT domain
.macro round_and_pack packed, x
    intt x, x
    extract x, x, EQ - EP, EP, H1
    pack packed, x, EP
.endmacro

; Saber.PKE.Enc of slot m, given the secret in s, and A and b in the NTT domain. If another
; ciphertext is `expected`, each piece is compared with it while the next is computed.
.macro encrypt ct, expected=ct
    ntt_all s
    .for I, L
        inner_product sum[I], A[I * L], s, L
        round_and_pack ct.b[I], sum[I]
        compare_unless_same ct.b[I], expected.b[I]
    .endfor
    inner_product v, b, s, L
    intt v, v
    maci v, m, -(1 << (EP - 1)), v
    extract v, v, EP - ET, ET, H1
    pack ct.cm, v, ET
    compare_unless_same ct.cm, expected.cm
.endmacro

.macro compare_unless_same one, other
    .if one - other != 0
        compare one, other
    .endif
.endmacro

; digest = H(first || second)
.macro hash_pair digest, first, second
    sha3_256
    absorb first
    absorb second
    squeeze digest
.endmacro

; (key, coins) = G(message || pk_hash)
.macro derive_key key, coins, message, pk_hash
    sha3_512
    absorb message
    absorb pk_hash
    squeeze key
    squeeze coins
.endmacro

.macro hash digest, data
    sha3_256
    absorb data
    squeeze digest
.endmacro
