; slh_keygen_internal (FIPS 205, algorithm 18). The seed is SK.seed, SK.prf and PK.seed.
.include "routines.inc"
.include "trees.inc"

.input  seed, 3 * N, secret
.output sk, SecretKey
.output pk = sk.pk, public

    copy sk, seed, sizeof(seed)
    start_address pk.seed
    start_trees
    set_layer D - 1
    xmss_tree sk.seed, keep_path=0
    copy pk.root, node
    halt ok
