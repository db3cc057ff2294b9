"""Just enough of libcrypto to use the provider, with no other provider loaded."""

import ctypes
import ctypes.util
import re
import subprocess
from ctypes import byref, c_char_p, c_int, c_size_t, c_uint, c_ulong, c_void_p

from places import MODULE, OPENSSL

KEY_PAIR = 0x87
ROOM = 50_000  # for any key or signature
GIVE_POINTERS = re.compile(r"new|fetch|dup|load$")


def library_path():
    if not OPENSSL:
        return ctypes.util.find_library("crypto")
    links = subprocess.run(["ldd", OPENSSL], capture_output=True, text=True, check=True).stdout
    return re.search(r"libcrypto\S* => (\S+)", links)[1]


LIBRARY = ctypes.CDLL(library_path())


class QueueError(Exception):
    """A call failed. This holds what was on OpenSSL's error queue."""


def take_errors():
    LIBRARY.ERR_get_error_all.restype = c_ulong
    LIBRARY.ERR_reason_error_string.restype = c_char_p
    found, detail = [], c_char_p()
    while code := LIBRARY.ERR_get_error_all(None, None, None, byref(detail), None):
        found.append(b"%b: %b" % (LIBRARY.ERR_reason_error_string(c_ulong(code)), detail.value))
    return b"; ".join(found).decode()


def call(name, *arguments):
    function = LIBRARY[name]
    function.restype = c_void_p if GIVE_POINTERS.search(name) else c_int
    result = function(*arguments)
    if not result or result < 0:
        raise QueueError(take_errors())
    return c_void_p(result)


def free(name, pointer):
    LIBRARY[f"{name}_free"](pointer)


class Param(ctypes.Structure):
    _fields_ = [("key", c_char_p), ("type", c_uint), ("data", c_char_p), ("size", c_size_t)]
    _fields_ += [("returned", c_size_t)]


def params(values):
    def param(name, value):
        data = value if isinstance(value, bytes) else bytes(c_int(value))
        return name.replace("_", "-").encode(), 5 if data is value else 1, data, len(data)

    return (Param * (len(values) + 1))(*(param(*each) for each in values.items()))


def sized(data):
    return data, c_size_t(len(data))


class Output:
    def __init__(self, room=ROOM):
        self.buffer, self.size = ctypes.create_string_buffer(room), c_size_t(room)
        self.arguments = self.buffer, byref(self.size)

    def __bytes__(self):
        return self.buffer.raw[: self.size.value]


class Jali:
    """A library context. The provider reads its variables as it loads."""

    def __init__(self):
        self.context = call("OSSL_LIB_CTX_new")
        self.provider = call("OSSL_PROVIDER_load", self.context, bytes(MODULE))

    def close(self):
        call("OSSL_PROVIDER_unload", self.provider)
        free("OSSL_LIB_CTX", self.context)

    def generate(self, name, **options):
        maker, key = (
            call("EVP_PKEY_CTX_new_from_name", self.context, name.encode(), None),
            c_void_p(),
        )
        call("EVP_PKEY_keygen_init", maker)
        call("EVP_PKEY_CTX_set_params", maker, params(options))
        call("EVP_PKEY_generate", maker, byref(key))
        free("EVP_PKEY_CTX", maker)
        return key

    def take(self, name, **parts):
        maker, key = (
            call("EVP_PKEY_CTX_new_from_name", self.context, name.encode(), None),
            c_void_p(),
        )
        call("EVP_PKEY_fromdata_init", maker)
        call("EVP_PKEY_fromdata", maker, byref(key), KEY_PAIR, params(parts))
        free("EVP_PKEY_CTX", maker)
        return key

    def part(self, key, which):
        raw = Output()
        call(f"EVP_PKEY_get_raw_{which}_key", key, *raw.arguments)
        return bytes(raw)

    def user_of(self, key):
        return call("EVP_PKEY_CTX_new_from_pkey", self.context, key, None)

    def check(self, key):
        call("EVP_PKEY_check", self.user_of(key))

    def encapsulate(self, key, room=ROOM, **options):
        user, ct, ss = self.user_of(key), Output(room), Output()
        call("EVP_PKEY_encapsulate_init", user, params(options))
        call("EVP_PKEY_encapsulate", user, *ct.arguments, *ss.arguments)
        free("EVP_PKEY_CTX", user)
        return bytes(ss), bytes(ct)

    def decapsulate(self, key, ct):
        user, ss = self.user_of(key), Output()
        call("EVP_PKEY_decapsulate_init", user, None)
        call("EVP_PKEY_decapsulate", user, *ss.arguments, *sized(ct))
        free("EVP_PKEY_CTX", user)
        return bytes(ss)

    def start(self, verb, key, digest=None, **options):
        stream = call("EVP_MD_CTX_new")
        arguments = stream, None, digest, self.context, None, key, params(options)
        call(f"EVP_Digest{verb}Init_ex", *arguments)
        return stream

    def sign(self, key, message, room=ROOM, **options):
        stream, sig = self.start("Sign", key, **options), Output(room)
        call("EVP_DigestSign", stream, *sig.arguments, *sized(message))
        free("EVP_MD_CTX", stream)
        return bytes(sig)

    def verify(self, key, message, sig, **options):
        stream = self.start("Verify", key, **options)
        result = LIBRARY.EVP_DigestVerify(stream, *sized(sig), *sized(message))
        free("EVP_MD_CTX", stream)
        return result == 1
