"""The classes of the schemes, against independent implementations where there are any."""

import os
import random

import jali
import pytest
from dilithium_py import dilithium, ml_dsa
from kyber_py import ml_kem

from tb.samples import falcon_case, noise
from tools.dev.manifests import description

MESSAGE = bytes(range(256))


@pytest.mark.parametrize("scheme", description.load(), ids=lambda scheme: scheme.name)
def test_every_scheme_has_its_class(scheme):
    name = description.camel(scheme.name)
    assert name in jali.__all__
    offered = getattr(jali, name)
    assert tuple(each.name for each in scheme.sets) == offered.SETS
    methods = {name for name in dir(offered) if name.islower() and not name.startswith("_")}
    assert methods == {program.operation.replace("-", "_") for program in scheme.programs}


def test_a_wrong_set_or_back_end_is_refused_at_once():
    with pytest.raises(jali.UsageError, match="MlDsa has no set 65: choose ml-dsa-44, "):
        jali.MlDsa(65)
    with pytest.raises(jali.UsageError, match="unknown back end 'fpga'"):
        jali.MlDsa("ml-dsa-65", backend="fpga")


@pytest.mark.parametrize("name", jali.MlKem.SETS)
def test_ml_kem(name):
    ours, theirs = jali.MlKem(name), getattr(ml_kem, name.upper().replace("-", "_"))
    pk, sk = ours.keygen(coins=noise(64))
    assert (pk, sk) == theirs.key_derive(noise(64))
    ct, ss = ours.encaps(pk, coins=noise(32))
    assert (ss, ct) == theirs._encaps_internal(pk, noise(32))
    assert ours.decaps(sk, ct) == ss
    assert ours.decaps(sk, ct[::-1]) == theirs.decaps(sk, ct[::-1]) != ss
    with pytest.raises(jali.InvalidError):
        ours.encaps(b"\xff" * len(pk))
    with pytest.raises(jali.UsageError, match="input 'ct' must have"):
        ours.decaps(sk, ct + b"\0")


@pytest.mark.parametrize("name", jali.Saber.SETS)
def test_saber(name):
    saber = jali.Saber(name)
    pk, sk = saber.keygen(coins=noise(96))
    direct = jali.run(f"{name}-keygen", coins=noise(96))
    assert ({"pk": pk, "sk": sk}, saber.cycles) == (direct.outputs, direct.cycles)
    ct, ss = saber.encaps(pk, coins=noise(32))
    assert saber.decaps(sk, ct) == ss != saber.decaps(sk, ct[::-1])


@pytest.mark.parametrize("name", jali.MlDsa.SETS)
def test_ml_dsa(name):
    ours, theirs = jali.MlDsa(name), getattr(ml_dsa, name.upper().replace("-", "_"))
    pk, sk = ours.keygen(seed=noise(32))
    assert (pk, sk) == theirs.key_derive(noise(32))
    fixed = ours.sign(sk, MESSAGE, ctx=b"\0c", rnd=bytes(32))
    assert fixed == theirs.sign(sk, MESSAGE, b"\0c", deterministic=True)
    hedged = ours.sign(sk, MESSAGE, rnd=noise(32))
    assert hedged == theirs._sign_internal(sk, b"\0\0" + MESSAGE, noise(32))
    assert ours.verify(pk, MESSAGE, hedged) is True
    assert ours.verify(pk, MESSAGE, fixed, ctx=b"\0c") is True
    assert ours.verify(pk, MESSAGE, fixed) is False
    assert ours.verify(pk, MESSAGE, hedged[:-1]) is False
    with pytest.raises(jali.UsageError, match="input 'ctx' must have 0 to 255 bytes"):
        ours.sign(sk, MESSAGE, ctx=bytes(256))
    with pytest.raises(TypeError, match="input 'msg' must be bytes, not str"):
        ours.sign(sk, "text")
    with pytest.raises(jali.InvalidError):
        ours.sign(b"\xff" * len(sk), MESSAGE)


