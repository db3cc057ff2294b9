"""Generated from the manifests in firmware/ by `./dev generate`. Do not edit."""

from . import _methods, _native


class Saber(_methods.KemKeygen, _methods.KemEncaps, _methods.KemDecaps):
    """Saber, as of round 3."""

    SETS = tuple(_native.sets_of("Saber"))


class Dilithium(_methods.SignatureKeygen, _methods.Sign, _methods.Verify):
    """Dilithium, version 3.1."""

    SETS = tuple(_native.sets_of("Dilithium"))


class MlDsa(_methods.SignatureKeygen, _methods.SignInContext, _methods.VerifyInContext):
    """ML-DSA, of FIPS 204. `run` takes the pre-hash, internal and external-mu forms."""

    SETS = tuple(_native.sets_of("ML-DSA"))


class Falcon(_methods.Verify):
    """Verification of Falcon's detached signatures, as of round 3."""

    SETS = tuple(_native.sets_of("Falcon"))


class MlKem(_methods.KemKeygen, _methods.KemEncaps, _methods.KemDecaps, _methods.KemDecapsMasked):
    """ML-KEM, of FIPS 203."""

    SETS = tuple(_native.sets_of("ML-KEM"))


class Ntru(_methods.NtruMul):
    """NTRU's multiplication, modulo x^n - 1 and 2048."""

    SETS = tuple(_native.sets_of("NTRU"))


class NtruKem(_methods.KemEncaps, _methods.KemDecaps):
    """NTRU's encapsulation and decapsulation, as of round 3. Keys come from elsewhere."""

    SETS = tuple(_native.sets_of("NTRU-KEM"))


class NtruPke(_methods.NtruEncrypt, _methods.NtruDecrypt):
    """NTRUEncrypt's encryption and decryption, as of round 1. Keys come from elsewhere."""

    SETS = tuple(_native.sets_of("NTRU-PKE"))


class SlhDsa(_methods.SignatureKeygen, _methods.SignInContext, _methods.VerifyInContext):
    """SLH-DSA with SHAKE, of FIPS 205. `run` takes the pre-hash and internal forms."""

    SETS = tuple(_native.sets_of("SLH-DSA"))
