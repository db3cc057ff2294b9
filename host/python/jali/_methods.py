"""The methods of which the schemes' classes are made: one for each call of the manifests."""

import os
import secrets
import struct
from collections.abc import Iterable
from typing import ClassVar, NamedTuple

from ._arguments import PathName, as_number
from ._errors import FaultError, InvalidError, UsageError
from ._program import builtin
from ._run import Input, Result, run
from ._session import Session, check_choice


class KeyPair(NamedTuple):
    pk: bytes
    sk: bytes

    def __repr__(self) -> str:
        return f"KeyPair(pk=<{len(self.pk)} bytes>, sk=<{len(self.sk)} bytes>)"


class Encapsulation(NamedTuple):
    ct: bytes
    ss: bytes

    def __repr__(self) -> str:
        return f"Encapsulation(ct=<{len(self.ct)} bytes>, ss=<{len(self.ss)} bytes>)"


class Scheme:
    SETS: ClassVar[tuple[str, ...]]

    def __init__(
        self,
        name: str,
        *,
        backend: str | Session = "model",
        device: PathName | None = None,
        build: str | None = None,
    ) -> None:
        if name not in self.SETS:
            raise UsageError(
                f"{type(self).__name__} has no set {name!r}: choose {', '.join(self.SETS)}"
            )
        check_choice(backend, device, build)
        self.name = name
        self.backend = backend
        self.device = device
        self.build = build
        self.cycles = 0  # of the latest operation

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r}, backend={self.backend!r})"

    def _run(self, operation: str, **inputs: Input) -> Result:
        result = run(
            f"{self.name}-{operation}",
            inputs,
            backend=self.backend,
            device=self.device,
            build=self.build,
        )
        self.cycles = result.cycles
        if result.status == "fault":
            raise FaultError(result.message)
        return result

    def _outputs(self, operation: str, **inputs: Input) -> dict[str, bytes]:
        result = self._run(operation, **inputs)
        if result.status == "invalid":
            raise InvalidError(result.message)
        return result.outputs

    def _size(self, operation: str, port: str) -> int:
        return builtin(f"{self.name}-{operation}").inputs[port].min_size

    def _or_random(self, operation: str, port: str, given: Input | None) -> Input:
        return os.urandom(self._size(operation, port)) if given is None else given


class KemKeygen(Scheme):
    def keygen(self, *, coins: Input | None = None) -> KeyPair:
        """A new key pair."""
        return KeyPair(**self._outputs("keygen", coins=self._or_random("keygen", "coins", coins)))


class KemEncaps(Scheme):
    def encaps(self, pk: Input, *, coins: Input | None = None) -> Encapsulation:
        """A ciphertext and its shared secret."""
        coins = self._or_random("encaps", "coins", coins)
        return Encapsulation(**self._outputs("encaps", pk=pk, coins=coins))


class KemDecaps(Scheme):
    def decaps(self, sk: Input, ct: Input) -> bytes:
        """The shared secret; for a wrong ciphertext, the implicit-rejection secret."""
        return self._outputs("decaps", sk=sk, ct=ct)["ss"]


class KemDecapsMasked(Scheme):
    def decaps_masked(self, sk: Input, ct: Input) -> bytes:
        """As `decaps`, on shares of the key. It needs a core with masking, as `secure` is."""
        return self._outputs("decaps-masked", sk=sk, ct=ct)["ss"]


class Verify(Scheme):
    def verify(self, pk: Input, msg: Input, sig: Input) -> bool:
        """Whether the signature is valid."""
        return self._run("verify", pk=pk, msg=msg, sig=sig).status == "ok"


class SignatureKeygen(Scheme):
    def keygen(self, *, seed: Input | None = None) -> KeyPair:
        """A new key pair."""
        return KeyPair(**self._outputs("keygen", seed=self._or_random("keygen", "seed", seed)))


class Sign(Scheme):
    def sign(self, sk: Input, msg: Input) -> bytes:
        """The deterministic signature."""
        return self._outputs("sign", sk=sk, msg=msg)["sig"]


class SignInContext(Scheme):
    def sign(self, sk: Input, msg: Input, *, ctx: Input = b"", rnd: Input | None = None) -> bytes:
        """A hedged signature. The deterministic one has `rnd=bytes(32)` in ML-DSA, and the first
        half of the public key as `rnd` in SLH-DSA."""
        rnd = self._or_random("sign", "rnd", rnd)
        return self._outputs("sign", sk=sk, msg=msg, ctx=ctx, rnd=rnd)["sig"]


class VerifyInContext(Scheme):
    def verify(self, pk: Input, msg: Input, sig: Input, *, ctx: Input = b"") -> bool:
        """Whether the signature is valid in that context."""
        return self._run("verify", pk=pk, msg=msg, sig=sig, ctx=ctx).status == "ok"


class NtruMul(Scheme):
    def mul(self, a: Iterable[int], b: Iterable[int]) -> list[int]:
        """The n coefficients of a times b. Those of a are 0 to 2047, and those of b -1 to 1."""
        product = self._outputs("mul", a=self._pack("a", a, 0, 2047), b=self._pack("b", b, -1, 1))
        return [value for (value,) in struct.iter_unpack("<H", product["c"])]

    def _pack(self, name: str, coefficients: Iterable[int], least: int, most: int) -> bytes:
        values = [
            as_number(f"coefficient {index} of {name}", value, least, most) % 2048
            for index, value in enumerate(coefficients)
        ]
        degree = self._size("mul", name) // 2
        if len(values) != degree:
            raise UsageError(f"{name} must have {degree} coefficients, not {len(values)}")
        return struct.pack(f"<{degree}H", *values)


class NtruEncrypt(Scheme):
    def encrypt(self, pk: Input, msg: Input, *, salt: Input | None = None) -> bytes:
        """The ciphertext. Each byte of `salt` is 0, 1 or 2."""
        if salt is None:
            salt = bytes(secrets.randbelow(3) for _ in range(self._size("encrypt", "salt")))
        return self._outputs("encrypt", pk=pk, msg=msg, salt=salt)["ct"]


class NtruDecrypt(Scheme):
    def decrypt(self, sk: Input, ct: Input) -> bytes:
        """The message. A wrong ciphertext raises InvalidError."""
        return self._outputs("decrypt", sk=sk, ct=ct)["msg"]
