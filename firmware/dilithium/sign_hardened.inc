; What sign.s needs to make its accepted attempt again.

.assert !defined(RESIDENT), "the second pass must not trust the first one's expansion"

.buffer first_sig, Signature
.reg    accepted, checking              ; the accepted attempt's nonce, and whether it comes again

.macro sign_again_or_compare
    bne checking, 0, compare_both
    copy first_sig, sig
    set checking, 1
    dec kappa, L
    set accepted, kappa
    clear
    rewind
    jump sign
compare_both:
    compare sig, first_sig
    .declassify fail, "only a fault, or another message, makes the two differ"
    bfail refuse
.endmacro
