"""The calls that an operation can name. Each has a macro in jali/calls.h, a value of `CallKind` in
runtime/manifest.hpp, and a method in jali/_methods.py."""

from typing import NamedTuple


class Call(NamedTuple):
    ports: tuple[str, ...]  # whose sizes its C macro takes
    method: str
    python_base: str  # the class that has that method
    wipes: bool = True


CALLS = {
    "kem_keygen": Call(("pk", "sk", "coins"), "keygen", "KemKeygen"),
    "kem_encaps": Call(("ct", "ss", "pk", "coins"), "encaps", "KemEncaps"),
    "kem_decaps": Call(("ss", "ct", "sk"), "decaps", "KemDecaps"),
    "kem_decaps_masked": Call(("ss", "ct", "sk"), "decaps-masked", "KemDecapsMasked"),
    "signature_keygen": Call(("pk", "sk", "seed"), "keygen", "SignatureKeygen"),
    "sign": Call(("sig", "sk"), "sign", "Sign"),
    "sign_in_context": Call(("sig", "sk"), "sign", "SignInContext"),
    "verify": Call(("pk",), "verify", "Verify", wipes=False),
    "verify_in_context": Call(("pk",), "verify", "VerifyInContext", wipes=False),
    "falcon_verify": Call(("pk",), "verify", "Verify", wipes=False),
    "ntru_mul": Call(("c", "a", "b"), "mul", "NtruMul"),
    "ntru_encrypt": Call(("ct", "pk", "salt"), "encrypt", "NtruEncrypt"),
    "ntru_decrypt": Call(("msg", "ct", "sk"), "decrypt", "NtruDecrypt"),
}