@pytest.mark.parametrize("name", jali.Dilithium.SETS)
def test_dilithium(name):
    ours, theirs = jali.Dilithium(name), getattr(dilithium, name.capitalize())
    pk, sk = ours.keygen(seed=noise(32))
    sig = ours.sign(sk, MESSAGE)
    assert sig == theirs.sign(sk, MESSAGE)
    assert theirs.verify(pk, MESSAGE, sig)
    assert ours.verify(pk, MESSAGE, sig) is True
    assert ours.verify(pk, MESSAGE[1:], sig) is False


def test_randomness_comes_from_urandom_unless_it_is_given(monkeypatch):
    drawn = []

    def urandom(length):
        drawn.append(noise(length, len(drawn)))
        return drawn[-1]

    monkeypatch.setattr(os, "urandom", urandom)
    for kem in (jali.Saber("saber"), jali.MlKem("ml-kem-512")):
        keys = kem.keygen()
        assert keys == kem.keygen(coins=drawn[-1])
        assert kem.encaps(keys.pk) == kem.encaps(keys.pk, coins=drawn[-1])
    for signer in (jali.Dilithium("dilithium2"), jali.MlDsa("ml-dsa-44")):
        keys = signer.keygen()
        assert keys == signer.keygen(seed=drawn[-1])
    assert signer.sign(keys.sk, b"") == signer.sign(keys.sk, b"", rnd=drawn[-1])
    with pytest.raises(jali.UsageError, match="must have 32 bytes, not 0"):
        signer.keygen(seed=b"")
    assert list(map(len, drawn)) == [96, 32, 64, 32, 32, 32, 32]


@pytest.mark.parametrize("name", jali.Falcon.SETS)
def test_falcon(name):
    pk, sig = falcon_case(int(name.removeprefix("falcon-")), MESSAGE)
    assert jali.Falcon(name).verify(pk, MESSAGE, sig) is True
    assert jali.Falcon(name).verify(pk, MESSAGE[1:], sig) is False


@pytest.mark.parametrize("name", jali.Ntru.SETS)
def test_ntru(name):
    n = int(name.removeprefix("ntru-"))
    ntru, draw = jali.Ntru(name), random.Random(n)
    a, b = draw.choices(range(2048), k=n), draw.choices([-1, 0, 1], k=n)
    assert ntru.mul(a, b) == [sum(a[k - i] * b[i] for i in range(n)) % 2048 for k in range(n)]
    with pytest.raises(jali.UsageError, match="coefficient 1 of b must be from -1 to 1, not 2"):
        ntru.mul(a, [0, 2])
    with pytest.raises(jali.UsageError, match=f"a must have {n} coefficients, not {n - 1}"):
        ntru.mul(a[1:], b)


def test_slh_dsa():
    scheme = jali.SlhDsa("slh-dsa-shake-128f")
    pk, sk = scheme.keygen()
    sig = scheme.sign(sk, MESSAGE, ctx=b"screen")
    assert scheme.verify(pk, MESSAGE, sig, ctx=b"screen") is True
    assert scheme.verify(pk, MESSAGE, sig) is False
    assert scheme.verify(pk, MESSAGE, sig[:-1], ctx=b"screen") is False


def test_ntru_kem():
    """With f = 1 and h = 3x - 3, whose inverse modulo (q, phi) is the sum of k x^k / 3n."""
    n, q = 509, 2048

    def packed(coefficients):
        return sum(c % q << 11 * i for i, c in enumerate(coefficients)).to_bytes(699, "little")

    one = bytes([1]) + bytes(101)
    h_inverse = packed((k - (n - 1)) * pow(3 * n, -1, q) for k in range(n - 1))
    scheme = jali.NtruKem("ntruhps2048509")
    ct, ss = scheme.encaps(packed([-3, 3]))
    assert scheme.decaps(one + one + h_inverse + noise(32), ct) == ss


def test_ntru_pke():
    """With F = 0, f is 1, and any ternary h is its public key."""
    pk = bytes([2, 0, 0x20]) + bytes(608)
    sk = bytes([2]) + bytes(89) + pk
    scheme = jali.NtruPke("ntru-pke-443")
    ct = scheme.encrypt(pk, b"jali")
    assert ct != scheme.encrypt(pk, b"jali")
    assert scheme.decrypt(sk, ct) == b"jali"
    with pytest.raises(jali.InvalidError, match="does not decrypt"):
        scheme.decrypt(sk, ct[:9] + bytes([ct[9] ^ 1]) + ct[10:])
