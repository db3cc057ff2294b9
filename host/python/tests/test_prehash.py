"""ML-DSA's pre-hash form, and a key that no signer checks."""

import jali
import pytest

SHA256_OID = bytes.fromhex("0609608648016503040201")
DIGEST = bytes(range(32))


@pytest.fixture(scope="module")
def keys():
    return jali.MlDsa("ml-dsa-44").keygen(seed=bytes(32))


@pytest.mark.parametrize(
    ("oid", "digest", "cause"),
    [
        (SHA256_OID[:-1] + b"\3", DIGEST, "'digest': the hash that 'oid' names gives 64 bytes"),
        (SHA256_OID[2:], DIGEST, "'oid': it is not in DER"),
        (SHA256_OID + DIGEST[:1], DIGEST[1:], "'oid': it is not in DER"),
    ],
)
def test_a_digest_must_suit_its_oid(keys, oid, digest, cause):
    sig = jali.run("ml-dsa-44-sign", sk=keys.sk, oid=SHA256_OID, digest=DIGEST).outputs["sig"]
    signed = {"pk": keys.pk, "sig": sig}
    assert jali.run("ml-dsa-44-verify", signed, oid=SHA256_OID, digest=DIGEST).status == "ok"
    for program, inputs in [("ml-dsa-44-sign", {"sk": keys.sk}), ("ml-dsa-44-verify", signed)]:
        with pytest.raises(jali.UsageError, match=cause):
            jali.run(program, inputs, oid=oid, digest=digest)


@pytest.mark.parametrize("part", [slice(64, 128), slice(-416, None)], ids=["tr", "t0"])
def test_a_key_with_a_wrong_part_signs_but_does_not_verify(keys, part):
    scheme, sk = jali.MlDsa("ml-dsa-44"), bytearray(keys.sk)
    sk[part] = bytes(byte ^ 0xFF for byte in sk[part])
    assert not scheme.verify(keys.pk, b"", scheme.sign(bytes(sk), b"", rnd=bytes(32)))
