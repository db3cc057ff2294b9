"""The reader of the schemes' manifests, on changed copies of firmware/."""

import os
import shutil
import subprocess

import pytest

from tools.dev.manifests import description, writers

ROOT = description.FIRMWARE.parent


@pytest.fixture
def firmware(tmp_path):
    return shutil.copytree(description.FIRMWARE, tmp_path / "firmware")


def change(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def compile_c(folder, firmware, source):
    (folder / "builtins.h").write_text("\n".join(writers.c_header(description.load(firmware))))
    flags = ["-std=c11", "-Wall", "-Werror", "-fsyntax-only", f"-I{ROOT}/host/driver/include"]
    words = [os.environ.get("CC", "cc"), *flags, f"-I{folder}", "-xc", "-"]
    subprocess.run(words, input='#include "builtins.h"\n' + source, text=True, check=True)


def test_a_new_set_reaches_c_and_changes_no_kept_file(firmware, tmp_path):
    (firmware / "ntru/sets/ntru-200.inc").write_text(".const DEGREE = 200\n")
    with pytest.raises(description.ManifestError, match=r"ntru-200\.inc: no manifest has this set"):
        description.load(firmware)
    change(firmware / "ntru/ntru.toml", "[sets]\n", "[sets]\nntru-200 = { poly = 400 }\n")
    uses = '_Static_assert(JALI_NTRU_200_POLY_BYTES == 400 && sizeof &jali_ntru_200_mul, "");'
    compile_c(tmp_path, firmware, uses)
    classes = "\n".join(writers.python_classes(description.load(firmware))) + "\n"
    assert classes == (ROOT / "host/python/jali/_schemes.py").read_text()


def test_the_names_of_files_and_folders_mean_nothing(firmware):
    (firmware / "falcon/verify.s").rename(firmware / "falcon/other.s")
    change(firmware / "falcon/falcon.toml", "verify.s", "other.s")
    (firmware / "falcon").rename(firmware / "elsewhere")

    def table(folder):
        return "\n".join(writers.cpp_table(description.load(folder)))

    expected = table(description.FIRMWARE).replace("falcon/verify.s", "falcon/other.s")
    assert table(firmware) == expected.replace("falcon/", "elsewhere/")


def test_a_users_own_set_has_the_calls_of_a_built_in_one(tmp_path):
    source = """
        #define OWN_KEM(set, SET, ...) JALI_KEM_SET(own_##set, OWN_##SET, __VA_ARGS__)
        JALI_KEM_SETS(OWN_KEM)
        JALI_DILITHIUM_SET(own_dilithium2, OWN_DILITHIUM2, 1312, 2528, 2420)
        JALI_ML_DSA_SET(own_ml_dsa_44, OWN_ML_DSA_44, 1312, 2560, 2420)
        JALI_FALCON_SET(own_falcon_512, OWN_FALCON_512, 897)
        JALI_NTRU_SET(own_ntru_443, OWN_NTRU_443, 886)
        #define SAME(call) _Static_assert(sizeof(&jali_own_##call == &jali_##call), "");
        SAME(saber_keygen) SAME(saber_encaps) SAME(saber_decaps) SAME(dilithium2_keygen)
        SAME(dilithium2_sign) SAME(dilithium2_verify) SAME(ml_dsa_44_sign) SAME(ml_dsa_44_verify)
        SAME(falcon_512_verify) SAME(ntru_443_mul)
        _Static_assert(JALI_OWN_SABER_CT_BYTES == (int)JALI_SABER_CT_BYTES, "");
        """
    compile_c(tmp_path, description.FIRMWARE, source)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("wipe = true", "wipe = false", "lightsaber-keygen must wipe, as it holds coins, sk"),
        ("wipe = true", "", "lightsaber-keygen has no 'wipe'"),
        ("wipe = true", 'wipe = "no"', "'wipe' must be true or false"),
        ("secret = true", "secrete = true", "coins has the unknown key 'secrete'"),
        ("pk = 672, ", "", "'pk' is no number of bytes, nor a size of the set"),
        ("[32, 32, 32]", "[32, 32]", "the draws must add up to its 96 bytes"),
        ('sample = "keygen"', 'sample = "decaps"', "no earlier operation 'decaps' has this"),
        ('"kem_keygen"', '"keygen"', "'call' must be one of kem_keygen, "),
        ('"kem_keygen"', '"signature_keygen"', "has no 'seed', which signature_keygen needs"),
        ('"kem_encaps"', '"verify"', "'wipe' is not what verify does"),
        ("keygen.s", "absent.s", "lightsaber-keygen needs the file absent.s"),
        ("lightsaber =", "'a\"b' =", "'a\"b' must match"),
        ('name = "Saber"', 'name = "Falcon"', "the manifests define 'Falcon' twice"),
        ("[sets]", "[sets", r"saber\.toml: .* line 8"),
    ],
)
def test_a_mistake_is_named(firmware, old, new, complaint):
    change(firmware / "saber/saber.toml", old, new)
    with pytest.raises(description.ManifestError, match=complaint):
        description.load(firmware)
